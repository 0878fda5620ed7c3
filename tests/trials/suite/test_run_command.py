import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.trials.suite.samples import rows, run_folders, write_suite

pytestmark = pytest.mark.usefixtures("bubblewrap")

EXAMPLE = Path(__file__).parents[3] / "docs/examples/suite"


def test_each_case_gets_one_row(workspace):
    launch = '[ $1 = a ] && g=pass || g=skip; echo noise; echo "grade=$g port=$2" > results.txt'
    write_suite(workspace, launch, "a", "b")
    workspace.commit()
    done = workspace.run("run", "suite.toml", "--port_base", 25000, "--jobs", 1, status=1)
    assert re.match(r"case=a grade=pass port=25\d\d\d .*\ncase=b grade=skip port=25", done.stdout)
    assert "reason" not in rows(done)["b"]
    [run] = run_folders(workspace)
    assert os.listdir(run / "cases") == ["b"]
    assert workspace.git("status", "--porcelain") == ""


def test_example_suite_passes(workspace):
    shutil.copytree(EXAMPLE, workspace.root / "example")
    report = workspace.json("run", "example/suite.toml", "--check-stem", "--json")
    assert [(case["grade"], case["columns"]["kept"]) for case in report["cases"]] == [
        ("pass", "3"),
        ("pass", "2"),
        ("pass", "4"),
    ]
    assert report["run"]["sandbox"] == "bubblewrap"


def test_rerun_command_repeats_the_failure(workspace):
    write_suite(workspace, '[ $1 = b ] && echo "grade=bad key=$KEY" > results.txt', "a", "b")
    env = {"KEY": "hunter2hunter2"}
    done = workspace.run("run", "suite.toml", "--case", "b", "--pass-env", "KEY", env=env, status=1)
    command = shlex.split(re.search("rerun: (.*)", done.stderr)[1])
    again = rows(workspace.run(*command[1:], env=env, status=1))
    assert (list(again), again["b"]["key"]) == (["b"], "[redacted KEY]")


def test_junit_is_copied_on_request(workspace):
    write_suite(workspace, "echo grade=pass > results.txt", '[[case]]\nid = "a"\nevals = ["m.py::works"]\n')
    workspace.run("run", "suite.toml", "--junit", "out/junit.xml")
    assert '<property name="eval" value="m.py::works" />' in workspace.read("out/junit.xml")


def test_unknown_case_suggests_a_near_one(workspace):
    write_suite(workspace, "true", "slow_link")
    assert "did you mean `slow_link`?" in workspace.run("run", "suite.toml", "--case=slowlink", status=2).stderr
