import pytest

from tests.evals.samples import matched
from tests.samples import module, suite


def own(workspace, evals, *tests):
    return matched(workspace, {"queue.py": module(evals=evals), "test_queue.py": suite(*tests)})["queue.py"]


@pytest.mark.parametrize(
    ("entry", "test", "rule"),
    [
        ("fast: x (test: test_already_right)", "already_right", "linked"),
        ("drains", "drains", "exact"),
        ("drains_in_order", "queue_drains_in_order", "exact"),
        ("drains_all", "drains_all_at_once", "prefix"),
        ("empty_queue_noop", "empty_queue_is_noop", "extended"),
    ],
)
def test_each_rule_finds_its_test(workspace, entry, test, rule):
    assert own(workspace, [entry], test) == [rule]


@pytest.mark.parametrize(
    ("entry", "test"),
    [
        ("valid_input", "invalid_input"),
        ("retry_1", "retry_10"),
        ("drains", "drains_twice"),
        ("token_is_valid", "token_is_not_valid"),
        ("drains_all", "drains_all_without_lock"),
        ("empty_queue_noop", "empty_queue_is_always_a_noop"),
        ("empty_queue_noop", "an_empty_queue_noop"),
        ("drains: x (test: test_gone)", "drains"),
    ],
)
def test_near_names_do_not_cover(workspace, entry, test):
    assert own(workspace, [entry], test) == [None]


def test_exact_match_takes_its_test(workspace):
    assert own(workspace, ["load_all", "load_all_files"], "load_all_files") == [None, "exact"]


def test_suites_may_come_in_front(workspace):
    tests = 'describe("Cart", () => describe("add", () => { it("counts", () => {}); }));'
    block = "/**\n * # Module: cart\n * ## Evals\n * - add_counts\n * - cart_add_counts\n * - cart_counts\n */"
    assert matched(workspace, {"a.js": block, "a.test.js": tests}) == {"a.js": ["exact", "exact", None]}
