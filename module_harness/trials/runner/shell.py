"""# Module: trials.runner.shell

Keeps one shell alive for the steps of a case, and observes each of them.

## Spec
- `Shell.run(command)` runs a step in one live `Shell` and observes it, and `Shell.aside` does so without changing `$?`.
  `alive` says whether another can follow.
- `Shell.finish(grace)` lets the shell exit, and describes up to 20 processes that outlived it by that many seconds.
  `Shell.processes()` are the shell and all that it has started, and `Shell.close` ends them.
- `Launch` says how to start a shell: the containing command, the folder, the environment and the options.

## Agentic Contracts
- `Shell.run` sends commands and hears their statuses on a socket that a step's programs do not inherit. So no output
  can pose as the end of a step, and a background job that holds the output open delays nothing.
- Between calls of `Shell.run`, `cd`, variables, aliases and `$?` carry over, and a syntax error costs one step. With
  `Launch.as_script` the text is read as a script: messages give its line numbers, `$?` does not carry over, and a
  syntax error can end the shell.
- `Shell.run` ends the shell and every process when a step passes its limit of time or of processes. Starting the
  sandbox does not count against that time.

## Evals
- state_carries_between_steps: `cd`, `export`, a failure → the next step sees each
- background_job_does_not_hold_a_step: `sleep 100 &` → the step ends, and the job is a leak
- hung_step_times_out: `sleep 100` → `timeout`, with its earlier output
- forking_step_is_stopped: more processes than the limit → `process_limit`
"""

import os
import selectors
import shlex
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from module_harness.trials.runner import processes
from module_harness.trials.runner.grants import Secrets
from module_harness.trials.runner.jobs import raise_if_stopped
from module_harness.trials.runner.steps import Capture, Command, Limits, Observation, Reason, last_line

# It outlives the shell, so that what the shell leaves running can still be listed. The trap is for `kill 0`,
# and the limit, of 8 GiB in blocks, keeps `yes > file` from filling the disk.
_HOLDER = (
    "trap : HUP INT TERM; ulimit -f 16777216 2>/dev/null; "
    'echo ready 0 >&0; "$@"; echo ended $? >&0; while read -r _; do :; done'
)
_REPORT = "{ \\command echo step $? >&0; } 2>/dev/null\n"
_TICK_SECONDS = 0.05
_START_SECONDS = 60
_EXIT_SECONDS = 5
_SEND_SECONDS = 60
_LARGEST_PIPE = 1 << 20
_MOST_LEAKS_LISTED = 20


@dataclass(frozen=True)
class Launch:
    """How to start a shell."""

    container: list[str]
    program: str
    folder: Path
    cwd: Path
    env: dict[str, str]
    merge_output: bool
    as_script: bool


