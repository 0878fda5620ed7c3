from module_harness.trials.backtest.schedule import interleaved
from module_harness.trials.backtest.tasks import Task
from tests.trials.backtest.labs import COSTS_ONE, graded


def test_arms_are_interleaved_by_seed():
    tasks = [Task(f"t{n}", "", "") for n in range(100)]
    order = interleaved(tasks, ["a", "b"], 2, seed=1)
    assert order == interleaved(tasks, ["a", "b"], 2, seed=1) != interleaved(tasks, ["a", "b"], 2, seed=2)
    assert len({slot.id for slot in order}) == 400
    assert [slot.task for slot in order[::2]] == [slot.task for slot in order[1::2]]
    assert {slot.repeat for slot in order[:200]} == {1}
    assert 80 < sum(slot.arm == "a" for slot in order[::2]) < 120


def test_caps_stop_a_run_that_resumes(lab):
    lab.add_tasks(1)
    lab.configure(COSTS_ONE, repeats=4)
    assert graded(lab.run("--max-cost", "2.5", "--jobs", "4", status=3)) == 2
    assert graded(lab.run("--max-trials", "5", "--jobs", "4", status=3)) == 5
    assert graded(lab.run("--max-cost", "8")) == 8
    assert len(lab.results()) == 8


def test_cost_cap_needs_a_cost(lab):
    lab.add_tasks(1)
    lab.configure(agent=["true"], repeats=2, max_cost=10)
    assert "reports no cost" in lab.call("run", "--jobs", "4", status=3).err
    assert len(lab.results()) == 1


def test_hopeless_agent_stops_the_run(lab):
    lab.add_tasks(1)
    lab.configure("echo Invalid API key >&2; exit 1", usage="claude", repeats=10)
    stderr = lab.call("run", "--jobs", "1", status=3).err
    assert "excluded: Invalid API key" in stderr
    assert len(lab.results()) == 4


def test_spent_quota_stops_the_run(lab, tmp_path):
    lab.add_tasks(1)
    calls = tmp_path / "calls"
    lab.configure(f"echo >> {calls}; [ -e {tmp_path}/paid ] || [ $(wc -l < {calls}) -le 2 ] || exit 75", repeats=5)
    assert "4 trials in a row" in lab.call("run", "--no-sandbox", "--jobs", "1", status=3).err
    assert len(lab.results()) == 6
    (tmp_path / "paid").touch()
    assert graded(lab.run("--no-sandbox")) == 10
