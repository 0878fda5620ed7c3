"""# Module: trials.qualify.scoring

Gathers every check into one verdict.

## Spec
- `score_study(study, records, against, production)` grades recorded files, and gives the `Qualification` and the
  failures as seed cases.

## Agentic Contracts
- `score_study` never starts the subject, and changes no file of the study. Its verdict is the worst status of its
  blockers.
- `score_study` calls regression and production `not_run` unless their inputs are given, and load where the workflow
  turns it off and there are no repeats. Every other section needs its evidence.

## Evals
- failures_become_seed_cases: critical miss and a production miss → cases that `cases.jsonl` accepts
- load_can_be_turned_off: `repeats = 0` → that section is `not_run`, and the rest decide
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from module_harness.trials.qualify.comparisons import check_load, check_regressions, earlier_grades
from module_harness.trials.qualify.evals import score_evals
from module_harness.trials.qualify.evidence import RECORDED, read_load, read_stamp
from module_harness.trials.qualify.grading import Grading, grade
from module_harness.trials.qualify.hashes import fingerprint
from module_harness.trials.qualify.inventory import check_inventory
from module_harness.trials.qualify.labels import read_labels
from module_harness.trials.qualify.records import Kind, RunStamp, StudyCase
from module_harness.trials.qualify.staging import changed_since
from module_harness.trials.qualify.study import LONGEST_ID, Study
from module_harness.trials.qualify.verdict import (
    CHECKS,
    AmbiguousOutcome,
    CaseGrade,
    Dimension,
    LoadSummary,
    Objection,
    Qualification,
    VerdictSection,
    Window,
    as_blockers,
    worst,
)
from module_harness.trials.qualify.windows import Production, watch_production

_WHY_NOT_RUN = {"load": "[load] has `repeats = 0`", "regression": "see --against", "production": "see --production"}


def score_study(
    study: Study, records: Path | None = None, against: Path | None = None, production: Path | None = None
) -> tuple[Qualification, Iterator[StudyCase]]:
    workflow = study.workflow
    folder = records or study.folder / RECORDED
    labels = read_labels(study)
    graded = grade(study, folder, labels)
    stamp = read_stamp(folder)
    objections = [*check_inventory(study), *graded.objections]
    if stamp:
        inputs = [path for path in (records, against, production) if path]
        objections += _check_subject(study, stamp, inputs)
    seconds = stamp.load_seconds if stamp else None
    under_load, load = check_load(workflow, graded.evidence, read_load(study, folder), seconds)
    earlier = earlier_grades(study, labels, against) if against else ()
    watched = watch_production(workflow, production) if production else Production()
    objections += [*under_load, *check_regressions(earlier, graded.cases), *watched.objections]
    blockers = as_blockers(objections)
    passed = sum(case.status == "pass" for case in earlier)
    regression = f"{passed:,} cases passed in {against}" if against else None
    sections = [
        _section("inventory", f"{len(study.cases):,} cases", objections),
        *(_section(kind, _kind_summary(kind, graded.cases), objections) for kind in get_args(Kind)),
        _section("comparison", _comparison_summary(graded.dimensions), objections),
        _section("provenance", _provenance_summary(study, graded), objections),
        _section("load", _load_summary(load), objections, is_wanted=bool(workflow.load.repeats)),
        _section("regression", regression, objections, is_wanted=bool(against)),
        _section("production", _window_summary(watched.windows), objections, is_wanted=bool(production)),
    ]
    verdict = Qualification(
        verdict=worst(blocker.status for blocker in blockers),
        workflow=workflow.id,
        labelled_by=_authors(graded),
        dimensions=graded.dimensions,
        sections=tuple(sections),
        blockers=blockers,
        cases=graded.cases,
        load=load,
        windows=watched.windows,
        evals=tuple(score_evals(study, graded.dimensions)),
    )
    return verdict, _seeds(study, verdict, watched)


def _check_subject(study: Study, stamp: RunStamp, inputs: list[Path]) -> list[Objection]:
    changed = [] if stamp.files is None else changed_since(study, stamp.files, inputs)
    since = f"since run {stamp.run}"
    objections = []
    if stamp.subject_hash != study.subject_hash():
        objections.append(Objection("comparison", "subject_changed", study.workflow.id, since))
    elif changed:
        detail = f"changed {since}; list a file under `unrelated` in workflow.toml if the subject never reads it"
        objections += [Objection("comparison", "subject_changed", name, detail) for name in changed]
    return objections


def _authors(graded: Grading) -> tuple[str, ...]:
    authors: set[str] = set()
    for known in graded.evidence:
        authors.update(row.labelled_by for row in (known.label, known.rating) if row)
    return tuple(sorted(authors - {""}))


def _section(name: str, summary: str | None, objections: Sequence[Objection], is_wanted: bool = True) -> VerdictSection:
    statuses = {CHECKS[objection.check][0] for objection in objections if objection.section == name}
    if summary:
        return VerdictSection(name, worst(statuses), summary)
    if statuses or is_wanted:
        return VerdictSection(name, worst([*statuses, "incomplete"]), "no evidence")
    return VerdictSection(name, "not_run", _WHY_NOT_RUN[name])


def _kind_summary(kind: str, cases: Sequence[CaseGrade]) -> str | None:
    own = [case for case in cases if case.kind == kind]
    if not own:
        return None
    outcomes = Counter(case.outcome for case in own if case.outcome)
    if outcomes:
        return ", ".join(f"{outcomes[name]:,} {name}" for name in get_args(AmbiguousOutcome))
    return f"{sum(case.status == 'pass' for case in own):,} of {len(own):,} cases pass"


def _comparison_summary(dimensions: Sequence[Dimension]) -> str:
    statuses = [dimension.status for dimension in dimensions if dimension.status != "not_run"]
    return f"{statuses.count('pass')} of {len(statuses)} targets met"


def _provenance_summary(study: Study, graded: Grading) -> str | None:
    decisions = [known.decision for known in graded.evidence if known.decision]
    if not decisions:
        return None
    if not study.workflow.step:
        return f"{len(decisions):,} decisions, as the runner recorded them: no steps are declared"
    steps = sum(len(decision.steps) for decision in decisions)
    gates = sum(bool(decision.gate) for decision in decisions)
    stops = sum(bool(decision.stop) for decision in decisions)
    return f"steps: {steps:,}, gates: {gates:,}, stops: {stops:,}"


def _load_summary(load: LoadSummary | None) -> str | None:
    if not load:
        return None
    parts = [f"gate accuracy {load.gate_accuracy_under_load:.1%} ({load.gate_accuracy_alone:.1%} alone)"]
    if load.p95_seconds is not None:
        parts.append(f"p95 {load.p95_seconds:.2f} s")
    if load.per_second:
        parts.append(f"{load.per_second:.1f} a second")
    return ", ".join(parts)


def _window_summary(windows: Sequence[Window]) -> str | None:
    if not windows:
        return None
    last = windows[-1]
    failed = sum(window.status == "fail" for window in windows)
    latest = f"{last.first_day} to {last.last_day}: {last.reviewed:,} of {last.records:,} reviewed"
    return f"{latest}; {failed:,} of {len(windows):,} windows fail"


def _seeds(study: Study, verdict: Qualification, watched: Production) -> Iterator[StudyCase]:
    blamed: dict[str, str] = {}
    for blocker in verdict.blockers:
        if blocker.status == "fail":
            blamed |= {case.id: case.detail for case in blocker.cases}
    for graded in verdict.cases:
        if graded.status == "fail" or graded.outcome == "partial" or graded.id in blamed:
            why = graded.faults[0] if graded.faults else blamed.get(graded.id, "the evidence cited differs")
            kind = "adversarial" if graded.outcome == "critical" else graded.kind
            note = f"from {graded.id} ({graded.fixture_hash}): {why}"
            seed_id = f"seed-{graded.id}"[:LONGEST_ID]
            yield replace(study.cases[graded.id], id=seed_id, kind=kind, note=note)
    distinct = {fingerprint(case.input): case for case in watched.seeds}
    for code, case in distinct.items():
        yield replace(case, id=f"seed-{code[-12:]}", note=f"from production record {case.id} ({code})")
