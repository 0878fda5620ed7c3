"""# Module: trials.suite.servers

Runs a server for the later steps of a case.

## Spec
- `Server(shell, case_folder, command)` starts a command in the background. `Server.wait_for(port, deadline)` says why
  it did not come to listen there, or gives None. `Server.stop()` ends it, and gives what it printed as an observation.

## Agentic Contracts
- `Server.stop` ends every process that appeared before the port listened, even a detached one, and all that are then
  below those. One that detaches later is left, like the other processes of the case.

## Evals
- server_runs_for_the_rest_of_its_case: slow, detaching and stubborn servers → reached at once, and none is left
- server_that_one_look_misses_is_waited_for: one listing of processes comes back empty → the case passes
- server_that_never_listens_fails: it exits, or hangs → `launch_error` or `timeout`, with its output
"""

import socket
import time
from contextlib import suppress
from shlex import join, quote

import psutil

from module_harness.trials.expect.expectations import Failure
from module_harness.trials.runner import processes
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.jobs import raise_if_stopped
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Command, Observation, Reason

_POLL_SECONDS = 0.02
_SECONDS_TO_STOP = 3
# Processes are listed first and read after, so one look misses a server that forks and exits in between.
_EMPTY_LOOKS_TO_GIVE_UP = 3


class Server:
    """A command that runs in the background until its case ends."""

    def __init__(self, shell: Shell, case_folder: CaseFolder, command: Command) -> None:
        self._shell = shell
        self._case_folder = case_folder
        self._text = command if isinstance(command, str) else join(command)
        self._log = case_folder.scratch / f"server-{time.monotonic_ns()}.log"
        self._started = time.time()
        self._others = set(shell.processes())
        self._own: set[psutil.Process] = set()
        start = f"(\\eval {quote(self._text)}) >{quote(case_folder.inside(self._log))} 2>&1 &"
        # A later `wait` must not wait for it. A shell that has no `disown` leaves it to be adopted, as on Linux it is.
        shell.aside(f"if \\command -v disown >/dev/null; then {start} \\disown; else ( {start} ); fi")

    def wait_for(self, port: int, deadline: float) -> Failure | None:
        empty_looks = 0
        while True:
            raise_if_stopped()
            self._own = set(self._shell.processes()) - self._others
            if self._is_listening(port):
                return None
            empty_looks = 0 if self._own else empty_looks + 1
            if empty_looks == _EMPTY_LOOKS_TO_GIVE_UP:
                return Failure(Reason.LAUNCH_ERROR, f"the server ended before it listened on port {port}")
            if time.monotonic() > deadline:
                return Failure(Reason.TIMEOUT, f"the server did not come to listen on port {port}")
            time.sleep(_POLL_SECONDS)

    def stop(self) -> Observation:
        own = set(self._own)
        for process in self._own:
            if process.is_running():
                own.update(processes.descendants(process.pid))
        processes.stop(own, _SECONDS_TO_STOP)
        printed = self._case_folder.read(self._log) or b""
        command = self._case_folder.sandbox.secrets.redact(self._text)
        return Observation(command, None, printed, b"", self._started, time.time() - self._started)

    def _is_listening(self, port: int) -> bool:
        for process in self._own:
            if {f"tcp/{port}", f"udp/{port}"}.intersection(processes.listeners(process)):
                return True
        if self._case_folder.sandbox.container:
            return False
        # Uncontained, there may be no /proc, or the listener may be a container that the command only asked for.
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return True
        return False
