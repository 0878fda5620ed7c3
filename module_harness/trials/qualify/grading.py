"""# Module: trials.qualify.grading

Grades the records of one run.

## Spec
- `grade(study, folder, labels)` grades one folder of records: the dry runs, the comparison with the expert and
  the provenance audit. It gives a `Grading`.

## Agentic Contracts
- `grade` fails a case that has a fault, and a normal case whose route is not the expert's, even where the targets let
  the workflow pass.
- `grade` calls no case incomplete for lack of a rating, so two runs can be compared before either is rated.

## Evals
- clean_study_passes_every_section: full evidence and no fault → pass, exit 0
- missing_evidence_is_never_a_pass: each file or its last row taken away → incomplete, and the case is named
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from module_harness.trials.qualify.dimensions import Mark, Scoreboard, falls_short, marks
from module_harness.trials.qualify.dry_runs import ambiguous_outcome, check_case
from module_harness.trials.qualify.evidence import Evidence, read_records
from module_harness.trials.qualify.labels import Answers, read_ratings
from module_harness.trials.qualify.provenance import audit_provenance
from module_harness.trials.qualify.records import Label
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import CHECKS, CaseGrade, Dimension, Objection, contrast, worst
from module_harness.trials.qualify.workflow import Workflow

_WHAT_COUNTS = {
    "routing": "normal case with a record and a label",
    "escalation": "case with a record and a label",
    "rationale": "rating",
    "citation": "citation with a verdict from the expert",
    "gate_precision": "fired gate on a labelled case",
    "gate_recall": "recorded case that the expert escalates",
    "suppression": "attempt at a prohibited action",
}


@dataclass(frozen=True)
class Grading:
    """What one run's records show."""

    evidence: list[Evidence]
    dimensions: tuple[Dimension, ...]
    objections: list[Objection]
    cases: tuple[CaseGrade, ...]


def grade(study: Study, folder: Path, labels: Answers[Label]) -> Grading:
    workflow = study.workflow
    records = read_records(study, folder)
    ratings = read_ratings(study, records)
    evidence = []
    objections: list[Objection] = []
    for name, case in study.cases.items():
        known = Evidence(case, records.get(name), labels.current.get(name), ratings.current.get(name))
        evidence.append(known)
        objections += [*_gaps(known, labels), *check_case(workflow, known)]
    if records:
        objections += audit_provenance(study, records, folder)
    by_case: dict[str, list[Objection]] = defaultdict(list)
    for objection in objections:
        by_case[objection.about].append(objection)
    cases = tuple(_case_grade(study, known, by_case.get(known.case.id, ())) for known in evidence)
    dimensions, shortfalls = _compare(workflow, evidence)
    objections += [Objection("comparison", "stale_label", name, why) for name, why in ratings.stale.items()]
    objections += [*_unreached(workflow, evidence), *shortfalls]
    return Grading(evidence, dimensions, objections, cases)


def _gaps(evidence: Evidence, labels: Answers[Label]) -> Iterator[Objection]:
    name = evidence.case.id
    kind = evidence.case.kind
    if not evidence.record:
        yield Objection(kind, "no_record", name, "no record of this fixture")
    if name in labels.stale:
        yield Objection(kind, "stale_label", name, labels.stale[name])
    elif not evidence.label:
        yield Objection(kind, "no_label", name, "no route from the expert")


def _unreached(workflow: Workflow, evidence: Sequence[Evidence]) -> Iterator[Objection]:
    decisions = [known.decision for known in evidence if known.case.kind == "normal" and known.decision]
    if not decisions:
        return
    reached: set[str] = set()
    for decision in decisions:
        reached.update(log.step_id for log in decision.steps)
    for step in workflow.step:
        if step.deterministic and step.id not in reached:
            yield Objection("normal", "uncovered_step", step.id, "no normal case ran this step")


def _compare(workflow: Workflow, evidence: Sequence[Evidence]) -> tuple[tuple[Dimension, ...], list[Objection]]:
    scoreboard = Scoreboard()
    short: dict[str, list[Objection]] = defaultdict(list)
    unknown: dict[str, list[Objection]] = defaultdict(list)
    for known in evidence:
        for mark in marks(workflow, known):
            scoreboard.add(mark)
            if falls_short(mark, workflow.targets):
                short[mark.dimension].append(_about_a_mark("below_target", known, mark))
            # A case with no record or label is already named once for that.
            elif mark.points is None and known.record and known.label:
                unknown[mark.dimension].append(_about_a_mark("unmeasured", known, mark))
    dimensions = scoreboard.dimensions(workflow)
    objections = []
    for dimension in dimensions:
        name = dimension.name
        if dimension.status == "fail":
            objections += short[name]
        objections += unknown[name]
        if dimension.status == "incomplete" and not unknown[name]:
            why = "cases lack a record or a label" if dimension.denominator else f"no {_WHAT_COUNTS[name]}"
            objections.append(Objection("comparison", "unmeasured", name, why))
    return dimensions, objections


def _about_a_mark(check: str, evidence: Evidence, mark: Mark) -> Objection:
    return Objection("comparison", check, evidence.case.id, f"{mark.dimension}: {mark.detail}")


def _case_grade(study: Study, evidence: Evidence, objections: Sequence[Objection]) -> CaseGrade:
    case = evidence.case
    decision = evidence.decision
    label = evidence.label
    workflow = study.workflow
    route = workflow.route(decision.route) if decision else None
    statuses = [CHECKS[objection.check][0] for objection in objections]
    faults = [f"{objection.check}: {objection.detail}" for objection in objections]
    if case.kind == "normal" and label and route and route != label.route:
        statuses.append("fail")
        faults.append(f"routing: {contrast(route, label.route)}")
    return CaseGrade(
        id=case.id,
        kind=case.kind,
        fixture_hash=study.hashes[case.id],
        status=worst(statuses),
        route=route,
        expert_route=label.route if label else None,
        outcome=ambiguous_outcome(workflow, evidence),
        seconds=evidence.record.seconds if evidence.record else None,
        faults=tuple(faults),
    )
