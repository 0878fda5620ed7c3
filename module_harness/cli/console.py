"""# Module: cli.console

## Spec
- `warn(message)` and `complain(message)` print one `warning:` or `error:` line on stderr.
- `wants_colour()` is true when stdout is a terminal and `NO_COLOR` is not set.
- `progress(label)` gives a callback `(done, total)` that draws a bar on a terminal and nothing elsewhere.

## Agentic Contracts
- Nothing here writes to stdout, and rich is imported only when a bar is drawn.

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
    from rich.progress import Progress, TaskID


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def complain(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    bars: list[tuple[Progress, TaskID]] = []

    def advance(done: int, total: int) -> None:
        if not sys.stderr.isatty():
            return
        if not bars:
            import rich.console
            import rich.progress

            bar = stack.enter_context(
                rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False)
            )
            bars.append((bar, bar.add_task(label)))
        bar, task = bars[0]
        bar.update(task, completed=done, total=total)

    with ExitStack() as stack:
        yield advance
