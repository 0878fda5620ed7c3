import pytest

from tests.trials.backtest.labs import COSTS_ONE, graded


def test_plan_prices_the_trials_by_the_first(lab):
    lab.add_tasks(2)
    lab.configure(COSTS_ONE.replace('"cost": 1', '"cost": 0.5'), repeats=3, effect=30)
    assert "The price is not known yet" in lab.call("run", "--dry-run").out
    assert "The first trial cost 0.50. At that price these 12 trials cost 6.00" in (
        lab.call("run", "--max-trials", "1", status=3).err
    )
    plan = lab.run("--dry-run")
    assert 15 < plan["tasks_needed"] < 25
    assert plan["trials_needed"] == plan["tasks_needed"] * 6
    assert plan["forecast"]["cost_of_needed_run"] == plan["trials_needed"] * 0.5
    smaller = lab.run("--dry-run", "--effect", "15")
    assert smaller["forecast"]["cost_of_needed_run"] > 3 * plan["forecast"]["cost_of_needed_run"]


@pytest.mark.parametrize(
    ("tasks", "arms", "cause"),
    [
        (1, {"none": {"harness": "strip"}, "current": {}}, "at least 6 tasks, and this run has 1"),
        (6, {"a": {}, "b": {}}, "`b` differs from `a` in 0 tasks"),
    ],
)
def test_hopeless_run_is_refused_with_the_network_on(lab, tasks, arms, cause):
    lab.add_tasks(tasks)
    lab.configure(arms=arms)
    assert cause in lab.refusal("--allow-network")
    assert cause in lab.refusal("--no-sandbox", "--pass-env", "KEY", env={"KEY": "sk-0123456789"})
    assert not lab.runs()
    assert graded(lab.run("--allow-network", "--insist", "--max-trials", "1", status=3)) == 1


def test_run_that_can_reach_a_verdict_is_not_refused(lab):
    lab.add_tasks(6)
    lab.configure()
    assert graded(lab.run("--allow-network", "--max-trials", "1", status=3)) == 1
