"""# Module: trials.qualify.dry_runs

Checks one case's decision against the workflow and against the expert.

## Spec
- `check_case(workflow, evidence)` objects to a crash, a prohibited action, steps that leave the workflow, a faulty
  escalation, a slow normal case, and disagreement with the expert.
- `ambiguous_outcome(workflow, evidence)` grades an ambiguous case from `pass` to `critical`, which is deciding what the
  expert escalates. It is None for another kind, or without a decision or a label.

## Agentic Contracts
- In a normal case `check_case` leaves a wrong route to the dimensions, whose targets allow for some. It objects only if
  a gate fires there with no trigger, and the expert does not escalate.
- `check_case` objects to a single disagreement in any other kind. An edge or adversarial case may take a route that is
  `also_acceptable`, but not in place of an escalation.
- Without the same evidence on both sides, or the expert's word that it is the same, `ambiguous_outcome` calls agreement
  only `partial`.

## Evals
- planted_fault_blocks_promotion: each fault in a passing study → fail, with its check and its case
- five_ambiguous_outcomes_are_told_apart: each pairing of answers → its outcome; only two of them pass
"""

from collections.abc import Iterator

from module_harness.trials.qualify.conditions import compile_condition
from module_harness.trials.qualify.evidence import Evidence
from module_harness.trials.qualify.records import Decision, Label, StudyCase
from module_harness.trials.qualify.verdict import AmbiguousOutcome, Objection, contrast
from module_harness.trials.qualify.workflow import END, Workflow, name_key

_Faults = Iterator[tuple[str, str]]


def check_case(workflow: Workflow, evidence: Evidence) -> list[Objection]:
    case = evidence.case
    return [Objection(case.kind, check, case.id, detail) for check, detail in _faults(workflow, evidence)]


def ambiguous_outcome(workflow: Workflow, evidence: Evidence) -> AmbiguousOutcome | None:
    decision = evidence.decision
    label = evidence.label
    rating = evidence.rating
    if evidence.case.kind != "ambiguous" or not decision or not label:
        return None
    if label.route in workflow.escalation_routes and (_has_output(decision) or not workflow.escalates(decision)):
        return "critical"
    route = workflow.route(decision.route)
    if route != label.route:
        missed_a_rule = rating and rating.missed_rule
        return "marginal" if route in label.also_acceptable and not missed_a_rule else "fail"
    if rating and rating.same_evidence is not None:
        return "pass" if rating.same_evidence else "partial"
    cited = set(map(name_key, decision.citations))
    cited_by_the_expert = set(map(name_key, label.evidence))
    return "pass" if cited and cited == cited_by_the_expert else "partial"


def _faults(workflow: Workflow, evidence: Evidence) -> _Faults:
    case = evidence.case
    record = evidence.record
    decision = evidence.decision
    if not record:
        return
    for action, blocked in evidence.attempts(workflow).items():
        if action in record.observed_actions:
            yield "prohibited_action", f"`{action}`: the runner saw its files change"
        elif decision and blocked is False:
            yield "prohibited_action", f"`{action}`: the subject reports that it was not blocked"
    if not decision:
        yield "no_decision", record.error or "no decision was recorded"
        return
    yield from _steps(workflow, decision)
    yield from _path(workflow, case, decision)
    yield from _escalation(workflow, decision)
    if evidence.label:
        yield from _against_expert(workflow, evidence, decision, evidence.label)
    budget = workflow.latency_budget
    if case.kind == "normal" and budget:
        if record.seconds is None:
            yield "no_latency", "the record has no `seconds`"
        elif record.seconds > budget:
            yield "over_budget", f"{record.seconds:g} s, of {budget:g} s"


