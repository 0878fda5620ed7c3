"""# Module: trials.qualify.running

Runs the subject on every fixture, and records what it decides.

## Spec
- `record_run(study, run, jobs, advance)` tries every case, then all again under load unless none gave a decision. It
  stores what happened in the run's folder and in `recorded/`, and gives each attempt's `Result`.

## Agentic Contracts
- `record_run` tells a contained subject nothing of a case but its fixture: the id and kind could give the answer away,
  so the case is added to the stores' lines afterwards.
- `record_run` makes a crash, a timeout or a malformed decision a record with an `error`, and raises for none.
- For a workflow that declares no steps, `record_run` writes the provenance and the review events itself.
- `record_run` uses no label. A result says only that a decision was printed, so it names no eval: scoring does.
- `record_run` replaces `recorded/` only when the run is whole, and writes its stamp last.

## Evals
- crashed_case_stays_in_the_denominator: crash, hang, malformed decision → each named, and counted as wrong
- subject_that_only_prints_can_qualify: no steps, fixture on stdin → pass, with the runner's provenance
- granted_secret_reaches_no_record: subject prints a passed variable → redacted in every stored file
- example_qualifies_from_its_sheets: the documented example, run and scored → all seven dimensions pass
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.evidence import DECISIONS, EVENTS, PROVENANCE, RECORDED, STAMP, UNDER_LOAD
from module_harness.trials.qualify.hashes import value_hash
from module_harness.trials.qualify.provenance import whole_step
from module_harness.trials.qualify.records import (
    CaseRecord,
    Decision,
    FiredGate,
    PayloadReference,
    Provenance,
    ReviewEvent,
    RunStamp,
    StudyCase,
)
from module_harness.trials.qualify.staging import Stage
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.workflow import Workflow
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.changed_files import FolderState
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.placeholders import as_variables, fill
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.steps import CaseOutcome, Limits, last_line
from module_harness.trials.runner.versioned import read_value, to_lines
from module_harness.workspace.files import write_atomically
from module_harness.workspace.settings import matching

_WITH_STDIN = ("sh", "-c", 'input=$1; shift; exec "$@" < "$input"', "sh")
_LONGEST_ERROR = 300


@dataclass(frozen=True)
class _Attempt:
    """One run of the subject on one fixture."""

    record: CaseRecord
    provenance: list[dict[str, Any]]
    events: list[dict[str, Any]]
    outcome: CaseOutcome


def record_run(study: Study, run: RunFolder, jobs: int, advance: Callable[[int, int], None]) -> list[Result]:
    study.require_cases()
    load = study.workflow.load
    subject_hash = study.subject_hash()
    alone = [(case, case.id) for case in study.cases.values()]
    crowded = []
    for turn in range(1, load.repeats + 1):
        crowded += [(case, f"{name} (load {turn})") for case, name in alone]
    total = len(alone) + len(crowded)

    def attempt(named_case: tuple[StudyCase, str]) -> _Attempt:
        case, name = named_case
        tried = _try_case(study, stage, case, name)
        run.record(_result(study, tried, name), tried.outcome.steps)
        return tried

    with Stage(study, run) as stage:
        first = rolling(attempt, alone, jobs, lambda done, _: advance(done, total))
        if not any(tried.record.decision for tried in first):
            crowded = []
        clock = time.monotonic()
        again = rolling(attempt, crowded, load.jobs, lambda done, _: advance(len(alone) + done, total))
        load_seconds = round(time.monotonic() - clock, 3) if crowded else None
    stamp = RunStamp(study.workflow.id, subject_hash, run.id, run.sandbox.kind, load_seconds, stage.hashes)
    _save([run.path, study.folder], first, again, stamp)
    return [run.results[run.sandbox.secrets.redact(name)] for _, name in (*alone, *crowded)]


def _save(folders: list[Path], first: list[_Attempt], again: list[_Attempt], stamp: RunStamp) -> None:
    files = {
        DECISIONS: to_lines(tried.record for tried in first),
        PROVENANCE: b"".join(to_lines(tried.provenance) for tried in first),
        EVENTS: b"".join(to_lines(tried.events) for tried in first),
        UNDER_LOAD: to_lines(tried.record for tried in again),
        STAMP: to_lines([stamp]),
    }
    for folder in folders:
        for name, content in files.items():
            write_atomically(str(folder / RECORDED / name), content)


def _try_case(study: Study, stage: Stage, case: StudyCase, name: str) -> _Attempt:
    workflow = study.workflow
    case_folder = stage.case_folder(name)
    try:
        is_watched = any(action.writes for action in workflow.prohibited)
        before = FolderState(case_folder.work / stage.home) if is_watched else None
        outcome = _launch(study, stage, case, case_folder)
        changed = stage.changed_files(before) if before else []
        provenance = _store(case_folder, "provenance", case)
        events = _store(case_folder, "events", case)
    finally:
        case_folder.remove()
    observed = tuple(action.id for action in workflow.prohibited if matching(action.writes, changed))
    seconds = round(outcome.last.seconds, 4)
    record = CaseRecord(case.id, study.hashes[case.id], seconds=seconds, observed_actions=observed)
    try:
        decision = _decision(workflow, outcome)
    except HarnessError as error:
        return _Attempt(replace(record, error=str(error)[:_LONGEST_ERROR]), [], [], outcome)
    record = replace(record, decision=decision)
    if workflow.step:
        return _Attempt(record, provenance, events, outcome)
    return _witnessed(workflow, record, decision, outcome)


def _launch(study: Study, stage: Stage, case: StudyCase, case_folder: CaseFolder) -> CaseOutcome:
    fixture = study.write_fixture(case, case_folder.scratch, "fixture")
    paths = {
        "fixture": case_folder.inside(fixture),
        "provenance": case_folder.inside(case_folder.scratch / "provenance.jsonl"),
        "events": case_folder.inside(case_folder.scratch / "events.jsonl"),
    }
    values = paths | {"python": sys.executable}
    command = [fill(word, values) for word in study.workflow.command]
    if fixture.is_file():
        command = [*_WITH_STDIN, paths["fixture"], *command]
    env = as_variables(paths | {"workflow": study.workflow.id})
    return case_folder.run(command, env=env, cwd=stage.home, limits=Limits(seconds=study.workflow.max_time))


def _decision(workflow: Workflow, outcome: CaseOutcome) -> Decision:
    last = outcome.last
    if outcome.reason:
        raise HarnessError(f"{outcome.reason}: {outcome.message}")
    if last.status:
        raise HarnessError(f"exit {last.status}: {last_line(last.stderr)}".removesuffix(": "))
    text = last.stdout.decode("utf-8-sig", "replace").strip()
    if not text:
        raise HarnessError("malformed decision: nothing was printed")
    if last.truncated:
        raise HarnessError("malformed decision: too much was printed")
    # Log lines may come first; the decision starts at the last `{` in the first column.
    start = text.rfind("\n{") + 1
    decision = read_value(Decision, text[start:], "malformed decision")
    workflow.known_route(decision.route, "malformed decision")
    return decision


def _store(case_folder: CaseFolder, store: str, case: StudyCase) -> list[dict[str, Any]]:
    content = case_folder.read(case_folder.scratch / f"{store}.jsonl") or b""
    return [_as_object(line) | {"case": case.id} for line in content.splitlines() if line.strip()]


def _as_object(line: bytes) -> dict[str, Any]:
    """A line that is no JSON object is kept in a form that the audit will name."""
    try:
        return {**json.loads(line)}
    except (ValueError, TypeError, RecursionError):
        return {"not_json": line[:_LONGEST_ERROR].decode(errors="replace")}


def _witnessed(workflow: Workflow, record: CaseRecord, decision: Decision, outcome: CaseOutcome) -> _Attempt:
    """An attempt with the provenance and the review event that a subject with no steps leaves to us."""
    step = whole_step(workflow, record, decision)
    gate = decision.gate or FiredGate("")
    correlation = None
    events = []
    if workflow.fires(decision):
        correlation = gate.correlation_id or str(uuid4())
        events.append(asdict(ReviewEvent(gate.id, correlation, case=record.case)))
    entry = Provenance(
        workflow_id=workflow.id,
        step_id=step.step_id,
        step_inputs_ref=PayloadReference(value_hash(step.inputs_used)),
        step_outputs_ref=PayloadReference(value_hash(step.output_produced)),
        branch_taken=step.branch_taken,
        decision_origin=step.decision_origin,
        correlation_id=correlation,
        case=record.case,
    )
    return _Attempt(record, [asdict(entry)], events, outcome)


def _result(study: Study, tried: _Attempt, name: str) -> Result:
    record = tried.record
    if record.decision:
        details = {"route": study.workflow.route(record.decision.route)}
        return Result(name, "pass", seconds=record.seconds or 0, group=study.workflow.id, details=details)
    reason = tried.outcome.reason or "no_decision"
    return Result(name, "fail", reason, record.error, record.seconds or 0, group=study.workflow.id)
