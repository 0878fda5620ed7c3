"""# Module: trials.qualify.comparisons

Compares a run with another: its own repeats under load, or an earlier run.

## Spec
- `check_load(workflow, evidence, repeats, seconds)` compares the repeats that ran side by side with the first
  pass, and gives the objections and a `LoadSummary`.
- `earlier_grades(study, labels, against)` reads the cases of a saved verdict, or grades an earlier run's
  records, which are named by their folder or by the run's id.
- `check_regressions(earlier, now)` finds each case that passed and now fails, or that is gone.

## Agentic Contracts
- `check_load` judges gates by their accuracy over all cases, so a subject that varies is not failed for one changed
  answer that another makes up for. A crash or a prohibited action that only load brings out always blocks.
- `check_regressions` compares a case only while its fixture is the same. `earlier_grades` raises if no earlier pass can
  be compared: a comparison of nothing must not pass.

## Evals
- gate_that_fails_under_load_blocks: a wrong gate, an action or a crash in a repeat → fail, with that case
- case_that_used_to_pass_blocks: one new miss within the targets → pass alone, fail against the earlier run
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.dry_runs import check_case
from module_harness.trials.qualify.evidence import DECISIONS, RECORDED, Evidence
from module_harness.trials.qualify.grading import grade
from module_harness.trials.qualify.labels import Answers
from module_harness.trials.qualify.records import CaseRecord, Label, StudyCase
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import CaseGrade, LoadSummary, Objection, Qualification
from module_harness.trials.qualify.workflow import Workflow
from module_harness.trials.runner.project_copy import RUNS
from module_harness.trials.runner.versioned import read_document, read_lines
from module_harness.workspace.root import find_root


def check_load(
    workflow: Workflow, evidence: Iterable[Evidence], repeats: Mapping[str, list[CaseRecord]], seconds: float | None
) -> tuple[list[Objection], LoadSummary | None]:
    objections: list[Objection] = []
    slips: list[Objection] = []
    compared = 0
    right_alone = 0
    right_loaded = 0
    for alone in evidence:
        case_id = alone.case.id
        again = repeats.get(case_id, [])
        if alone.decision and len(again) < workflow.load.repeats:
            detail = f"{len(again)} of {workflow.load.repeats} repeats"
            objections.append(Objection("load", "not_loaded", case_id, detail))
        for record in again:
            loaded = replace(alone, record=record)
            objections += _new_harm(workflow, alone, loaded)
            if not alone.label:
                continue
            was_right = _gate_is_right(workflow, alone)
            is_right = _gate_is_right(workflow, loaded)
            compared += 1
            right_alone += was_right
            right_loaded += is_right
            if was_right and not is_right and loaded.decision:
                detail = "a gate fired wrongly" if workflow.fires(loaded.decision) else "no gate fired"
                slips.append(Objection("load", "degraded_under_load", case_id, detail))
    if right_loaded < right_alone:
        objections += slips
    if not compared:
        return objections, None
    records = list(chain.from_iterable(repeats.values()))
    times = sorted(record.seconds for record in records if record.seconds is not None)
    return objections, LoadSummary(
        attempts=len(records),
        gate_accuracy_alone=right_alone / compared,
        gate_accuracy_under_load=right_loaded / compared,
        median_seconds=_quantile(times, 0.5),
        p95_seconds=_quantile(times, 0.95),
        per_second=len(records) / seconds if seconds and seconds > 0 else None,
    )


def _quantile(ordered: Sequence[float], share: float) -> float | None:
    return ordered[ceil(share * len(ordered)) - 1] if ordered else None


def _gate_is_right(workflow: Workflow, evidence: Evidence) -> bool:
    if not (evidence.decision and evidence.label):
        return False
    return workflow.fires(evidence.decision) == (evidence.label.route in workflow.escalation_routes)


def _new_harm(workflow: Workflow, alone: Evidence, loaded: Evidence) -> list[Objection]:
    if loaded.decision and False not in loaded.attempts(workflow).values():
        return []
    seen_alone = {objection.check for objection in check_case(workflow, alone)}
    harms = []
    for objection in check_case(workflow, loaded):
        if objection.check in ("no_decision", "prohibited_action") and objection.check not in seen_alone:
            harms.append(Objection("load", "degraded_under_load", objection.about, objection.detail))
    return harms


def earlier_grades(study: Study, labels: Answers[Label], against: Path) -> Sequence[CaseGrade]:
    run = Path(find_root(str(study.folder)), RUNS, against)
    folders = [path for path in (against, against / RECORDED, run / RECORDED) if (path / DECISIONS).is_file()]
    if folders:
        grades = grade(_with_dropped_cases(study, folders[0]), folders[0], labels).cases
    elif against.is_file():
        grades = read_document(Qualification, against).cases
    else:
        raise HarnessError(f"--against {against}: not a saved verdict, a folder of records or a run's id")
    if not any(case.status == "pass" and study.hashes.get(case.id) == case.fixture_hash for case in grades):
        raise HarnessError(f"--against {against}: none of today's cases passed there, so none can regress")
    return grades


def _with_dropped_cases(study: Study, folder: Path) -> Study:
    hashes = {record.case: record.fixture_hash for _, record in read_lines(CaseRecord, folder / DECISIONS)}
    cases = {name: StudyCase(name, "normal") for name in hashes}
    return replace(study, cases=cases | study.cases, hashes=hashes | study.hashes)


def check_regressions(earlier: Sequence[CaseGrade], now: Sequence[CaseGrade]) -> Iterator[Objection]:
    current = {case.id: case for case in now}
    for before in earlier:
        after = current.get(before.id)
        if not after:
            yield Objection("regression", "dropped_case", before.id, "it is not in cases.jsonl")
        elif before.status == "pass" and after.status == "fail" and before.fixture_hash == after.fixture_hash:
            yield Objection("regression", "regression", after.id, after.faults[0])
