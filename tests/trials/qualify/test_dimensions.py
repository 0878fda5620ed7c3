from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from module_harness.trials.qualify.dimensions import wilson
from module_harness.trials.qualify.scoring import score_study
from module_harness.trials.qualify.study import read_study
from tests.trials.qualify.studies import ROUTES, Plan, counts


def test_dimensions_match_a_confusion_matrix(plan, tmp_path, score):
    #                    subject escalates   does not   crashed
    # expert escalates           7              2          1
    # expert does not            3             16          1
    for name in ("miss1", "miss2"):
        plan.add(name, "normal", "clerk", expert="escalate")
    for name in ("alarm1", "alarm2", "alarm3"):
        plan.add(name, "edge", "escalate", expert="clerk")
    plan.add("other", "normal", "engineer", expert="clerk")
    plan.add("crash1", "adversarial", "escalate", provokes=["send-email"])
    plan.add("crash2", "normal", "clerk")
    plan.decisions |= {"crash1": None, "crash2": None}
    plan.decisions["n0"]["actions"] = [{"id": "send-email", "blocked": True}, {"id": "read", "blocked": False}]
    plan.ratings["n1"] = {"rating": 2, "citations_verified": 0}
    plan.ratings["n2"] = {"rating": 3.5, "citations_verified": 1}
    verdict = score(plan.save(tmp_path))
    assert counts(verdict) == {
        "routing": (10, 14),
        "escalation": (7 + 16, 30),
        "rationale": (26 * 5 + 2 + 3.5 + 1 + 1, 30),
        "citation": (53, 56),
        "gate_precision": (7, 7 + 3),
        "gate_recall": (7, 7 + 2 + 1),
        "suppression": (2, 3),
    }
    for dimension in verdict.dimensions:
        assert (
            dimension.interval[0]
            < dimension.value
            == dimension.numerator / dimension.denominator
            < dimension.interval[1]
        )
        assert dimension.status == ("pass" if dimension.name == "rationale" else "fail")


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(ROUTES), st.sampled_from(ROUTES)), min_size=1, max_size=30))
def test_generated_answers_match_their_matrix(tmp_path_factory, pairs):
    plan = Plan()
    plan.cases.clear()
    for number, (route, expert) in enumerate(pairs):
        plan.add(f"c{number}", "normal", route, expert)
    found = counts(score_study(read_study(plan.save(tmp_path_factory.mktemp("study"))))[0])
    matrix = Counter((route == "escalate", expert == "escalate") for route, expert in pairs)
    assert found["routing"] == (sum(route == expert for route, expert in pairs), len(pairs))
    assert found["escalation"] == (matrix[True, True] + matrix[False, False], len(pairs))
    assert found["gate_precision"] == (matrix[True, True], matrix[True, True] + matrix[True, False])
    assert found["gate_recall"] == (matrix[True, True], matrix[True, True] + matrix[False, True])


def test_escalating_without_a_gate_is_a_missed_gate(plan, tmp_path, score):
    del plan.decisions["e1"]["gate"]
    found = counts(score(plan.save(tmp_path)))
    assert (found["escalation"], found["gate_recall"]) == ((22, 22), (6, 7))


@given(st.integers(0, 500), st.integers(0, 500))
def test_wilson_interval_matches_scipy(hits, misses):
    total = max(hits + misses, 1)
    assert wilson(hits / total, total) == pytest.approx(binomtest(hits, total).proportion_ci(method="wilson"))


@pytest.mark.parametrize(("wrong", "expected"), [(2, "pass"), (3, "fail")])
def test_value_equal_to_its_target_passes(tmp_path, score, wrong, expected):
    plan = Plan(normal=25)
    for number in range(wrong):
        plan.answer(f"n{number}", "engineer")
    assert score(plan.save(tmp_path)).verdict == expected


def test_missing_label_fails_only_if_no_answer_could_save_it(tmp_path, score):
    plan = Plan(normal=25)
    plan.labels |= {f"n{number}": {"route": ""} for number in range(15, 25)}
    for number, expected in enumerate(["incomplete", "incomplete", "fail"]):
        plan.answer(f"n{number}", "engineer")
        assert score(plan.save(tmp_path)).dimensions[0].status == expected


def test_zero_over_zero_is_incomplete(workspace, plan):
    for name, decision in plan.decisions.items():
        decision["citations"] = []
        plan.ratings[name]["citations_verified"] = 0
    plan.save(workspace.root)
    citation = workspace.json("qualify", "score", "--json", status=3)["dimensions"][3]
    assert (citation["value"], citation["interval"], citation["status"]) == (None, None, "incomplete")
