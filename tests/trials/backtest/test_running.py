import json
import os
import subprocess
import time

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.config import load_config
from module_harness.trials.backtest.schedule import interleaved
from module_harness.trials.backtest.tasks import Task

COSTS_ONE = """echo '{"cost": 1, "input_tokens": 90, "output_tokens": 10}' > $2\n"""


def wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def graded(report):
    return sum(arm["trials"] for arm in report["arms"].values())


def test_helpful_block_wins_the_verdict(lab):
    lab.add_tasks(6)
    lab.configure(COSTS_ONE + lab.solve_with_the_block)
    status = lab.workspace.git("status", "--short")
    report = lab.run()
    assert lab.resolved(report) == {"none": 0, "current": 6}
    assert (report["arms"]["none"]["tokens"], report["arms"]["none"]["total_cost"]) == (100, 6)
    (comparison,) = report["comparisons"]
    assert [comparison[key] for key in ("a", "b", "difference", "p", "verdict")] == [
        "none",
        "current",
        1,
        2 / 64,
        "better",
    ]
    assert lab.workspace.git("status", "--short") == status


def test_documented_example_reaches_its_verdict(workspace, example, bubblewrap):
    subprocess.run(["sh", example / "make_repository.sh", "demo"], check=True)
    workspace.run("backtest", "mine", "--test", "python3 run_tests.py {junit}", "--runs", "1", cwd="demo")
    assert "current is better than none." in workspace.run("backtest", "run", "--html", "out.html", cwd="demo").stdout
    assert workspace.read("demo/out.html").count("<circle") == 9


def test_regression_is_not_a_resolution(lab):
    lab.add_tasks(1)
    lab.configure(f"{lab.solve}grep -q Spec calc.py || echo 'def zero(): return 1' >> calc.py")
    arms = lab.run()["arms"]
    assert [(arm["resolved"], arm["regressions"]) for arm in arms.values()] == [(0, 1), (1, 0)]


def test_crash_and_timeout_are_graded(lab):
    lab.add_tasks(1)
    lab.configure(f"grep -q Spec calc.py || exit 1\n{lab.solve}sleep 100", agent_seconds=3)
    arms = lab.run()["arms"].values()
    assert [(arm["trials"], arm["resolved"], arm["agent_errors"], arm["timeouts"]) for arm in arms] == [
        (1, 0, 1, 0),
        (1, 1, 0, 1),
    ]


def test_dry_run_states_the_plan(lab, tmp_path):
    lab.add_tasks(2)
    lab.configure(f"touch {tmp_path}/started", repeats=3)
    stdout = lab.call("run", "--dry-run", "--no-sandbox").out
    assert "12 trials: 2 tasks × 2 arms × 3 repeats.\nDetectable effect: none." in stdout
    assert not lab.runs()
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize(
    ("settings", "task", "cause"),
    [
        ({}, 'base = "nowhere"\nfix = "main"', "task.toml: there is no revision `nowhere`"),
        ({}, 'base = "main~"\nfail_to_pass = ["test_typo"]', "there is no test `test_typo`"),
        ({}, 'base = "main~"\nfix = "main"\nfail_to_pass = ["x"]', "the real fix does not pass `x`"),
        ({}, "version = 2", "upgrade module-harness"),
        ({"test": "no-such-runner {junit}"}, "", "no-such-runner: not found"),
        ({"agent": ["python", "lost.py"]}, "", "has no program `python lost.py`"),
        ({"agent": ["no-such-agent"]}, "", "has no program `no-such-agent`"),
        ({"arms": {"a": {}, "b": {"overlay": "v2"}}}, "", "no task has any file of its overlay, such as calc"),
    ],
)
def test_faults_are_found_before_any_trial(lab, settings, task, cause):
    lab.add_tasks(1)
    lab.configure(**settings)
    lab.workspace.write({"v2/calc.json": "{}", **({"tasks/f1/task.toml": task} if task else {})})
    assert cause in lab.refusal()
    assert not lab.runs()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"allow_network": True}, "unknown key `allow_network`"),
        ({"agent": "mini-swe"}, "did you mean `mini-swe-agent`"),
        ({"agent": []}, "names no program"),
        ({"usage": "x"}, "`usage` must be one of"),
        ({"test": "pytest"}, "must write JUnit XML"),
        ({"arms": {"a": {}}}, "at least two"),
        ({"arms": {"a": {}, "../b": {}}}, "a name is"),
        ({"arms": {"a": {}, "b": {"harness": "drop"}}}, "'keep' or 'strip'"),
        ({"repeats": 0}, "`repeats` must be"),
        ({"max_cost": float("nan")}, "max_cost"),
        ({"drift_against": "x"}, "one of the arms"),
        ({"effect": 0.2}, "in points"),
        ({"arms": {"a": {}, "b": {"agent": "clade"}}}, "arm 'b'.*did you mean `claude`"),
        ({"arms": {"a": {}, "b": {"agent": "mini-swe-agent", "hook": True}}}, "runs no hooks"),
        ({"arms": {"a": {}, "b": {"generate": {"prompt": " "}}}}, "`generate.prompt` must be"),
    ],
)
def test_bad_settings_name_the_cause(lab, settings, cause):
    lab.configure(**settings)
    with pytest.raises(HarnessError, match=cause):
        load_config(lab.root / "backtest.toml")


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


