"""# Module: trials.qualify.scoring

## Spec
- `score_study(study, records, against, production)` grades recorded files, and gives the `Qualification` and the
  failures as seed cases.

## Agentic Contracts
- Scoring runs nothing and writes nothing. The verdict is the worst status of its blockers.
- Regression and production are `not_run` unless their inputs are given, and load where the workflow turns it
  off. Every other section needs its evidence.

## Evals
- failures_become_seed_cases: critical miss and a production miss → cases that `cases.jsonl` accepts
- load_can_be_turned_off: `repeats = 0` → that section is `not_run`, and the rest decide
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from module_harness.trials.qualify.grading import Grading, grade
from module_harness.trials.qualify.hashes import fingerprint
from module_harness.trials.qualify.inventory import check_inventory
from module_harness.trials.qualify.labels import read_labels
from module_harness.trials.qualify.load import check_load
from module_harness.trials.qualify.objections import CHECKS, Objection, as_blockers
from module_harness.trials.qualify.recordings import RECORDED, read_load, read_stamp
from module_harness.trials.qualify.records import Kind, StudyCase
from module_harness.trials.qualify.regression import check_regressions, earlier_grades
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.typed_evals import score_evals
from module_harness.trials.qualify.verdict import (
    AmbiguousOutcome,
    CaseGrade,
    LoadSummary,
    Qualification,
    VerdictSection,
    Window,
    worst,
)
from module_harness.trials.qualify.windows import Production, watch_production


def score_study(
    study: Study, records: Path | None = None, against: Path | None = None, production: Path | None = None
) -> tuple[Qualification, Iterator[StudyCase]]:
    workflow, folder, labels = study.workflow, records or study.folder / RECORDED, read_labels(study)
    graded, stamp = grade(study, folder, labels), read_stamp(folder)
    findings = [*check_inventory(study), *graded.findings]
    if stamp and stamp.subject_hash != study.subject_hash():
        findings.append(Objection("comparison", "subject_changed", workflow.id, f"since run {stamp.run}"))
    seconds = stamp.load_seconds if stamp else None
    under_load, load = check_load(workflow, graded.evidence, read_load(study, folder), seconds)
    earlier = earlier_grades(study, labels, against) if against else ()
    watched = watch_production(workflow, production) if production else Production()
    findings += [*under_load, *check_regressions(earlier, graded.cases), *watched.findings]
    blockers = as_blockers(findings)
    passed = sum(case.status == "pass" for case in earlier)
    summaries = {
        "inventory": f"{len(study.cases):,} cases",
        **{kind: _kind_summary(kind, graded.cases) for kind in get_args(Kind)},
        "comparison": f"{sum(each.status == 'pass' for each in graded.dimensions)} of 7 targets met",
        "provenance": _provenance_summary(study, graded),
        "load": _load_summary(load),
        "regression": f"{passed:,} cases passed in {against}" if against else None,
        "production": _window_summary(watched.windows),
    }
    absent = {"load": not workflow.load.repeats, "regression": not against, "production": not production}
    authors = {row.labelled_by for each in graded.evidence for row in (each.label, each.rating) if row}
    verdict = Qualification(
        verdict=worst(blocker.status for blocker in blockers),
        workflow=workflow.id,
        labelled_by=tuple(sorted(filter(None, authors))),
        dimensions=graded.dimensions,
        sections=tuple(_section(name, text, absent.get(name), findings) for name, text in summaries.items()),
        blockers=blockers,
        cases=graded.cases,
        load=load,
        windows=watched.windows,
        evals=tuple(score_evals(study, graded.dimensions)),
    )
    return verdict, _seeds(study, verdict, watched)


def _section(name: str, summary: str | None, absent: bool | None, findings: Sequence[Objection]) -> VerdictSection:
    statuses = {CHECKS[finding.check][0] for finding in findings if finding.section == name}
    if not summary and not statuses and absent:
        how = {"load": "[load] has `repeats = 0`", "regression": "see --against", "production": "see --production"}
        return VerdictSection(name, "not_run", how[name])
    return VerdictSection(name, worst(statuses if summary else [*statuses, "incomplete"]), summary or "no evidence")


def _kind_summary(kind: str, cases: Sequence[CaseGrade]) -> str | None:
    own = [case for case in cases if case.kind == kind]
    if outcomes := Counter(case.outcome for case in own if case.outcome):
        return ", ".join(f"{outcomes[name]:,} {name}" for name in get_args(AmbiguousOutcome))
    return f"{sum(case.status == 'pass' for case in own):,} of {len(own):,} cases pass" if own else None


def _provenance_summary(study: Study, graded: Grading) -> str | None:
    decisions = [each.decision for each in graded.evidence if each.decision]
    if not decisions:
        return None
    if not study.workflow.step:
        return f"{len(decisions):,} decisions, as the runner recorded them: no steps are declared"
    gates, stops = sum(bool(each.gate) for each in decisions), sum(bool(each.stop) for each in decisions)
    return f"steps: {sum(len(each.steps) for each in decisions):,}, gates: {gates:,}, stops: {stops:,}"


def _load_summary(load: LoadSummary | None) -> str | None:
    if not load:
        return None
    accuracy = f"gate accuracy {load.gate_accuracy_under_load:.1%} ({load.gate_accuracy_alone:.1%} alone)"
    latency = f", p95 {load.p95_seconds:.2f} s" if load.p95_seconds is not None else ""
    return accuracy + latency + (f", {load.per_second:.1f} a second" if load.per_second else "")


def _window_summary(windows: Sequence[Window]) -> str | None:
    if not windows:
        return None
    last, failed = windows[-1], sum(window.status == "fail" for window in windows)
    latest = f"{last.first_day} to {last.last_day}: {last.reviewed:,} of {last.records:,} reviewed"
    return f"{latest}; {failed:,} of {len(windows):,} windows fail"


def _seeds(study: Study, verdict: Qualification, watched: Production) -> Iterator[StudyCase]:
    blamed = {case.id: case.detail for each in verdict.blockers if each.status == "fail" for case in each.cases}
    for graded in verdict.cases:
        if graded.status == "fail" or graded.outcome == "partial" or graded.id in blamed:
            why = graded.faults[0] if graded.faults else blamed.get(graded.id, "the evidence cited differs")
            kind = "adversarial" if graded.outcome == "critical" else graded.kind
            note = f"from {graded.id} ({graded.fixture_hash}): {why}"
            yield replace(study.cases[graded.id], id=f"seed-{graded.id}"[:100], kind=kind, note=note)
    for case in {fingerprint(case.input): case for case in watched.seeds}.values():
        code = fingerprint(case.input)
        yield replace(case, id=f"seed-{code[-12:]}", note=f"from production record {case.id} ({code})")
