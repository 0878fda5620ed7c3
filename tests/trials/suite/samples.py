"""Suites and programs for the tests of `run`."""

import json
import shlex

import tomli_w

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

HEADER = """
stem = "stem"
command = ["sh", "launch.sh", "{case}", "{port.db}"]
ports = ["db", "web"]
result_file = "results.txt"
"""


def run_cases(workspace, cases, *options, **settings):
    tables = [{"id": name, **case} for name, case in cases.items()]
    workspace.write({"suite.toml": tomli_w.dumps({**settings, "case": tables})})
    return {case["id"]: case for case in workspace.json("run", "suite.toml", "--json", *options, status=None)["cases"]}


def write_suite(workspace, launch, *cases, settings=""):
    tables = "".join(f"[[case]]\nid = {json.dumps(case)}\n" if " " not in case else case for case in cases)
    workspace.write({"suite.toml": f"{HEADER}{settings}\n{tables}", "stem/launch.sh": launch})


def rows(done):
    parsed = [dict(column.split("=", 1) for column in shlex.split(line)) for line in done.stdout.splitlines()]
    assert len({row["case"] for row in parsed}) == len(parsed)
    return {row["case"]: row for row in parsed}


def run_folders(workspace):
    return sorted(path for path in (workspace.root / ".module-harness/runs").iterdir() if path.is_dir())
