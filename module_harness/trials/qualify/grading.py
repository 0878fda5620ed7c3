"""# Module: trials.qualify.grading

## Spec
- `grade(study, folder, labels)` grades one folder of records: the dry runs, the comparison with the expert and
  the provenance audit. It gives a `Grading`.

## Agentic Contracts
- A case fails when a check finds a fault in it or its route is not the expert's, even where the targets let
  the workflow pass. Ratings can fail a dimension but are no part of a case's completeness, so two runs can be
  compared before either is rated.

## Evals
- clean_study_passes_every_section: full evidence and no fault → pass, exit 0
- missing_evidence_is_never_a_pass: each file or row taken away → exit 3 (test: test_missing_evidence_is_never_a_pass)
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from module_harness.trials.qualify.dimensions import Mark, Scoreboard, falls_short, marks
from module_harness.trials.qualify.dry_runs import ambiguous_outcome, check_case
from module_harness.trials.qualify.evidence import Evidence
from module_harness.trials.qualify.labels import Answers, read_ratings
from module_harness.trials.qualify.objections import CHECKS, Objection, contrast
from module_harness.trials.qualify.provenance import audit_provenance
from module_harness.trials.qualify.recordings import read_records
from module_harness.trials.qualify.records import Label
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import CaseGrade, Dimension, worst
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
    evidence: list[Evidence]
    dimensions: tuple[Dimension, ...]
    findings: list[Objection]
    cases: tuple[CaseGrade, ...]


def grade(study: Study, folder: Path, labels: Answers[Label]) -> Grading:
    workflow, records = study.workflow, read_records(study, folder)
    ratings = read_ratings(study, records)
    evidence = [
        Evidence(case, records.get(name), labels.current.get(name), ratings.current.get(name))
        for name, case in study.cases.items()
    ]
    findings = [finding for each in evidence for finding in (*_gaps(each, labels), *check_case(workflow, each))]
    findings += audit_provenance(study, records, folder) if records else []
    by_case: dict[str, list[Objection]] = defaultdict(list)
    for finding in findings:
        by_case[finding.about].append(finding)
    cases = tuple(_case_grade(study, each, by_case.get(each.case.id, ())) for each in evidence)
    dimensions, shortfalls = _compare(workflow, evidence)
    findings += [Objection("comparison", "stale_label", name, why) for name, why in ratings.stale.items()]
    return Grading(evidence, dimensions, [*findings, *_unreached(workflow, evidence), *shortfalls], cases)


def _gaps(evidence: Evidence, labels: Answers[Label]) -> Iterator[Objection]:
    name, kind = evidence.case.id, evidence.case.kind
    if not evidence.record:
        yield Objection(kind, "no_record", name, "no record of this fixture")
    if name in labels.stale:
        yield Objection(kind, "stale_label", name, labels.stale[name])
    elif not evidence.label:
        yield Objection(kind, "no_label", name, "no route from the expert")


def _unreached(workflow: Workflow, evidence: Sequence[Evidence]) -> Iterator[Objection]:
    decisions = [each.decision for each in evidence if each.case.kind == "normal" and each.decision]
    reached = {log.step_id for decision in decisions for log in decision.steps}
    for step in workflow.step if decisions else ():
        if step.deterministic and step.id not in reached:
            yield Objection("normal", "uncovered_step", step.id, "no normal case ran this step")


def _compare(workflow: Workflow, evidence: Sequence[Evidence]) -> tuple[tuple[Dimension, ...], list[Objection]]:
    tally = Scoreboard()
    short: dict[str, list[tuple[str, Mark]]] = defaultdict(list)
    unknown: dict[str, list[tuple[str, Mark]]] = defaultdict(list)
    for each in evidence:
        for mark in marks(workflow, each):
            tally.add(mark)
            if falls_short(mark, workflow.targets):
                short[mark.dimension].append((each.case.id, mark))
            # A case with no record or label is already named once for that.
            elif mark.points is None and each.record and each.label:
                unknown[mark.dimension].append((each.case.id, mark))
    dimensions, findings = tally.dimensions(workflow.targets), []
    for dimension in dimensions:
        name = dimension.name
        listed = {"below_target": short[name] if dimension.status == "fail" else [], "unmeasured": unknown[name]}
        for check, pairs in listed.items():
            findings += [Objection("comparison", check, case, f"{name}: {mark.detail}") for case, mark in pairs]
        if dimension.status == "incomplete" and not unknown[name]:
            why = "cases lack a record or a label" if dimension.denominator else f"no {_WHAT_COUNTS[name]}"
            findings.append(Objection("comparison", "unmeasured", name, why))
    return dimensions, findings


def _case_grade(study: Study, evidence: Evidence, findings: Sequence[Objection]) -> CaseGrade:
    case, decision, label, workflow = evidence.case, evidence.decision, evidence.label, study.workflow
    route = workflow.route(decision.route) if decision else None
    statuses = [CHECKS[finding.check][0] for finding in findings]
    faults = [f"{finding.check}: {finding.detail}" for finding in findings]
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
