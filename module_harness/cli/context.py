"""# Module: cli.context

The `context` command, which briefs an agent on modules before it edits them.

## Spec
- `command` prints the harnesses under the paths as compact Markdown for an agent.

## Agentic Contracts
- `command` exits 0 whatever has drifted, and also when it finds no harness, of which it warns.

## Evals
- context_of_a_bare_file_lists_symbols: named file with no harness → says so, with its public symbols
"""

from typing import Annotated

import typer

from module_harness.cli.console import warn
from module_harness.cli.options import Paths, open_project
from module_harness.render.context import render_context


def command(
    paths: Paths = None,
    budget: Annotated[
        int | None,
        typer.Option(metavar="TOKENS", min=1, help="Stay within about this many tokens, keeping contracts first."),
    ] = None,
) -> None:
    """Print harnesses for an agent, with doubtful entries marked, and the entries elsewhere that rest on these files.

    \b
    Examples:
      module-harness context src/config.py
      module-harness context src --budget 2000
    """
    with open_project(paths) as project:
        modules = project.context(paths or ["."])
    if not modules:
        warn("no module under these paths has a harness")
    print(render_context(modules, budget), end="")
