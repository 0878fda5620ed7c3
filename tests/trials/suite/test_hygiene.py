import os
import re

import pytest

from tests.trials.suite.samples import rows, write_suite

pytestmark = pytest.mark.usefixtures("bubblewrap")


def test_generated_file_must_use_its_port(workspace):
    launch = "[ $1 = good ] && p=$2 || p=1$2; echo port=$p > db.conf; echo grade=pass > results.txt"
    write_suite(workspace, launch, "good", "fixed", settings='generated = { "*.conf" = ["db"] }')
    done = workspace.run("run", "suite.toml", status=1)
    assert (rows(done)["good"]["grade"], rows(done)["fixed"]["reason"]) == ("pass", "prepare_error")
    assert "db.conf does not use port db" in done.stderr


def test_pass_shows_its_hidden_warnings(workspace):
    launch = "echo 'WARNING: slow'; echo 'warning: known'; echo 'ERROR lost' >a.log; echo grade=pass >results.txt"
    write_suite(workspace, launch, "a", settings='ignore_warnings = "known"')
    workspace.write({"stem/old.log": "ERROR from last year"})
    os.utime("stem/old.log", (0, 0))
    done = workspace.run("run", "suite.toml")
    assert re.findall("warning: a: (.*)", done.stderr) == ["output: WARNING: slow", "a.log: ERROR lost"]
    assert rows(done)["a"]["warnings"] == "2"


def test_readme_and_suite_are_reconciled(workspace):
    write_suite(workspace, "echo grade=pass > results.txt", "a", "b", "c", settings='readme = "README.md"')
    workspace.write({"README.md": "Run `--case=c`.\n\n## Cases\n- `a`: x\n- `gone`: y\n\n## Ports\n- `db`\n"})
    error = workspace.run("run", "suite.toml", status=1).stderr
    assert "README.md names `gone`, which is not a case; does not name the case `b`\n" in error