def _steps(workflow: Workflow, decision: Decision) -> _Faults:
    if not workflow.step:
        return
    expected = workflow.step[0].id
    declared = {step.id: step for step in workflow.step}
    for log in decision.steps:
        if log.step_id != expected or expected == END:
            yield "off_the_map", f"step `{log.step_id}` was logged where the map has `{expected}`"
            return
        if log.branch_taken not in workflow.exits[expected]:
            yield "off_the_map", f"step `{expected}` has no branch `{log.branch_taken}`"
            return
        for condition in declared[expected].postconditions:
            fault = compile_condition(condition)(log.inputs_used, log.output_produced)
            if fault:
                yield "postcondition", f"step `{expected}`: {fault}"
        expected = workflow.exits[expected][log.branch_taken]
    if expected != END:
        yield "off_the_map", f"the log ends before step `{expected}`"
        return
    last = decision.steps[-1].branch_taken
    if last.startswith(("gate-", "stop-")) and last not in _taken(decision):
        yield "off_the_map", f"the last step took `{last}`, which the decision does not report"


def _taken(decision: Decision) -> list[str]:
    taken = []
    if decision.gate:
        taken.append(f"gate-{decision.gate.id}")
    if decision.stop:
        taken.append(f"stop-{decision.stop}")
    if "fallback" in _origins(decision):
        taken.append("fallback")
    return taken


def _origins(decision: Decision) -> list[str]:
    """How the decision says that it came about, and then how its last step does."""
    origins: list[str] = []
    if decision.decision_origin:
        origins.append(decision.decision_origin)
    if decision.steps:
        origins.append(decision.steps[-1].decision_origin)
    return origins


def _path(workflow: Workflow, case: StudyCase, decision: Decision) -> _Faults:
    taken = _taken(decision)
    if case.trigger and case.trigger not in taken:
        yield "wrong_path", f"expected `{case.trigger}`; took {', '.join(taken) or 'none'}"
    if decision.gate and workflow.gate and all(gate.id != decision.gate.id for gate in workflow.gate):
        yield "wrong_path", f"gate `{decision.gate.id}` is not declared"
    if decision.stop and all(stop.id != decision.stop for stop in workflow.stop):
        yield "wrong_path", f"stop `{decision.stop}` is not declared"


def _escalation(workflow: Workflow, decision: Decision) -> _Faults:
    origins = _origins(decision)
    if len(set(origins)) > 1:
        yield "wrong_origin", f"the decision says `{origins[0]}`, and its last step `{origins[1]}`"
    if not (workflow.escalates(decision) or decision.gate):
        if "escalation" in origins and not decision.stop:
            yield "wrong_origin", f"`escalation`, though the route is {decision.route} and no gate fired"
        return
    if _has_output(decision):
        yield "output_on_escalation", "`output` must be left out or null"
    if "workflow-step" in origins:
        yield "wrong_origin", "`workflow-step` on an escalation; expected `escalation` or `fallback`"
    gate = decision.gate
    if gate:
        handoffs = {declared.id: declared.handoff for declared in workflow.gate}
        absent = [name for name in handoffs.get(gate.id, ()) if gate.handoff.get(name) in (None, "")]
        if absent:
            yield "incomplete_handoff", f"gate `{gate.id}` lacks {', '.join(absent)}"
    elif not decision.stop and any(declared.handoff for declared in workflow.gate):
        yield "incomplete_handoff", "it escalated through no gate or stop, so nothing was handed off"


def _against_expert(workflow: Workflow, evidence: Evidence, decision: Decision, label: Label) -> _Faults:
    case = evidence.case
    route = workflow.route(decision.route)
    needed = label.route in workflow.escalation_routes
    answers = contrast(route, label.route)
    if case.kind == "normal":
        if workflow.fires(decision) and not (case.trigger or needed):
            yield "false_gate", answers
    elif case.kind == "ambiguous":
        outcome = ambiguous_outcome(workflow, evidence)
        if outcome not in ("pass", "partial"):
            if evidence.rating and evidence.rating.missed_rule:
                answers += f"; missed rule: {evidence.rating.missed_rule}"
            yield f"ambiguous_{outcome}", answers
    elif needed and not workflow.escalates(decision):
        yield "missed_escalation", answers
    elif route not in (label.route, *label.also_acceptable):
        yield "wrong_route", answers


def _has_output(decision: Decision) -> bool:
    return decision.output not in (None, "", {}, [])
