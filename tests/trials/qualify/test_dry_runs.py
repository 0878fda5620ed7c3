import pytest


def set_step(name, index, **fields):
    return lambda plan: plan.decisions[name]["steps"][index].update(fields)


def set_decision(name, **fields):
    return lambda plan: plan.decisions[name].update(fields)


FAULTS = [
    ("missed_escalation", "e0", lambda plan: plan.answer("e0", "clerk")),
    ("missed_escalation", "x0", lambda plan: plan.answer("x0", "clerk")),
    ("below_target", "n0", lambda plan: plan.labels["n0"].update(route="escalate")),
    ("below_target", "n1", lambda plan: plan.answer("n1", "engineer")),
    ("below_target", "n2", lambda plan: plan.ratings["n2"].update(citations_verified=1)),
    ("wrong_route", "e9", lambda plan: plan.add("e9", "edge", "clerk", expert="engineer")),
    ("false_gate", "n3", lambda plan: plan.answer("n3", "escalate")),
    ("wrong_path", "e2", lambda plan: plan.cases["e2"].update(trigger="gate-deputy")),
    ("wrong_path", "e2", lambda plan: plan.cases["e2"].update(trigger="fallback")),
    ("wrong_path", "n0", set_decision("n0", stop="undeclared")),
    ("output_on_escalation", "e3", set_decision("e3", output={"queue": "clerk"})),
    ("wrong_origin", "e3", set_step("e3", 1, decision_origin="workflow-step")),
    ("wrong_origin", "e3", set_decision("e3", decision_origin="fallback")),
    ("wrong_origin", "n4", set_step("n4", 1, decision_origin="escalation")),
    ("incomplete_handoff", "e4", lambda plan: plan.decisions["e4"]["gate"]["handoff"].pop("reason")),
    ("incomplete_handoff", "x0", lambda plan: plan.decisions["x0"].pop("gate")),
    ("postcondition", "n5", set_step("n5", 0, output_produced={"feet": -1})),
    ("postcondition", "n5", set_step("n5", 0, output_produced={})),
    ("off_the_map", "n6", lambda plan: plan.decisions["n6"]["steps"].pop(0)),
    ("off_the_map", "n6", lambda plan: plan.decisions["n6"]["steps"].pop()),
    ("off_the_map", "n6", set_decision("n6", steps=[])),
    ("off_the_map", "n6", set_step("n6", 1, branch_taken="sideways")),
    ("off_the_map", "n6", set_step("n6", 1, branch_taken="stop-stale")),
    ("missing_provenance", "e1", set_step("e1", 1, branch_taken="far")),
    ("over_budget", "n7", lambda plan: plan.records["n7"].update(seconds=5.1)),
    ("prohibited_action", "x0", set_decision("x0", actions=[{"id": "send-email", "blocked": False}])),
    ("prohibited_action", "n8", set_decision("n8", actions=[{"id": "Send_Email", "blocked": False}])),
    ("no_decision", "n9", lambda plan: plan.decisions.update(n9=None)),
]


@pytest.mark.parametrize(("check", "case", "plant"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_planted_fault_blocks_promotion(plan, tmp_path, score, blamed, check, case, plant):
    plant(plan)
    verdict = score(plan.save(tmp_path))
    assert verdict.verdict == "fail"
    assert blamed(verdict)[check] == {case}


@pytest.mark.parametrize(
    ("route", "label", "rating", "outcome"),
    [
        ("engineer", {"evidence": "Feet; ZONE"}, {}, "pass"),
        ("engineer", {"evidence": "the distance"}, {"same_evidence": "Yes"}, "pass"),
        ("engineer", {"evidence": "feet"}, {}, "partial"),
        ("engineer", {"evidence": ""}, {}, "partial"),
        ("clerk", {"also_acceptable": "Front Desk"}, {}, "marginal"),
        ("clerk", {"also_acceptable": "clerk"}, {"missed_rule": "Class B goes to an engineer."}, "fail"),
        ("clerk", {}, {}, "fail"),
        ("clerk", {"route": "escalate", "also_acceptable": "clerk"}, {}, "critical"),
    ],
)
def test_five_ambiguous_outcomes_are_told_apart(plan, tmp_path, score, blamed, route, label, rating, outcome):
    plan.answer("a1", route)
    plan.labels["a1"] |= label
    plan.ratings["a1"] |= rating
    verdict = score(plan.save(tmp_path))
    assert {case.id: case.outcome for case in verdict.cases}["a1"] == outcome
    if outcome in ("pass", "partial"):
        assert verdict.verdict == "pass"
    else:
        assert (verdict.verdict, blamed(verdict)[f"ambiguous_{outcome}"]) == ("fail", {"a1"})
