"""Release 0.3.0 wrote the suite, the task, the run and the study in `version_1`. They must never be written again."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("version_1")
RUNNER = Path(__file__).parents[2] / "docs/examples/backtest/run_tests.py"


@pytest.fixture
def stored(workspace):
    shutil.copytree(STORED, workspace.root, dirs_exist_ok=True)
    subprocess.run(["sh", "make_repository.sh"], check=True)
    return workspace


def test_stored_suite_runs(stored, bubblewrap):
    assert stored.run("run", "suite.toml").stdout.startswith("case=page.md grade=pass")


def test_stored_run_is_reported(stored):
    report = stored.json("backtest", "report", "run", "--json", "--html", "page.html")
    assert {name: (arm["resolved"], arm["cost"]) for name, arm in report["arms"].items()} == {
        "none": (0, 1),
        "current": (1, 1),
    }
    assert "e38dffd5eb-add-one" in stored.read("page.html")


def test_stored_task_is_tried_beside_a_stored_run(stored, bubblewrap):
    shutil.copy(RUNNER, stored.root)
    shutil.copytree(STORED / "run", stored.root / ".module-harness/runs/earlier")
    arms = stored.json("backtest", "run", "--json")["arms"]
    assert [arm["resolved"] for arm in arms.values()] == [0, 1]


def test_stored_study_gets_the_same_verdict(stored):
    saved = json.loads(stored.read("qualify/verdict.json"))
    assert stored.json("qualify", "score", "qualify", "--json", status=3) == saved
    for earlier in ("qualify/verdict.json", "qualify/recorded"):
        assert (
            f"5 cases passed in {earlier}"
            in stored.run("qualify", "score", "qualify", "--against", earlier, status=3).stdout
        )
