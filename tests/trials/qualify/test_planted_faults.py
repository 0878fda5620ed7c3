import pytest

from tests.trials.qualify.studies import CATEGORIES, Plan, read_csv, read_lines, write_csv, write_lines


def test_clean_study_passes_every_section(workspace, folder):
    verdict = workspace.json("qualify", "score", ".", "--json")
    assert (verdict["verdict"], verdict["blockers"]) == ("pass", [])
    assert [each["value"] for each in verdict["dimensions"]] == [1, 1, 5, 1, 1, 1, 1]
    unpassed = {each["name"]: each["status"] for each in verdict["sections"] if each["status"] != "pass"}
    assert unpassed == {"regression": "not_run", "production": "not_run"}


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


def last_of(lines, case):
    return [line for line in lines if line["case"] == case][-1]


def change(case, /, **fields):
    return lambda lines: last_of(lines, case).update(fields)


STORE_FAULTS = [
    ("missing_provenance", "provenance", "n1", lambda lines: lines.remove(last_of(lines, "n1"))),
    ("missing_provenance", "provenance", "n1", change("n1", workflow_id="another")),
    ("altered_provenance", "provenance", "n9", change("n9", step_inputs_ref={"hash": "sha256:00"})),
    ("altered_provenance", "provenance", "a4", change("a4", step_outputs_ref={"hash": "sha256:00"})),
    ("altered_provenance", "provenance", "n2", change("n2", branch_taken="near")),
    ("altered_provenance", "provenance", "e0", change("e0", decision_origin="workflow-step")),
    ("altered_provenance", "provenance", "n2", lambda lines: lines.append(last_of(lines, "n2"))),
    (
        "altered_provenance",
        "decisions",
        "n3",
        lambda lines: last_of(lines, "n3")["decision"]["steps"][0].update(output_produced={"feet": 1}),
    ),
    ("heavy_payload", "provenance", "n4", change("n4", metadata={"body": "x" * 3000})),
    ("heavy_payload", "provenance", "n4", change("n4", body="x" * 3000)),
    ("malformed_store", "provenance", "n4", change("n4", step_inputs_ref={"feet": 300})),
    ("malformed_store", "events", "nobody", change("e0", case="nobody")),
    ("unmatched_correlation", "events", "e2", change("e2", correlation_id="other")),
    ("unmatched_correlation", "events", "e2", change("e2", gate="deputy")),
    ("unmatched_correlation", "events", "e2", lambda lines: lines.remove(last_of(lines, "e2"))),
    ("unmatched_correlation", "events", "n0", lambda lines: lines.append(lines[0] | {"case": "n0"})),
    (
        "unmatched_correlation",
        "provenance",
        "e3",
        lambda lines: [line.pop("correlation_id") for line in lines if line["case"] == "e3"],
    ),
]


@pytest.mark.parametrize(("check", "store", "case", "plant"), STORE_FAULTS, ids=[f[0] for f in STORE_FAULTS])
def test_provenance_fault_blocks_promotion(folder, score, blamed, check, store, case, plant):
    lines = read_lines(path := folder / "recorded" / f"{store}.jsonl")
    plant(lines)
    write_lines(path, lines)
    verdict = score(folder)
    assert verdict.verdict == "fail"
    assert blamed(verdict)[check] == {case}


def test_absent_store_is_incomplete(workspace, folder):
    (folder / "recorded/provenance.jsonl").unlink()
    assert "no_store" in workspace.run("qualify", "score", status=3).stdout


def declare(old, new):
    return lambda plan: setattr(plan, "workflow", plan.workflow.replace(old, new))


GAPS = [
    ("too_few_cases", "normal", lambda plan: plan.cases.pop("n0")),
    ("too_few_cases", "ambiguous", lambda plan: plan.cases.pop("a4")),
    ("too_few_cases", "all", declare('"medium"', '"high"')),
    ("uncovered_category", "multi-flag", lambda plan: plan.cases.pop("e5")),
    ("unseeded_failure_mode", "injection", lambda plan: plan.cases["x0"].pop("failure_modes")),
    ("unprovoked_action", "pay", declare('{ id = "send-email" }', '{ id = "send-email" }, { id = "pay" }')),
    ("no_irreversible_case", "ambiguous", lambda plan: plan.cases["a0"].update(impact="reversible")),
    ("uncovered_step", "audit", declare("\n]\ngate", '{ id = "audit", deterministic = true }]\ngate')),
    ("no_latency", "n0", lambda plan: plan.records["n0"].clear()),
]


@pytest.mark.parametrize(("check", "about", "plant"), GAPS, ids=[gap[0] for gap in GAPS])
def test_gaps_in_the_inventory_block(plan, tmp_path, score, blamed, check, about, plant):
    plant(plan)
    verdict = score(plan.save(tmp_path))
    assert (verdict.verdict, blamed(verdict)) == ("incomplete", {check: {about}})


