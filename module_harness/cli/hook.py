"""# Module: cli.hook

## Spec
- `command` gives the hook its `--help`; a bare `hook` goes round Typer.

## Agentic Contracts
- The status is 0 for any event.

## Evals
- hook_has_a_help_page: `hook --help` → how to set it up
"""

from module_harness.hook.events import main


def command() -> None:
    """Answer a coding agent's hook event, read as JSON from stdin.

    After an edit (PostToolUse) it says what is now untrue in that file. At Stop it checks all that changed
    since HEAD. It is silent when all is well, and always exits 0.

    \b
    Set it up for Claude Code with:
      module-harness skill install --hook
    """
    main()
