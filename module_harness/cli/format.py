"""# Module: cli.format

The `format` command, through which an agent or a script writes a harness.

## Spec
- `command` writes one file's harness from JSON, or with `--strip` removes the harnesses under some paths.

## Agentic Contracts
- `command` checks the whole JSON before it opens the source file.

## Evals
- wrong_json_names_the_field: text for a list, unknown key, no input → exit 2 and the file as it was
"""

from typing import Annotated

import typer

from module_harness.cli.options import Lang, expand_wildcards, open_project, read_json_input
from module_harness.cli.rewrites import Check, Diff, finish
from module_harness.model.errors import HarnessError
from module_harness.model.harness import HarnessUpdate


def command(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE", callback=expand_wildcards, help="A source file; with --strip, files or folders."
        ),
    ],
    lang: Lang = None,
    source: Annotated[
        str | None, typer.Option("--input", metavar="JSON_FILE", help="Read the JSON from here, not stdin.")
    ] = None,
    strip: Annotated[bool, typer.Option("--strip", help="Remove the heading and three sections; keep prose.")] = False,
    check: Check = False,
    diff: Diff = False,
) -> None:
    """Write a file's harness from the JSON that `parse` prints. A key that is left out keeps what the file has.

    \b
    Examples:
      echo '{"contracts": ["Never writes outside the root"]}' | module-harness format src/config.rs
      module-harness format src/config.rs --input harness.json --diff
      module-harness format --strip src
    """
    if not strip and len(paths) > 1:
        raise HarnessError("one harness goes into one file; give one path")
    with open_project(paths) as project:
        if strip:
            rewrites = project.strip(paths, language=lang)
        else:
            update = read_json_input(source or "-", HarnessUpdate, "the JSON that `parse` prints")
            rewrites = [project.format(paths[0], update, language=lang)]
    finish(rewrites, check=check, diff=diff)
