"""# Module: cli.lsp

The `lsp` command, which an editor starts.

## Spec
- `command` serves an editor on stdin and stdout, and exits with the status that the server gives.

## Agentic Contracts
- `--stdio` is accepted and does nothing, since VS Code's client adds it.

## Evals
- missing_extra_is_one_line: no pygls, or no MCP SDK → how to install it (test: test_missing_extra_is_one_line)
"""

from typing import Annotated

import typer

from module_harness.cli.extras import require_extra
from module_harness.servers.startup import end_on_interrupt


def command(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False) -> None:
    """Serve an editor over the Language Server Protocol, on stdin and stdout. Needs the `lsp` extra.

    Gives findings as you type, a symbol's entries on hover, go to definition from an eval or an entry, and a
    quick fix for a missing entry.

    \b
    Example, as the command in an editor's settings:
      module-harness lsp
    """
    with require_extra("lsp"):
        from module_harness.servers.lsp import serve

    end_on_interrupt()
    raise typer.Exit(serve())
