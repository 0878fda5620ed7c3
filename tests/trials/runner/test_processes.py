import shlex
import sys
import uuid

from module_harness.trials.runner.ports import lease_ports

SERVER = """
import socket, sys, time
tcp, udp = socket.create_server(("127.0.0.1", int(sys.argv[1]))), socket.socket(type=socket.SOCK_DGRAM)
udp.bind(("127.0.0.1", int(sys.argv[2])))
open("up", "w")
time.sleep(100)
"""


def test_leaked_listeners_are_listed(case_folder, running_with):
    word = uuid.uuid4().hex
    with lease_ports(["tcp", "udp"]) as ports:
        server = shlex.join([sys.executable, "-c", SERVER, *map(str, ports.values()), word])
        outcome = case_folder.run(f"(setsid {server} &); until [ -e up ]; do sleep 0.01; done")
    assert outcome.reason == "teardown_error"
    assert f"listening on tcp/{ports['tcp']}, udp/{ports['udp']}" in outcome.message
    assert not running_with(word)
