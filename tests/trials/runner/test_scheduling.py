import socket
import subprocess
import sys
import threading
import time

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.ports import lease_ports


def test_slow_job_does_not_hold_the_rest():
    last_is_done = threading.Event()
    progress = []

    def work(number):
        if number == 5:
            last_is_done.set()
        return number if number else last_is_done.wait(30)

    assert rolling(work, range(6), 2, lambda *state: progress.append(state)) == [True, 1, 2, 3, 4, 5]
    assert progress == [(done, 6) for done in range(7)]


def test_failure_stops_running_jobs(case_folder, running_with):
    word = str(case_folder.path)

    def work(hangs):
        if hangs:
            return case_folder.run(["sh", "-c", "touch up; sleep 100; :", word])
        while case_folder.read("up") is None:
            time.sleep(0.01)
        raise HarnessError("broken")

    with pytest.raises(HarnessError, match="broken"):
        rolling(work, [True, False], 2)
    assert not running_with(word)


def test_leases_never_overlap():
    other = f"from {lease_ports.__module__} import *\nwith lease_ports('xyz', 24001) as p: print(*p.values())"
    with lease_ports("ab", 24000) as first, lease_ports("ab", 24000) as second:
        third = subprocess.run([sys.executable, "-c", other], capture_output=True, check=True).stdout.split()
    assert len({*first.values(), *second.values(), *map(int, third)}) == 7
    assert first["b"] == first["a"] + 1


def test_busy_port_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as server:
        busy = server.getsockname()[1]
        with lease_ports(["db"], busy) as ports:
            assert ports["db"] > busy


def test_no_room_for_a_block_is_an_error():
    with pytest.raises(HarnessError, match="--port-base"), lease_ports("abc", 65534):
        pass
