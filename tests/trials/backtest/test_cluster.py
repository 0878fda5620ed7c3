import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack

import psutil
import pytest

pytest.importorskip("distributed")

TIMINGS = ("seconds", "run")


def without_timings(value):
    if isinstance(value, dict):
        return {key: without_timings(item) for key, item in value.items() if key not in TIMINGS}
    return [without_timings(item) for item in value] if isinstance(value, list) else value


def eventually(find):
    deadline = time.monotonic() + 120
    while True:
        found = find()
        if found:
            return found
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def cluster(lab, tmp_path):
    """A scheduler and two workers on loopback. Only the workers have the key, and they cannot see the project."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with ExitStack() as stack:

        def start(*command):
            env = {**os.environ, "KEY": "only-on-workers", "TMPDIR": str(scratch)}
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, env=env, **quiet))
            stack.callback(process.kill)
            return process

        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        file = tmp_path / "scheduler.json"
        start("dask", "scheduler", "--port", "0", "--scheduler-file", file, *local)
        hidden = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", lab.root]
        options = ["--scheduler-file", file, "--nthreads", "1", "--no-nanny", *local]
        workers = [start(*hidden, "dask", "worker", *options) for _ in range(2)]
        address = json.loads(eventually(lambda: file.exists() and file.read_text()))["address"]
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


def test_cluster_matches_local_despite_a_kill(lab, cluster, tmp_path):
    address, workers = cluster
    lab.add_tasks(2)
    gate = tmp_path / "gate"
    gate.mkdir()
    wait = f"until [ -e {gate}/open ]; do sleep 0.05; done"
    lab.configure(f'test -n "$KEY" || exit 1\necho $KEY; {wait}\n{lab.solve_with_the_block}', repeats=2)
    grants = ["--pass-env", "KEY", "--mount", str(gate)]
    command = ["module-harness", "backtest", "run", "--json", *grants, "--scheduler", address]

    def is_in_a_trial(worker):
        try:
            return any(child.name() == "sleep" for child in psutil.Process(worker.pid).children(recursive=True))
        except psutil.NoSuchProcess:
            return False

    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        try:
            busy = eventually(lambda: [worker for worker in workers if is_in_a_trial(worker)] or run.poll() is not None)
            assert run.poll() is None
            busy[0].kill()
        finally:
            (gate / "open").touch()
        remote = json.loads(run.communicate(timeout=120)[0])
    assert run.returncode == 0
    assert len(lab.results()) == len({result["id"] for result in lab.results()}) == 8
    assert lab.printed("none") == "[redacted KEY]\n"
    assert lab.resolved(remote) == {"none": 0, "current": 4}
    assert without_timings(remote) == without_timings(lab.run(*grants, env={"KEY": "the-local-one"}))


def test_interrupt_stops_agents_on_workers(lab, cluster, running_with):
    address, workers = cluster
    word = uuid.uuid4().hex
    lab.add_tasks(1)
    lab.configure(agent=["sh", "-c", "sleep 600; :", word])
    with subprocess.Popen(["module-harness", "backtest", "run", "--scheduler", address]) as run:
        eventually(lambda: running_with(word) or run.poll() is not None)
        run.send_signal(signal.SIGINT)
    assert run.returncode == 130
    eventually(lambda: not running_with(word))
    assert [worker.poll() for worker in workers] == [None, None]


def test_absent_scheduler_is_one_line(lab):
    lab.configure()
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        env = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.2s"}
        (line,) = lab.workspace.run("backtest", "run", "--scheduler", address, env=env, status=2).stderr.splitlines()
    assert address in line


def test_missing_dask_is_one_line(lab, monkeypatch):
    lab.configure()
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[distributed]"' in lab.refusal("--scheduler", "unused")
