import json
import os
import subprocess
import time

import pytest

from tests.trials.backtest.labs import COSTS_ONE, graded


def wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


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