class _StoppedError(Exception):
    """The runner ends a step."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Shell:
    """One live shell."""

    def __init__(self, launch: Launch, limits: Limits, secrets: Secrets) -> None:
        self.alive = True
        # Without a sandbox, only the caller's care keeps a write inside the case's folder.
        self.bounds = Path("/") if launch.container else launch.folder
        self.limits = limits
        self._launch = launch
        self._secrets = secrets
        self._status = 0
        self._ready = False
        self._heard = b""
        self._processes_before = len(psutil.pids())
        argv = ["/bin/sh", "-c", _HOLDER, "sh", launch.program]
        if os.path.basename(launch.program) == "bash":
            # Bash reads start-up files when its input is a socket.
            argv += ["--norc", "-O", "expand_aliases"]
        self._control, theirs = socket.socketpair()
        # Cram gives its commands an empty pipe as stdin, where other steps get /dev/null.
        self._empty_pipe, write_end = os.pipe()
        os.close(write_end)
        with theirs, open(self._empty_pipe):
            self._process = subprocess.Popen(
                [*launch.container, *argv] if launch.container else processes.adopting(argv),
                stdin=theirs.fileno(),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if launch.merge_output else subprocess.PIPE,
                cwd=launch.cwd,
                env=launch.env,
                start_new_session=True,
                pass_fds=[self._empty_pipe] if launch.as_script else [],
            )
        self._pipes = [pipe for pipe in (self._process.stdout, self._process.stderr) if pipe]
        self._selector = selectors.PollSelector()
        self._selector.register(self._control, selectors.EVENT_READ)
        for stream, pipe in enumerate(self._pipes):
            self._selector.register(pipe, selectors.EVENT_READ, stream)
        self._send("\n" if launch.as_script else "trap : TERM\n")

    def run(self, command: Command, seconds: float | None = None) -> Observation:
        if isinstance(command, str):
            text = command
            self._send(self._wrap(text))
        else:
            text = shlex.join(command)
            self._send(self._wrap(f"(exec {text})"))
        return self._observe(text, self.limits.seconds if seconds is None else seconds)

    def aside(self, command: str) -> Observation:
        status = self._status
        observation = self.run(command)
        self._status = status
        return observation

    def finish(self, grace: float = 1) -> tuple[str, ...]:
        if self.alive:
            self._send("\\exit\n")
            self._observe("exit", _EXIT_SECONDS)
        # A server that was just told to stop needs a moment.
        deadline = time.monotonic() + grace
        left = self.processes()
        while left and time.monotonic() < deadline:
            raise_if_stopped()
            time.sleep(_TICK_SECONDS / 2)
            left = self.processes()
        if self._launch.container and not (left or self.alive):
            # Told that no more will come, the holder leaves, and nothing needs to be hunted down.
            self._control.close()
            self._process.wait()
        leaks = tuple(map(processes.describe, left[:_MOST_LEAKS_LISTED]))
        return self._secrets.redact(leaks)

    def processes(self) -> list[psutil.Process]:
        if self._process.poll() is not None:
            return []
        alive = processes.descendants(self._process.pid)
        # Under bubblewrap the first descendant is the holder.
        return alive[1:] if self._launch.container else alive

    def close(self) -> None:
        self.alive = False
        processes.end_tree(self._process, contained=bool(self._launch.container))
        self._selector.close()
        self._control.close()
        for pipe in self._pipes:
            pipe.close()

    def _wrap(self, text: str) -> str:
        if self._launch.as_script:
            return f"{{ {{ :; }} 2>/dev/null; {text}\n}} </dev/fd/{self._empty_pipe}; {_REPORT}"
        restore_status = f"{{ (exit {self._status}) && :; }} 2>/dev/null; " if self._status else ""
        # After an unclosed quote, bash needs a blank line before it knows `{` again.
        return f"\n{restore_status}\\command eval {shlex.quote(text)} </dev/null; {_REPORT}"

    def _send(self, text: str) -> None:
        # A shell that has gone is noticed when its answer is awaited.
        self._control.settimeout(_SEND_SECONDS)
        with suppress(OSError):
            self._control.sendall(text.encode(errors="surrogateescape"))

    def _observe(self, text: str, seconds: float) -> Observation:
        started = time.time()
        clock = time.monotonic()
        streams = [Capture(self.limits.output_bytes, self._secrets, self.limits.watched) for _ in range(2)]
        status = None
        reason = None
        message = ""
        try:
            status = self._await_status(streams, seconds)
            self._status = status
            self._pump(streams, 0)
        except _StoppedError as stop:
            self._pump(streams, 0)
            self.close()
            reason = stop.reason
            message = str(stop)
        stdout, stderr = (stream.content() for stream in streams)
        if reason == Reason.SANDBOX_ERROR:
            message = last_line(stderr or stdout) or message
        sighted: list[str] = []
        for stream in streams:
            if stream.truncated:
                sighted += sorted(stream.sighted)
        return Observation(
            command=self._secrets.redact(text),
            status=status,
            stdout=stdout,
            stderr=stderr,
            started=started,
            seconds=time.monotonic() - clock,
            truncated=any(stream.truncated for stream in streams),
            reason=reason,
            message=message,
            sighted=tuple(sighted),
        )

    def _await_status(self, streams: list[Capture], seconds: float) -> int:
        next_check = time.monotonic() + _TICK_SECONDS
        deadline = time.monotonic() + (seconds if self._ready else _START_SECONDS)
        while True:
            raise_if_stopped()
            while b"\n" in self._heard:
                line, _, self._heard = self._heard.partition(b"\n")
                event, _, status = line.partition(b" ")
                if event in (b"step", b"ended") and status.isdigit():
                    self.alive = event == b"step"
                    return int(status)
                if not self._ready:
                    self._ready = True
                    deadline = time.monotonic() + seconds
            now = time.monotonic()
            is_gone = self._control not in self._selector.get_map()
            if not self._ready and (is_gone or now >= deadline):
                raise _StoppedError(Reason.SANDBOX_ERROR, "the sandbox did not start")
            if is_gone:
                raise _StoppedError(Reason.LAUNCH_ERROR, "the shell was killed")
            if now >= deadline:
                raise _StoppedError(Reason.TIMEOUT, f"still running after {seconds:g} s")
            if now >= next_check:
                next_check = now + _TICK_SECONDS
                self._check_process_count()
            self._pump(streams, _TICK_SECONDS)

    def _pump(self, streams: list[Capture], wait: float) -> None:
        for key, _ in self._selector.select(wait):
            try:
                chunk = os.read(key.fd, _LARGEST_PIPE)
            except ConnectionResetError:
                chunk = b""
            if not chunk:
                self._selector.unregister(key.fileobj)
            elif key.data is None:
                self._heard += chunk
            else:
                streams[key.data].add(chunk)

    def _check_process_count(self) -> None:
        most = self.limits.processes
        # Counting the machine's processes is far cheaper than finding ours.
        if len(psutil.pids()) - self._processes_before > most and len(self.processes()) > most:
            raise _StoppedError(Reason.PROCESS_LIMIT, f"more than {most} processes at once")
