"""# Module: syntax.rehearsal

Tries a risky parse in a copy of this process, since a crash in a grammar's native code cannot be caught.

## Spec
- `survives(action)` is true if a forked copy of this process lives through the action. Where there is no fork, as on
  Windows, it is false.

## Agentic Contracts
- `survives` counts an exception as survival, since the caller can catch that. The copy prints nothing to stderr.

## Evals
- only_a_crash_is_not_survived: an abort, an exception, a return → false, true, true, and nothing on stderr
"""

import os
import warnings
from collections.abc import Callable

_STDERR = 2


def survives(action: Callable[[], object]) -> bool:
    if not hasattr(os, "fork"):
        return False
    # Python warns of a fork beside threads, but the copy needs none of their locks.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        copy = os.fork()
    if copy == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), _STDERR)
            action()
        finally:
            os._exit(0)
    _, status = os.waitpid(copy, 0)
    return status == 0
