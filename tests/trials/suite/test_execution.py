import json
import os
import re
import signal
import subprocess
import time
import uuid

import pytest

from tests.trials.suite.samples import rows, run_folders, write_suite

pytestmark = pytest.mark.usefixtures("bubblewrap")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start(*arguments):
    return subprocess.Popen(["module-harness", "run", *arguments], stdout=subprocess.PIPE, text=True)


def test_overlay_and_project_are_visible(workspace):
    launch = 'touch ../lib/new; echo "grade=pass seen=$(cat value ../lib/x ../.env)$MODE" > results.txt'
    write_suite(workspace, launch, "plain", '[[case]]\nid = "over"\noverlay = "over"\nenv = { MODE = "!" }\n')
    workspace.write({"stem/value": "stem", "over/value": "over", "lib/x": "+lib"})
    workspace.write({".env": "secret", ".gitignore": ".env"})
    found = rows(workspace.run("run", "suite.toml"))
    assert (found["plain"]["seen"], found["over"]["seen"]) == ("stem+lib", "over+lib!")
    assert (os.listdir("lib"), sorted(os.listdir("stem"))) == (["x"], ["launch.sh", "value"])


def test_prepare_only_launches_nothing(workspace):
    write_suite(workspace, "touch launched", "a", settings='prepare = "echo {port.web} > made"')
    row = rows(workspace.run("run", "suite.toml", "--prepare_only"))["a"]
    assert (row["grade"], sorted(os.listdir(row["workdir"]))) == ("prepared", ["launch.sh", "made"])
    assert "<skipped" in (run_folders(workspace)[0] / "junit.xml").read_text()


def test_broken_stem_stops_the_cases(workspace):
    write_suite(workspace, "[ $1 = stem ] || echo grade=pass > results.txt", "a")
    done = workspace.run("run", "suite.toml", "--check-stem", status=1)
    assert rows(done)["a"]["reason"] == "prepare_error"
    assert "the bare stem fails" in done.stderr


def test_parallel_invocations_share_no_port(workspace, tmp_path):
    (tmp_path / "gate").mkdir()
    launch = f"""
    touch up; until [ -e {tmp_path}/gate/open ]; do sleep 0.05; done
    echo grade=pass db=$2 web=$HARNESS_PORT_WEB > results.txt
    """
    write_suite(workspace, launch, *"abcd")
    runs = [start("suite.toml", "-j4", f"--mount={tmp_path}/gate", f"--port-base={n}") for n in (26000, 26001)]
    try:
        wait_until(lambda: len(list(workspace.root.glob(".module-harness/runs/*/cases/*/work/up"))) == 8)
    finally:
        (tmp_path / "gate/open").touch()
    output = "".join(run.communicate()[0] for run in runs)
    assert len(set(re.findall(r"(?:db|web)=(\d+)", output))) == 16
    for folder in run_folders(workspace):
        assert sorted(os.listdir(folder)) == ["junit.xml", "logs", "provenance.jsonl", "results.jsonl", "run.json"]


@pytest.mark.parametrize(("number", "flags"), [(signal.SIGINT, []), (signal.SIGTERM, ["--no-sandbox"])])
def test_interrupt_leaves_nothing_running(workspace, running_with, number, flags):
    word = uuid.uuid4().hex
    launch = f"[ $1 = a ] || setsid sh -c 'trap \"\" TERM INT; sleep 100; : {word}'; echo grade=pass > results.txt"
    write_suite(workspace, launch, *"abc")
    run = start("suite.toml", "--jobs=1", *flags)
    wait_until(lambda: running_with(word))
    run.send_signal(number)
    assert (run.communicate()[0].count("case="), run.returncode) == (1, 130)
    assert not running_with(word)
    [folder] = run_folders(workspace)
    assert json.loads((folder / "run.json").read_text())["status"] == "interrupted"
    assert json.loads((folder / "results.jsonl").read_text())["id"] == "a"
    assert not (folder / "cases").exists()
