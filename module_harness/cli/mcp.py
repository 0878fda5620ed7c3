"""# Module: cli.mcp

The `mcp` command, which a coding agent starts.

## Spec
- `command` serves the project that holds `--root`, on stdin and stdout.

## Agentic Contracts
- `command` refuses a `--root` that is no folder before it loads the MCP library.

## Evals
- root_option_names_the_project: started elsewhere with `--root` → that project; missing folder → exit 2
"""

import os
from typing import Annotated

import typer

from module_harness.cli.extras import require_extra
from module_harness.model.errors import HarnessError
from module_harness.servers.startup import end_on_interrupt


def command(
    root: Annotated[str, typer.Option(metavar="DIR", help="Serve the project that holds this folder.")] = ".",
) -> None:
    """Serve an agent over the Model Context Protocol, on stdin and stdout. Needs the `mcp` extra.

    The tools are context, check, review, inventory, read_block, write_block and confirm. They reach nothing outside
    the project.

    \b
    Examples, as the command in an agent's settings:
      module-harness mcp
      module-harness mcp --root ~/code/app
    """
    if not os.path.isdir(root):
        raise HarnessError(f"{root}: no such folder")
    with require_extra("mcp"):
        from module_harness.servers.mcp import serve

    end_on_interrupt()
    serve(root)
