import uuid
from itertools import count

import pytest
import tomli_w

from module_harness.cli.app import run
from module_harness.trials.runner.shell import Shell
from tests.trials.suite.samples import SERVER, run_cases

pytestmark = pytest.mark.usefixtures("bubblewrap")

CLIENT = """python3 -c 'import socket; print(socket.create_connection(("127.0.0.1", {port.web})).recv(9))'; wait"""


@pytest.mark.parametrize(("shell", "options"), [("sh", ()), ("sh", ("--no-sandbox",)), ("bash", ())])
def test_server_runs_for_the_rest_of_its_case(workspace, running_with, shell, options):
    mark = uuid.uuid4().hex
    workspace.write({"server.py": SERVER})
    ask = {"run": CLIENT, "expect": {"contains": ["hello"]}}
    cases = {}
    for kind in ("slow", "detach", "stubborn"):
        serve = {"run": ["python3", "server.py", "{port.web}", kind, mark], "serve": "web"}
        cases[kind] = {"step": [serve, ask, ask]}
    cases["leak"] = {"step": [cases["slow"]["step"][0], {"run": "sleep 100 &"}]}
    found = run_cases(workspace, cases, *options, ports=["web"], max_time=60, shell=shell)
    assert found.pop("leak")["message"] == "left running: sleep 100"
    assert [(case["grade"], case["warnings"]) for case in found.values()] == [
        ("pass", ["output: WARNING: from the server"])
    ] * 3
    assert not running_with(mark)


def test_server_that_one_look_misses_is_waited_for(workspace, monkeypatch):
    workspace.write({"server.py": SERVER})
    serve = {"run": ["python3", "server.py", "{port.web}", "detach"], "serve": "web"}
    case = {"id": "a", "step": [serve, {"run": CLIENT, "expect": {"contains": ["hello"]}}]}
    workspace.write({"suite.toml": tomli_w.dumps({"ports": ["web"], "case": [case]})})
    looks = count()
    list_processes = Shell.processes
    monkeypatch.setattr(Shell, "processes", lambda shell: [] if next(looks) == 3 else list_processes(shell))
    assert run(["run", "suite.toml"]) == 0


def test_server_that_never_listens_fails(workspace):
    cases = {
        "ends": {"step": [{"run": "echo no database; exit 1", "serve": "web"}, {"run": "true"}]},
        "hangs": {"step": [{"run": "echo starting; sleep 100", "serve": "web"}], "max_time": 2},
    }
    found = run_cases(workspace, cases, ports=["web"])
    assert (found["ends"]["reason"], found["hangs"]["reason"]) == ("launch_error", "timeout")
    assert found["ends"]["message"].endswith("no database")
    assert "starting" in found["hangs"]["message"]


def test_server_needs_a_declared_port(workspace):
    workspace.write({"suite.toml": '[[case]]\nid = "a"\nstep = [{ run = "true", serve = "web" }]'})
    assert "`step[0].serve`: give the name of a port" in workspace.run("run", "suite.toml", status=2).stderr
