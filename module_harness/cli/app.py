"""# Module: cli.app

Leads a command line to its command, and turns a mistake into one line.

## Spec
- `run(arguments)` runs one command line and returns its exit status.
- `COMMANDS` gives each command's summary, under its heading in `--help`.

## Agentic Contracts
- `run` imports only the named command's file. It has a function `command`, or a Typer `app` of subcommands.
- In `run` a `HarnessError` or `OSError` becomes one line and status 2. A closed pipe gives status 1 and no line.

## Evals
- help_lists_every_command: `--help` → each name, with `review` and `confirm` among the first
- user_mistake_is_one_line: missing file → exit 2 and no traceback (test: test_user_mistake_is_one_line)
- closed_pipe_is_quiet: reader leaves early → nothing on stderr
- everyday_path_stays_light: `parse`, `check` → no pydantic, rich, Jinja or psutil
"""

import os
import sys
from collections import ChainMap
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from module_harness.cli.console import complain
from module_harness.model.errors import ExitCode, HarnessError

COMMANDS = {
    "Start here": {
        "init": "Write settings, and on request a pre-commit hook or a CI job.",
        "check": "Fail when a harness and its code disagree.",
        "review": "List the entries that a change has put in doubt.",
        "confirm": "Record that entries hold, with the code that is their evidence.",
        "skill": "Install the agent skill that writes and audits harnesses.",
        "context": "Print harnesses for an agent, with doubtful entries marked.",
    },
    "Read": {
        "parse": "Print one file's harness as JSON.",
        "inventory": "List every eval as JSON.",
        "diff": "Compare one file's harness with its code, or with a revision.",
        "coverage": "Show which evals have a test.",
        "verify": "Show which evals passed, from JUnit XML.",
        "report": "Write an HTML report and SVG badges.",
        "score": "Score a value against an eval type.",
        "score-file": "Score values against a file's typed evals.",
    },
    "Write": {
        "scaffold": "Add a skeleton harness from the real symbols and tests.",
        "format": "Write a harness from JSON, or strip harnesses.",
    },
    "Trials (these run your commands, in a sandbox)": {
        "run": "Run a suite of cases in isolation.",
        "manual": "Run a user manual as its reader would.",
        "backtest": "Measure whether harnesses make an agent better here.",
        "qualify": "Compare an agent workflow with an expert.",
    },
    "Integrate": {
        "hook": "Answer a coding agent's hook event.",
        "lsp": "Serve an editor over the Language Server Protocol.",
        "mcp": "Serve an agent over the Model Context Protocol.",
    },
    "Look up": {
        "rule": "Explain a rule, or list them all.",
        "languages": "List the languages and what is read in each.",
        "schema": "Print the JSON Schema of an input or output.",
    },
}
_SUMMARIES = ChainMap(*COMMANDS.values())

_EXAMPLES = """\b
Examples:
  module-harness init
  module-harness scaffold src/config.py
  module-harness check
  module-harness review
  module-harness confirm src/config.py:5

`module-harness COMMAND --help` explains a command.
"""


class _LazyGroup(TyperGroup):
    """The top command, which imports a subcommand only when it is named."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Stand-ins let Typer list, complete and suggest names without importing any command.
        self.commands = {name: TyperCommand(name, help=summary) for name, summary in _SUMMARIES.items()}

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args and args[0] in _SUMMARIES:
            self.commands[args[0]] = _load(args[0])
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, group in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(10), summary) for name, summary in group.items()])


def _load(name: str) -> Any:
    module = import_module(f"module_harness.cli.{name.replace('-', '_')}")
    parent = typer.Typer(add_completion=False, rich_markup_mode=None)
    if hasattr(module, "app"):
        parent.add_typer(module.app, name=name, no_args_is_help=True)
    else:
        parent.command(name, context_settings=getattr(module, "CONTEXT_SETTINGS", None))(module.command)
    return typer.main.get_group(parent).commands[name]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"module-harness {version('module-harness')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", "-V", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Keep each module's harness true to its code and tests.

    A harness is the comment at the top of a module. Its entries say what the module offers (Spec), what a caller may
    rely on (Agentic Contracts) and which scenarios are tested (Evals).
    """


def run(arguments: list[str]) -> int:
    app = typer.Typer(
        cls=_LazyGroup,
        callback=_root,
        epilog=_EXAMPLES,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    try:
        try:
            typer.main.get_command(app).main(arguments, prog_name="module-harness")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except BrokenPipeError:
        # Python flushes stdout again at exit, and would report the same error there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ExitCode.FINDINGS
    except HarnessError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except RuntimeError as error:
        # Before Python 3.13, this is how `Path.resolve` reports a loop of links.
        if not str(error).startswith("Symlink loop"):
            raise
        complain(str(error))
    return ExitCode.CANNOT_RUN