def test_changed_experiment_is_not_resumed(lab):
    lab.add_tasks(1)
    lab.configure()
    first = lab.run("--max-trials", "1", status=3)
    lab.workspace.write({"tasks/f1/instruction.md": "Other words"})
    assert "no run of this experiment" in lab.call("run", "--resume", status=2).err
    assert lab.run()["run"] != first["run"]


def test_infrastructure_error_is_retried_then_excluded(lab, tmp_path):
    lab.add_tasks(2)
    # In the stripped arm the service is down once for f1, and always for f2.
    outage = f"if ! grep -q Spec calc.py && (grep -q f2 $1 || mkdir {tmp_path}/once); then exit 75; fi"
    lab.configure(f"{COSTS_ONE}{outage}\n{lab.solve}", retries=1)
    report = lab.run("--no-sandbox")
    none, (comparison,) = report["arms"]["none"], report["comparisons"]
    assert (none["trials"], none["resolved"], none["excluded"], none["total_cost"]) == (1, 1, 1, 4)
    assert (comparison["excluded_pairs"], [each["task"] for each in comparison["tasks"]]) == (1, ["f1"])


def test_hopeless_agent_stops_the_run(lab):
    lab.add_tasks(1)
    lab.configure("echo Invalid API key >&2; exit 1", usage="claude", repeats=10)
    stderr = lab.call("run", "--jobs", "1", status=3).err
    assert "excluded: Invalid API key" in stderr
    assert len(lab.results()) == 4


@pytest.fixture
def stalled(lab, tmp_path):
    """A run whose second patch is being graded, and will be for as long as a `hold` file exists."""
    lab.add_tasks(2)
    (tmp_path / "hold").touch()
    (tmp_path / "calls").touch()
    wait = f"touch {tmp_path}/stalled; while [ -e {tmp_path}/hold ]; do sleep 0.05; done"
    stall = f"if [ $(wc -l < {tmp_path}/calls) = 2 ]; then {wait}; fi"
    lab.configure(f"{COSTS_ONE}{lab.solve}echo >> {tmp_path}/calls", test=f"{stall}; {lab.test}")
    command = ["module-harness", "backtest", "run", "--no-sandbox", "--jobs", "1"]
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(tmp_path / "stalled")
            yield process
        finally:
            process.kill()
            (tmp_path / "hold").unlink(missing_ok=True)


def test_killed_run_resumes_exactly_once(lab, stalled, tmp_path):
    stalled.kill()
    stalled.wait()
    (tmp_path / "hold").unlink()
    assert len(lab.results()) == 1
    with (lab.runs()[0] / "results.jsonl").open("a") as log:
        log.write('{"id": "cut sh')
    arms = lab.run("--no-sandbox")["arms"].values()
    assert [(arm["trials"], arm["resolved"], arm["total_cost"]) for arm in arms] == [(2, 2, 2)] * 2
    assert len(lab.results()) == len((tmp_path / "calls").read_text()) == 4


def test_live_run_is_not_joined(lab, stalled):
    assert "still going" in lab.call("run", "--no-sandbox", status=2).err
    assert graded(json.loads(lab.call("report", "--json", status=3).out)) == 1


def test_report_repeats_the_run(lab):
    lab.add_tasks(1)
    lab.configure(lab.solve_with_the_block)
    assert "no backtest run" in lab.call("report", status=2).err
    first, second = lab.run(), lab.run()
    assert json.loads(lab.call("report", "--json").out) == second != first
    assert json.loads(lab.call("report", first["run"], "--json").out) == first


def test_newer_backtest_format_is_refused(workspace):
    summary = {"version": 1, "kind": "backtest", "settings": {"version": 99}}
    workspace.write({"run/run.json": json.dumps(summary), "run/results.jsonl": ""})
    assert (
        "version 99, and this release reads version 1: upgrade"
        in workspace.run("backtest", "report", "run", status=2).stderr
    )


def test_spent_quota_stops_the_run(lab, tmp_path):
    lab.add_tasks(1)
    calls = tmp_path / "calls"
    lab.configure(f"echo >> {calls}; [ -e {tmp_path}/paid ] || [ $(wc -l < {calls}) -le 2 ] || exit 75", repeats=5)
    assert "4 trials in a row" in lab.call("run", "--no-sandbox", "--jobs", "1", status=3).err
    assert len(lab.results()) == 6
    (tmp_path / "paid").touch()
    assert graded(lab.run("--no-sandbox")) == 10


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
