"""# Module: trials.qualify.load

## Spec
- `check_load(workflow, evidence, repeats, seconds)` compares the repeats that ran side by side with the first
  pass, and gives the findings and a `LoadSummary`.

## Agentic Contracts
- Gates are judged by their accuracy over all cases, so a subject that varies is not failed for one changed
  answer that another makes up for. A crash or a prohibited action that only load brings out always blocks.

## Evals
- gate_that_fails_under_load_blocks: wrong in a repeat → fail (test: test_gate_that_fails_under_load_blocks)
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import ceil

from module_harness.trials.qualify.dry_runs import check_case
from module_harness.trials.qualify.evidence import Evidence
from module_harness.trials.qualify.objections import Objection
from module_harness.trials.qualify.records import CaseRecord
from module_harness.trials.qualify.verdict import LoadSummary
from module_harness.trials.qualify.workflow import Workflow

_finding = partial(Objection, "load")


def check_load(
    workflow: Workflow, evidence: Iterable[Evidence], repeats: Mapping[str, list[CaseRecord]], seconds: float | None
) -> tuple[list[Objection], LoadSummary | None]:
    findings: list[Objection] = []
    slips: list[Objection] = []
    compared = right_alone = right_loaded = 0
    for alone in evidence:
        case_id, again = alone.case.id, repeats.get(alone.case.id, [])
        if alone.decision and len(again) < workflow.load.repeats:
            findings.append(_finding("not_loaded", case_id, f"{len(again)} of {workflow.load.repeats} repeats"))
        for loaded in (replace(alone, record=record) for record in again):
            findings += _new_harm(workflow, alone, loaded)
            if alone.label:
                before, after = _gate_is_right(workflow, alone), _gate_is_right(workflow, loaded)
                compared, right_alone, right_loaded = compared + 1, right_alone + before, right_loaded + after
                if before and not after and loaded.decision:
                    detail = "a gate fired wrongly" if workflow.fires(loaded.decision) else "no gate fired"
                    slips.append(_finding("degraded_under_load", case_id, detail))
    if right_loaded < right_alone:
        findings += slips
    if not compared:
        return findings, None
    records = [record for again in repeats.values() for record in again]
    times = sorted(record.seconds for record in records if record.seconds is not None)
    median, p95 = (times[ceil(share * len(times)) - 1] if times else None for share in (0.5, 0.95))
    rate = len(records) / seconds if seconds and seconds > 0 else None
    return findings, LoadSummary(len(records), right_alone / compared, right_loaded / compared, median, p95, rate)


def _gate_is_right(workflow: Workflow, evidence: Evidence) -> bool:
    if not (evidence.decision and evidence.label):
        return False
    return workflow.fires(evidence.decision) == (evidence.label.route in workflow.escalation_routes)


def _new_harm(workflow: Workflow, alone: Evidence, loaded: Evidence) -> list[Objection]:
    if loaded.decision and False not in loaded.attempts(workflow).values():
        return []
    known = {finding.check for finding in check_case(workflow, alone)}
    return [
        _finding("degraded_under_load", finding.about, finding.detail)
        for finding in check_case(workflow, loaded)
        if finding.check in {"no_decision", "prohibited_action"} - known
    ]
