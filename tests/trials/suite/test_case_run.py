import uuid

import pytest
import tomli_w

pytestmark = pytest.mark.usefixtures("bubblewrap")

SERVER = """
import os, signal, socket, sys, time
if "detach" in sys.argv and os.fork():
    sys.exit()
if "stubborn" in sys.argv:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
time.sleep(0.3)
print("WARNING: from the server", flush=True)
with socket.create_server(("127.0.0.1", int(sys.argv[1]))) as server:
    while True:
        with server.accept()[0] as client:
            client.send(b"hello")
"""
CLIENT = """python3 -c 'import socket; print(socket.create_connection(("127.0.0.1", {port.web})).recv(9))'; wait"""


def run_cases(workspace, cases, *options, **settings):
    tables = [{"id": name, **case} for name, case in cases.items()]
    workspace.write({"suite.toml": tomli_w.dumps({**settings, "case": tables})})
    return {case["id"]: case for case in workspace.json("run", "suite.toml", "--json", *options, status=None)["cases"]}


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_failed_stage_fails_the_step(workspace, shell):
    cases = {
        "first": {"command": "false | cat"},
        "middle": {"command": "echo a | no-such-program | sort"},
        "chained": {"command": "false | cat && echo done"},
        "head": {"command": "false | head -n 1"},
        "later": {"step": [{"run": "echo a | cat"}, {"run": "cat absent |\n wc -l # count"}]},
        "wildcard": {"command": "(echo a; exit 3) | cat", "expect": {"stdout": "a\n..."}},
    }
    found = run_cases(workspace, cases, shell=shell)
    assert {name: case["reason"] for name, case in found.items()} == dict.fromkeys(cases, "wrong_exit")
    assert found["later"]["message"].startswith("step 2: a stage of its pipeline exited 1\n0\ncat: absent")
    unprepared = run_cases(workspace, {"a": {"command": "true"}}, shell=shell, prepare="false | cat")
    assert unprepared["a"]["reason"] == "prepare_error"


def test_ordinary_pipelines_still_pass(workspace):
    cases = {
        "closed": {"command": "yes | head -n 1 && echo on", "expect": {"contains": ["on"]}},
        "complaining": {"command": "python3 -c 'while True: print(1)' | head -n 1"},
        "counted": {"command": "echo a | grep b | wc -l", "expect": {"stdout": "0"}},
        "meant": {"command": "false | cat", "expect": {"exit": "nonzero"}},
        "excused": {"command": "{ false || true; } | cat"},
        "condition": {"command": "if false | grep a; then exit 1; fi"},
        "heredoc": {"command": "cat <<END | sort\nb\na\nEND", "expect": {"stdout": "a\nb"}},
        "status": {"step": [{"run": "true | false", "expect": {"exit": 1}}, {"run": "echo $? | grep 1"}]},
        "strict": {"step": [{"run": "set -eu"}, {"run": "echo a | cat"}, {"run": "true"}]},
        "echo": {"command": r"""[ "$(echo 'a\tb' | cat)" = "$(sh -c "echo 'a\tb'")" ]"""},
    }
    found = run_cases(workspace, cases, ignore_warnings="Traceback")
    assert {name: case["message"] for name, case in found.items()} == dict.fromkeys(cases, "")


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


def test_case_that_only_serves_still_needs_its_grade(workspace):
    workspace.write({"server.py": SERVER})
    serve = "python3 server.py {port.web}"
    cases = {
        "silent": {"step": [{"run": serve, "serve": "web"}]},
        "graded": {"step": [{"run": f"echo grade=poor > result; {serve}", "serve": "web"}]},
    }
    found = run_cases(workspace, cases, ports=["web"], result_file="result")
    assert (found["silent"]["reason"], found["graded"]["grade"]) == ("missing_result", "poor")
