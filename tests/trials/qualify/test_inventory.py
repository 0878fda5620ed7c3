import pytest

from tests.trials.qualify.studies import CATEGORIES, Plan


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


def test_copies_do_not_fill_the_quota(plan, tmp_path, score, blamed):
    plan.cases["n1"]["input"] = plan.cases["n0"]["input"]
    assert blamed(score(plan.save(tmp_path))) == {"too_few_cases": {"normal"}}
