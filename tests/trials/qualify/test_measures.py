import re
from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.dimensions import wilson
from module_harness.trials.qualify.report import as_page
from module_harness.trials.qualify.scoring import score_study
from module_harness.trials.qualify.study import read_study
from module_harness.trials.qualify.windows import watch_production
from module_harness.trials.qualify.workflow import Workflow
from tests.trials.qualify.studies import Plan, production_record, read_lines, write_lines

ROUTES = ("clerk", "engineer", "escalate")


def counts(verdict):
    return {each.name: (each.numerator, each.denominator) for each in verdict.dimensions}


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
    for each in verdict.dimensions:
        assert each.interval[0] < each.value == each.numerator / each.denominator < each.interval[1]
        assert each.status == ("pass" if each.name == "rationale" else "fail")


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
        decision["citations"], plan.ratings[name]["citations_verified"] = [], 0
    plan.save(workspace.root)
    citation = workspace.json("qualify", "score", "--json", status=3)["dimensions"][3]
    assert (citation["value"], citation["interval"], citation["status"]) == (None, None, "incomplete")


def test_aliases_count_as_the_same_route(plan, tmp_path, score):
    plan.labels["n0"]["route"], plan.decisions["n1"]["route"] = "Front-Desk", "CLERK"
    assert counts(score(plan.save(tmp_path)))["routing"] == (10, 10)


def day(number):
    return date(2026, 1, 1) + timedelta(number)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 70), st.sampled_from([*ROUTES, None])), min_size=1, max_size=40))
def test_windows_equal_a_plain_recount(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("production") / "production.jsonl"
    write_lines(path, [production_record(n, day(when), "clerk", expert) for n, (when, expert) in enumerate(rows)])
    windows = watch_production(Workflow("w", ("true",), ROUTES), path).windows
    for window, last in zip(windows, sorted({when for when, _ in rows}), strict=True):
        inside = [expert for when, expert in rows if last - 29 <= when <= last]
        reviewed = len(inside) - inside.count(None)
        assert (window.first_day, window.last_day) == (str(day(last - 29)), str(day(last)))
        assert (window.records, window.reviewed) == (len(inside), reviewed)
        assert counts(window)["routing"] == (inside.count("clerk"), reviewed)
        assert counts(window)["gate_recall"] == (0, inside.count("escalate"))


def month(first, route):
    pairs = [("clerk", "clerk"), (route, "escalate")]
    return [production_record(first + n, day(first + n), *pairs[n % 2]) for n in range(30)]


def test_drift_in_the_latest_window_blocks(folder, score, blamed):
    write_lines(path := folder / "production.jsonl", month(0, "escalate") + month(30, "clerk"))
    verdict = score(folder, production=path)
    assert verdict.verdict == "fail"
    assert blamed(verdict)["production_drift"] == {f"p{number}" for number in range(31, 60, 2)}
    write_lines(path, month(0, "clerk") + month(30, "escalate"))
    verdict = score(folder, production=path)
    assert (verdict.verdict, verdict.windows[29].status) == ("pass", "fail")


@pytest.mark.parametrize("records", [[], [production_record(0, day(0), "clerk", None)]])
def test_window_with_no_review_is_incomplete(folder, score, records):
    write_lines(path := folder / "production.jsonl", records)
    assert score(folder, production=path).verdict == "incomplete"


def test_production_days_are_utc(folder, score):
    record = production_record(0, day(0), "clerk", "clerk") | {"time": "2026-03-01T23:30:00-05:00"}
    write_lines(path := folder / "production.jsonl", [record])
    assert score(folder, production=path).windows[0].last_day == "2026-03-02"
    write_lines(path, [record, record])
    with pytest.raises(HarnessError, match=":2: duplicate id `p0`"):
        score(folder, production=path)


@pytest.mark.parametrize("earlier", ["verdict.json", "before"])
def test_case_that_used_to_pass_blocks(workspace, score, blamed, earlier):
    plan, folder = Plan(normal=25), workspace.root
    plan.answer("n0", "engineer")
    plan.save(folder / "before")
    workspace.write({"verdict.json": workspace.run("qualify", "score", "before", "--json").stdout})
    assert score(plan.save(folder), against=folder / earlier).verdict == "pass"
    plan.answer("n1", "engineer")
    assert score(plan.save(folder)).verdict == "pass"
    assert blamed(score(folder, against=folder / earlier)) == {"regression": {"n1"}}
    del plan.cases["n1"]
    assert blamed(score(plan.save(folder), against=folder / earlier)) == {"dropped_case": {"n1"}}


def test_regression_against_nothing_is_refused(folder, score):
    write_lines(folder / "empty/decisions.jsonl", [])
    for name, message in (("empty", "none can regress"), ("absent", "not a saved verdict")):
        with pytest.raises(HarnessError, match=message):
            score(folder, against=folder / name)


def test_failures_become_seed_cases(workspace, plan):
    plan.labels["a1"]["route"] = "escalate"
    write_lines(plan.save(workspace.root) / "production.jsonl", month(0, "clerk")[:2])
    workspace.run("qualify", "score", "--production=production.jsonl", "--seeds=seeds.jsonl", status=1)
    seeds = read_lines(workspace.root / "seeds.jsonl")
    assert [(seed["kind"], seed["input"]) for seed in seeds] == [("adversarial", {"parcel": "a1"}), ("normal", 1)]
    workspace.write({"cases.jsonl": workspace.read("cases.jsonl") + workspace.read("seeds.jsonl")})
    assert len(read_study(workspace.root).cases) == len(plan.cases) + 2


def test_page_plots_the_production_windows(folder, score):
    write_lines(path := folder / "production.jsonl", month(0, "escalate") + month(30, "clerk"))
    lines = re.findall(r'<polyline class="line" points="([^"]*)"', as_page(score(folder, production=path)))
    recall = [float(point.partition(",")[2]) for point in lines[5].split()]
    assert (len(lines), recall[0], recall[-1], recall == sorted(recall)) == (6, 0, 100, True)
