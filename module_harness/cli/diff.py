"""# Module: cli.diff

The `diff` command, for a close look at how a harness differs from its code or its past.

## Spec
- `command` compares one file's harness with its code, and with `--since` harnesses with their earlier selves.

## Agentic Contracts
- `command` reports and never gates. With a file and `--since`, the JSON has the keys of both answers.

## Evals
- diff_reports_symbols_and_tests: file with no harness → its symbols, tests and drift
"""

import os
from typing import Annotated

import typer

from module_harness.analysis.file_drift import drift_of
from module_harness.cli.options import AsJson, open_project
from module_harness.markup.export import to_harness
from module_harness.model.errors import HarnessError
from module_harness.render.json import to_json
from module_harness.render.text import render_comparison, render_drift


def command(
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="A source file; with --since, also a folder.")] = ".",
    since: Annotated[
        str | None, typer.Option(metavar="REV", help="Show the entries that changed since the merge base with REV.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare one file's harness with its code, or harnesses with a revision.

    \b
    Examples:
      module-harness diff src/config.rs
      module-harness diff src/config.rs --json
      module-harness diff --since main
    """
    if since is None and os.path.isdir(file):
        raise HarnessError(f"{file}: is a folder; give a file, or `--since REV`")
    fields: dict[str, object] = {}
    texts = []
    with open_project([file]) as project:
        if not os.path.isdir(file):
            names = project.compare_names(file, follow_names=True)
            drift = drift_of(file, names)
            fields |= vars(drift)
            texts.append(render_drift(drift, to_harness(names.facts.block)))
        if since is not None:
            comparison = project.compare(since, [file])
            fields |= vars(comparison)
            texts.append(render_comparison(comparison))
    print(to_json(fields) if as_json else "\n\n".join(texts))
