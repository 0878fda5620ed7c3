"""# Module: cli.rewrites

Ends `scaffold` and `format` in the same way.

## Spec
- `finish(rewrites, check, diff)` saves planned rewrites, or only reports them, and sets the status.

## Agentic Contracts
- In `finish` one file's failure is one line, the others are still written, and the status is 2.
- With `--check` or `--diff` nothing is written, and unless a file failed the status is 1 if anything would be.

## Evals
- one_bad_file_does_not_stop_the_rest: binary file among modules → the others scaffolded, exit 2
"""

import os
import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from module_harness.cli.console import complain
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.project.editing import Rewrite

Check = Annotated[bool, typer.Option("--check", help="Write nothing; exit 1 if a file would change.")]
Diff = Annotated[bool, typer.Option("--diff", help="Like --check, and print the change as a patch.")]


def finish(rewrites: Iterable[Rewrite], *, check: bool, diff: bool) -> None:
    has_changes = False
    has_errors = False
    for rewrite in rewrites:
        try:
            if rewrite.error:
                raise HarnessError(rewrite.error)
            if rewrite.changed:
                has_changes = True
                _carry_out(rewrite, check=check, diff=diff)
        except HarnessError as error:
            complain(str(error))
            has_errors = True
    if has_errors:
        raise typer.Exit(ExitCode.CANNOT_RUN)
    if has_changes and (check or diff):
        raise typer.Exit(ExitCode.FINDINGS)
    raise typer.Exit(ExitCode.OK)


def _carry_out(rewrite: Rewrite, *, check: bool, diff: bool) -> None:
    path = os.path.normpath(rewrite.path)
    if diff:
        sys.stdout.buffer.write(rewrite.diff())
    elif check:
        print(f"Would write {path}")
    else:
        rewrite.save()
        print(f"Wrote {path}")
