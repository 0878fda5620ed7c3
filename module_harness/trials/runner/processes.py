"""# Module: trials.runner.processes

Finds, describes and ends the processes that a step started.

## Spec
- `adopting(argv)` wraps a command so that, on Linux, orphans of its descendants become its own children.
- `descendants(pid)` lists the live processes below one, and `describe(process)` gives the command line of one, with the
  ports on which it listens. `listeners(process)` are those ports, as `tcp/80` or `udp/53`.
- `stop(processes, patience)` asks processes to end, and kills those that have not after that many seconds.
- `end_tree(root, contained)` kills a started command and all below it, and waits until they are gone.

## Agentic Contracts
- `end_tree` and `stop` signal by process id or process group, never by name.
- `listeners` reads the process's own network namespace, which psutil does not do. Without `/proc` it finds nothing.

## Evals
- leaked_listeners_are_listed: detached TCP and UDP server → both ports named, and the process gone
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import psutil

# 36 is PR_SET_CHILD_SUBREAPER, which outlasts exec. Python ignores SIGPIPE, and exec would pass that on.
_ADOPT = (
    "import ctypes, os, signal, sys; ctypes.CDLL(None).prctl(36, 1, 0, 0, 0); "
    "signal.signal(signal.SIGPIPE, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])"
)
# The kernel's states for a listening TCP socket and an unconnected UDP one.
_LISTENING = {"tcp": "0A", "tcp6": "0A", "udp": "07", "udp6": "07"}
_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.01


def adopting(argv: list[str]) -> list[str]:
    return [sys.executable, "-I", "-S", "-c", _ADOPT, *argv] if sys.platform == "linux" else argv


def descendants(pid: int) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return list(filter(_is_alive, psutil.Process(pid).children(recursive=True)))
    return []


def describe(process: psutil.Process) -> str:
    try:
        words = " ".join(process.cmdline()).split()
        command = " ".join(words) or process.name()
    except psutil.Error:
        command = f"process {process.pid}"
    ports = listeners(process)
    return f"{command} (listening on {', '.join(ports)})" if ports else command


def end_tree(root: "subprocess.Popen[bytes]", contained: bool) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while root.poll() is None and time.monotonic() < deadline:
        alive = descendants(root.pid)
        if not alive:
            break
        for process in alive:
            with suppress(psutil.Error):
                process.kill()
        # Bubblewrap leaves once the kernel has emptied its namespace.
        with suppress(subprocess.TimeoutExpired):
            root.wait(_PATIENCE_SECONDS if contained else 0.002)
    if root.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(root.pid, signal.SIGKILL)
        root.wait()


def stop(processes: Collection[psutil.Process], patience: float) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.terminate()
    deadline = time.monotonic() + patience
    while any(map(_is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def listeners(process: psutil.Process) -> list[str]:
    proc = Path("/proc", str(process.pid))
    open_files = set()
    with suppress(OSError):
        for descriptor in (proc / "fd").iterdir():
            with suppress(OSError):
                open_files.add(os.readlink(descriptor))
    ports = set()
    for table, listening in _LISTENING.items():
        with suppress(OSError):
            _, *rows = (proc / "net" / table).read_text().splitlines()
            for row in rows:
                _, address, _, state, _, _, _, _, _, inode, *_ = row.split()
                if state == listening and f"socket:[{inode}]" in open_files:
                    port = int(address.rpartition(":")[2], 16)
                    ports.add(f"{table.removesuffix('6')}/{port}")
    return sorted(ports)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
