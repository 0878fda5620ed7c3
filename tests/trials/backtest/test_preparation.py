import json

import pytest

from tests.trials.backtest.labs import CLAUDE, CODEX_TURN, claude_error


def test_own_command_can_use_a_reader(lab):
    lab.add_tasks(1)
    lab.workspace.write({"tasks/f1/instruction.md": "- Add f1 {usage_file} $(false) 'x'\n"})
    is_intact = """case $1 in -*) false;; *'{usage_''file} $(false)'*) true;; *) false;; esac"""
    script = f"{is_intact} && echo '{json.dumps(CODEX_TURN)}'"
    lab.configure(agent=["sh", "-c", script, "agent", "{prompt}"], usage="codex", prices={"input": 1e4, "output": 1e5})
    arm = lab.run()["arms"]["none"]
    assert (arm["tokens"], arm["cost"]) == (55, 1)


def test_each_arm_runs_its_own_agent(lab):
    lab.add_tasks(1)
    lab.workspace.write({"solver.sh": lab.solve})
    lab.configure(arms={"idle": {}, "solver": {"agent": ["sh", "solver.sh", "{prompt_file}"]}})
    done = lab.call("run", "--json")
    assert lab.resolved(json.loads(done.out)) == {"idle": 0, "solver": 1}
    assert "Arm solver has its own agent: sh solver.sh" in done.err
    assert "same blocks" not in done.err


def test_rate_limit_in_mid_run_is_not_graded(lab, tmp_path):
    lab.add_tasks(1)
    limited = f"echo 'def half(' >> calc.py; echo '{claude_error(api_error_status=429)}'; exit 0"
    script = f"if mkdir {tmp_path}/once; then {limited}; fi\n{lab.solve}echo '{json.dumps(CLAUDE)}'"
    lab.configure(script, usage="claude", retries=1)
    report = lab.run("--no-sandbox")
    assert lab.resolved(report) == {"none": 1, "current": 1}
    assert sorted(arm["total_cost"] for arm in report["arms"].values()) == [0.25, 0.5]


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


def test_changed_experiment_is_not_resumed(lab):
    lab.add_tasks(1)
    lab.configure()
    first = lab.run("--max-trials", "1", status=3)
    lab.workspace.write({"tasks/f1/instruction.md": "Other words"})
    assert "no run of this experiment" in lab.call("run", "--resume", status=2).err
    assert lab.run()["run"] != first["run"]