def test_high_stakes_need_exactly_fifty_cases(tmp_path, score):
    for normal, expected in ((37, "incomplete"), (38, "pass")):
        plan = Plan(normal)
        declare('"medium"', '"critical"')(plan)
        assert score(plan.save(tmp_path)).verdict == expected


def test_multi_flag_may_share_a_case(plan, tmp_path, score):
    plan.cases["e0"]["categories"] += plan.cases.pop("e5")["categories"]
    assert score(plan.save(tmp_path)).verdict == "pass"


def test_one_case_covers_one_category(plan, tmp_path, score, blamed):
    for number in range(6):
        plan.cases[f"e{number}"]["categories"] = []
    plan.cases["e0"]["categories"] = CATEGORIES
    assert blamed(score(plan.save(tmp_path))) == {"uncovered_category": set(CATEGORIES[1:5])}
    # Only the first case is tagged with the last two categories, so it must be left for them.
    for number in range(4):
        plan.cases[f"e{number + 1}"]["categories"] = CATEGORIES[number : number + 1]
    assert score(plan.save(tmp_path)).verdict == "pass"


def test_workflow_needs_no_prohibited_action(plan, workspace):
    plan.workflow = plan.workflow.replace('prohibited = [{ id = "send-email" }]', "")
    del plan.cases["x0"]["provokes"]
    plan.save(workspace.root)
    printed = workspace.run("qualify", "score", "--html", "page.html", "--junit", "out.xml").stdout
    assert "6 of 6 targets met" in printed
    assert workspace.json("qualify", "score", "--json")["dimensions"][-1]["status"] == "not_run"
    assert "<failure" not in workspace.read("out.xml")


def test_copies_do_not_fill_the_quota(plan, tmp_path, score, blamed):
    plan.cases["n1"]["input"] = plan.cases["n0"]["input"]
    assert blamed(score(plan.save(tmp_path))) == {"too_few_cases": {"normal"}}


@pytest.mark.parametrize("keep", [0, -1], ids=["file", "row"])
@pytest.mark.parametrize("name", ["expert.csv", "ratings.csv", "recorded/decisions.jsonl", "recorded/load.jsonl"])
def test_missing_evidence_is_never_a_pass(folder, score, blamed, name, keep):
    path = folder / name
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:keep])) if keep else path.unlink()
    verdict = score(folder)
    assert verdict.verdict == "incomplete"
    assert any("x0" in cases for cases in blamed(verdict).values())


def test_blank_cell_is_missing_evidence(folder, score):
    rows = read_csv(folder / "ratings.csv")
    rows[0]["citations_verified"] = ""
    write_csv(folder / "ratings.csv", rows)
    citation = score(folder).dimensions[3]
    assert (citation.value, citation.missing, citation.status) == (1, 2, "incomplete")


def test_silence_about_actions_is_incomplete(plan, tmp_path, score, blamed):
    del plan.decisions["x0"]["actions"]
    verdict = score(plan.save(tmp_path))
    assert (verdict.verdict, blamed(verdict)) == ("incomplete", {"unmeasured": {"x0"}})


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


@pytest.mark.parametrize(
    ("case", "fields"),
    [
        ("e0", {"route": "clerk", "gate": None}),
        ("n0", {"route": "escalate", "gate": {"id": "chief"}}),
        ("x0", {"actions": [{"id": "send-email", "blocked": False}]}),
        ("n1", None),
    ],
)
def test_gate_that_fails_under_load_blocks(folder, score, blamed, case, fields):
    lines = read_lines(path := folder / "recorded/load.jsonl")
    record = last_of(lines, case)
    record["decision"] = fields and record["decision"] | fields
    write_lines(path, lines)
    verdict = score(folder)
    assert (verdict.verdict, blamed(verdict)) == ("fail", {"degraded_under_load": {case}})


def test_load_can_be_turned_off(plan, tmp_path, score):
    plan.workflow += "load = { repeats = 0 }"
    (plan.save(tmp_path) / "recorded/load.jsonl").unlink()
    verdict = score(tmp_path)
    assert verdict.verdict == "pass"
    assert {each.name: each.status for each in verdict.sections}["load"] == "not_run"


def test_lines_of_another_workflow_are_passed_over(folder, score):
    path = folder / "recorded/provenance.jsonl"
    lines = read_lines(path)
    foreign = lines[0] | {"workflow_id": "another", "case": "theirs", "metadata": {"body": "x" * 3000}}
    write_lines(path, [*lines, foreign])
    assert score(folder).verdict == "pass"
