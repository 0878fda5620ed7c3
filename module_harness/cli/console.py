"""# Module: cli.console

Tells the user of warnings and progress without disturbing the output that a script reads.

## Spec
- `warn(message)` and `complain(message)` print one `warning:` or `error:` line on stderr.
- `wants_colour()` is true when stdout is a terminal and `NO_COLOR` is not set.
- `progress(label)` gives a callback `(done, total)` that draws a bar on a terminal and nothing elsewhere.

## Agentic Contracts
- `progress` imports rich only when it first draws, and leaves stdout alone.

## Evals
- progress_bar_shows_only_on_a_terminal: piped stderr → empty; a terminal → the label
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from module_harness.render.printable import printable

if TYPE_CHECKING:
    from rich.progress import Progress


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def complain(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    bar: Progress | None = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if not sys.stderr.isatty():
            return
        if bar is None:
            bar = stack.enter_context(_new_bar(label))
        bar.update(bar.task_ids[0], completed=done, total=total)

    with ExitStack() as stack:
        yield advance


def _new_bar(label: str) -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(label)
    return bar
