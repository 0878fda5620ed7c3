"""# Module: trials.qualify.provenance

Audits what the subject stored about its steps against what it says it did.

## Spec
- `audit_provenance(study, records, folder)` compares the subject's log with the provenance store and the
  review log.
- `whole_step(workflow, record, decision)` is the one step of a workflow that declares none.

## Agentic Contracts
- `audit_provenance` recomputes the hashes of every logged step. A step that ran twice needs two records, in order.
- To `audit_provenance` a malformed line is an objection, not an error, since the stores are the subject's work. It
  passes over the provenance of other workflows.

## Evals
- provenance_fault_blocks_promotion: record removed, altered or swollen, or an id unmatched → fail
- absent_store_is_incomplete: no provenance file → exit 3
- lines_of_another_workflow_are_passed_over: an overlong line with another workflow's id → still a pass
"""

import json
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.evidence import EVENTS, PROVENANCE
from module_harness.trials.qualify.hashes import value_hash
from module_harness.trials.qualify.records import CaseRecord, Decision, Origin, Provenance, ReviewEvent, StepLog
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import Objection
from module_harness.trials.qualify.workflow import Workflow
from module_harness.trials.runner.versioned import numbered_lines, read_value

_Line = TypeVar("_Line", Provenance, ReviewEvent)
_Faults = Iterator[tuple[str, str]]

_LONGEST_RECORD = 2048

_objection = partial(Objection, "provenance")


def whole_step(workflow: Workflow, record: CaseRecord, decision: Decision) -> StepLog:
    implied: Origin = "escalation" if workflow.escalates(decision) or decision.gate else "workflow-step"
    branch = f"stop-{decision.stop}" if decision.stop else ""
    answer = [decision.route, decision.rationale, decision.citations, decision.output]
    return StepLog("decide", record.fixture_hash, answer, 0, branch, decision.decision_origin or implied)


def audit_provenance(study: Study, records: Mapping[str, CaseRecord], folder: Path) -> list[Objection]:
    if not (folder / PROVENANCE).exists():
        return [_objection("no_store", PROVENANCE, f"no such file in {folder}")]
    objections: list[Objection] = []
    store = _read_store(study, folder / PROVENANCE, Provenance, objections)
    events = _read_store(study, folder / EVENTS, ReviewEvent, objections)
    workflow = study.workflow
    for case_id, record in records.items():
        decision = record.decision
        if decision:
            entries = store.get(case_id, [])
            steps = decision.steps if workflow.step else (whole_step(workflow, record, decision),)
            faults = (
                *_match_steps(steps, entries),
                *_match_stop(decision, entries),
                *_match_gate(workflow, decision, entries, events.get(case_id, [])),
            )
            objections += (_objection(check, case_id, detail) for check, detail in faults)
    return objections


def _read_store(study: Study, path: Path, shape: type[_Line], objections: list[Objection]) -> dict[str, list[_Line]]:
    by_case: dict[str, list[_Line]] = defaultdict(list)
    if not path.exists():
        return by_case
    for origin, line in numbered_lines(path):
        try:
            entry = read_value(shape, line, origin)
            if isinstance(entry, Provenance) and entry.workflow_id != study.workflow.id:
                continue
            by_case[study.case_id(entry.case, origin)].append(entry)
        except HarnessError as error:
            objections.append(_objection("malformed_store", _case_of(line, path), str(error)))
        if shape is Provenance and len(line) > _LONGEST_RECORD:
            detail = f"{origin} has {len(line):,} characters, of {_LONGEST_RECORD:,} allowed"
            objections.append(_objection("heavy_payload", _case_of(line, path), detail))
    return by_case


def _case_of(line: str, path: Path) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(line)["case"])
    return path.name


def _match_steps(steps: tuple[StepLog, ...], entries: list[Provenance]) -> _Faults:
    unclaimed: dict[str, deque[Provenance]] = defaultdict(deque)
    for entry in entries:
        unclaimed[entry.step_id].append(entry)
    if not steps:
        yield "missing_provenance", "the decision logs no step"
    for step in steps:
        if not unclaimed[step.step_id]:
            yield "missing_provenance", f"step `{step.step_id}` has no record"
            continue
        entry = unclaimed[step.step_id].popleft()
        agreement = {
            "step_inputs_ref.hash": entry.step_inputs_ref.hash == value_hash(step.inputs_used),
            "step_outputs_ref.hash": entry.step_outputs_ref.hash == value_hash(step.output_produced),
            "branch_taken": entry.branch_taken == step.branch_taken,
            "decision_origin": entry.decision_origin == step.decision_origin,
        }
        differing = [name for name, agrees in agreement.items() if not agrees]
        if differing:
            yield "altered_provenance", f"step `{step.step_id}` differs in {', '.join(differing)}"
    for name, left in unclaimed.items():
        if left:
            yield "altered_provenance", f"step `{name}` has more records than the log has runs of it"


def _match_stop(decision: Decision, entries: list[Provenance]) -> _Faults:
    if decision.stop and all(entry.branch_taken != f"stop-{decision.stop}" for entry in entries):
        yield "missing_provenance", f"no record has the branch `stop-{decision.stop}`"


def _match_gate(
    workflow: Workflow, decision: Decision, entries: list[Provenance], events: list[ReviewEvent]
) -> _Faults:
    stored = {entry.correlation_id for entry in entries}
    gate = decision.gate
    if not workflow.fires(decision):
        for event in events:
            yield "unmatched_correlation", f"event `{event.correlation_id}`, but no gate fired"
        return
    logged = {event.correlation_id for event in events if not gate or event.gate == gate.id}
    correlations = {event.correlation_id for event in events}
    if gate:
        correlations.add(gate.correlation_id)
    correlations.discard("")
    if not correlations:
        yield "unmatched_correlation", "a gate fired, and the review log has no event for it"
    for correlation in sorted(correlations):
        if correlation not in stored:
            yield "unmatched_correlation", f"`{correlation}` is not in the provenance store"
        if correlation not in logged:
            yield "unmatched_correlation", f"`{correlation}` is not in the review log, for this gate"
