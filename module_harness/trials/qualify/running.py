"""# Module: trials.qualify.running

## Spec
- `record_run(study, run, jobs, advance)` tries every case, then all again under load, stores what happened
  in the run's folder and in `recorded/`, and gives each attempt's `Result`.

## Agentic Contracts
- It reads no label. A result says only that a decision was printed, so it names no eval: scoring does.
- `recorded/` is replaced only when the run is whole. Its stamp is written last.

## Evals
- granted_secret_reaches_no_record: subject prints a passed variable → redacted in every stored file
- example_qualifies_from_its_sheets: the example → a pass (test: test_example_qualifies_from_its_sheets)
"""

import time
from collections.abc import Callable

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify import recordings
from module_harness.trials.qualify.records import RunStamp, StudyCase
from module_harness.trials.qualify.staging import Stage
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.subject import Attempt, try_case
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.versioned import to_lines
from module_harness.workspace.files import write_atomically


def record_run(study: Study, run: RunFolder, jobs: int, advance: Callable[[int, int], None]) -> list[Result]:
    if not study.cases:
        raise HarnessError(f"{study.folder / 'cases.jsonl'} has no cases")
    load, subject_hash = study.workflow.load, study.subject_hash()
    alone = [(case, case.id) for case in study.cases.values()]
    crowded = [(case, f"{name} (load {turn})") for turn in range(1, load.repeats + 1) for case, name in alone]
    total = len(alone) + len(crowded)

    def attempt(item: tuple[StudyCase, str]) -> Attempt:
        tried = try_case(study, stage, *item)
        run.record(_result(study, tried, item[1]), tried.outcome.steps)
        return tried

    with Stage(study, run) as stage:
        first = rolling(attempt, alone, jobs, lambda done, _: advance(done, total))
        if not any(tried.record.decision for tried in first):
            crowded = []
        clock = time.monotonic()
        again = rolling(attempt, crowded, load.jobs, lambda done, _: advance(len(alone) + done, total))
        load_seconds = round(time.monotonic() - clock, 3) if crowded else None
    files = {
        recordings.DECISIONS: to_lines(tried.record for tried in first),
        recordings.PROVENANCE: to_lines(line for tried in first for line in tried.provenance),
        recordings.EVENTS: to_lines(line for tried in first for line in tried.events),
        recordings.UNDER_LOAD: to_lines(tried.record for tried in again),
        recordings.STAMP: to_lines([RunStamp(study.workflow.id, subject_hash, run.id, run.sandbox.kind, load_seconds)]),
    }
    for folder in (run.path, study.folder):
        for name, content in files.items():
            write_atomically(str(folder / recordings.RECORDED / name), content)
    return [run.results[run.sandbox.secrets.redact(name)] for _, name in (*alone, *crowded)]


def _result(study: Study, tried: Attempt, name: str) -> Result:
    record = tried.record
    if record.decision:
        details = {"route": study.workflow.route(record.decision.route)}
        return Result(name, "pass", seconds=record.seconds or 0, group=study.workflow.id, details=details)
    reason = tried.outcome.reason or "no_decision"
    return Result(name, "fail", reason, record.error, record.seconds or 0, group=study.workflow.id)
