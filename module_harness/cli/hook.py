"""# Module: cli.hook

The help page of the `hook` command, which otherwise goes round Typer.

## Spec
- `command` gives the hook its `--help`.

## Agentic Contracts
- `command` answers no real event, since `__main__.main` sends it only a `hook` that has `-h` or `--help`.

## Evals
- hook_has_a_help_page: `hook --help` → how to set it up
"""

from typing import Annotated

import typer

from module_harness.hook.events import AGENTS, main


def command(
    agent: Annotated[str, typer.Option(metavar="NAME", help=f"Whose event it is: {', '.join(AGENTS)}.")] = "claude",
) -> None:
    """Answer a coding agent's hook event, read as JSON from stdin.

    After an edit it says what that edit has put in doubt. At the end of a turn it checks all that the agent changed.
    It is silent when all is well, and always exits 0.

    \b
    Set it up for Claude Code, or for another agent, with:
      module-harness skill install --hook
      module-harness skill install --hook --agent codex
    """
    main(["--agent", agent])
