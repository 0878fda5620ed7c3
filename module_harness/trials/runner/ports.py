"""# Module: trials.runner.ports

Gives each running case ports that no other case or program has.

## Spec
- `lease_ports(names, base)` holds the first free block of consecutive ports from `base`, one for each name.
- `DEFAULT_PORT_BASE` is where the search starts, below the range that Linux by default gives to outgoing connections.

## Agentic Contracts
- `lease_ports` claims each port on its own, so invocations with different bases or block sizes still never overlap. A
  claim ends with its process, however that dies.
- `lease_ports` passes over a TCP or UDP port that cannot be bound on 127.0.0.1. It does not try other addresses.

## Evals
- leases_never_overlap: blocks held here and in another process → no port twice
- busy_port_is_passed_over: a listener on the base port → the next block
"""

import socket
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from module_harness.model.errors import HarnessError

DEFAULT_PORT_BASE = 20000

_LAST_PORT = 65535


@contextmanager
def lease_ports(names: Sequence[str], base: int = DEFAULT_PORT_BASE) -> Iterator[dict[str, int]]:
    last_start = _LAST_PORT + 1 - len(names)
    for first in range(base, last_start + 1, len(names) or 1):
        block = range(first, first + len(names))
        with ExitStack() as leases:
            try:
                for port in block:
                    leases.enter_context(_claim(port))
                    _check_unused(port)
            except OSError:
                continue
            yield dict(zip(names, block, strict=True))
            return
    raise HarnessError(f"no {len(names)} free ports in a row from {base}: lower --port-base")


@contextmanager
def _claim(port: int) -> Iterator[None]:
    name = f"module-harness-port-{port}"
    if sys.platform == "linux":
        # An abstract socket is seen by every user who shares these ports, and leaves no file.
        with socket.socket(socket.AF_UNIX) as claim:
            claim.bind(f"\0{name}")
            yield
    else:
        from filelock import FileLock

        with FileLock(f"{tempfile.gettempdir()}/{name}.lock", blocking=False):
            yield


def _check_unused(port: int) -> None:
    for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
        with socket.socket(socket.AF_INET, kind) as trial:
            trial.bind(("127.0.0.1", port))
