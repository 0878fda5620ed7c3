"""# Module: cli.scaffold

The `scaffold` command, which starts a harness from the real code.

## Spec
- `command` adds a skeleton harness, or the missing entries, to each module under the paths.

## Agentic Contracts
- `command` must be given paths: it never rewrites a whole project by default.

## Evals
- scaffold_names_evals_after_tests: paired test file → evals that are covered at once
"""

from typing import Annotated

import typer

from module_harness.cli.options import expand_wildcards, open_project
from module_harness.cli.rewrites import Check, Diff, finish


def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", callback=expand_wildcards, help="Files or folders.")],
    check: Check = False,
    diff: Diff = False,
) -> None:
    """Add a skeleton harness, or the entries that one lacks, from the real symbols and tests.

    Each new Spec entry says TODO, and `check` fails until it is filled in.

    \b
    Examples:
      module-harness scaffold src/config.py
      module-harness scaffold src --diff
    """
    with open_project(paths) as project:
        rewrites = project.scaffold(paths)
    finish(rewrites, check=check, diff=diff)
