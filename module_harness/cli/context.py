"""# Module: cli.context

## Spec
- `command` prints the blocks under the paths as compact Markdown for an agent.

## Agentic Contracts
- Drift is marked in the text and never changes the status.

## Evals
- context_of_a_bare_file_lists_symbols: named file with no block → says so, with its public symbols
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
        typer.Option(metavar="TOKENS", min=1, help="Stay within about this many tokens, contracts first."),
    ] = None,
) -> None:
    """Print blocks for an agent, with doubtful entries marked, and the claims elsewhere that rest on these files.

    \b
    Examples:
      module-harness context src/config.py
      module-harness context src --budget 2000
    """
    with open_project(paths) as project:
        modules = project.context(paths or ["."])
    if not modules:
        warn("no module under these paths has a block")
    print(render_context(modules, budget), end="")
