import socket
import subprocess
import sys

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.ports import lease_ports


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
