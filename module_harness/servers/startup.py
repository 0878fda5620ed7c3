"""# Module: servers.startup

Prepares a process to run as a server.

## Spec
- `end_on_interrupt()` lets Ctrl-C end the process at once.

## Agentic Contracts
- `end_on_interrupt` gives up all clean-up. Both servers' libraries read stdin on a thread, so an orderly exit would
  wait for its next line.

## Evals
- interrupt_ends_a_server: Ctrl-C with stdin still open → the process ends
"""

import signal


def end_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
