"""# Module: cli.score

The `score` command, for one measurement that belongs to no file.

## Spec
- `command` scores one value against an eval type.
- `CONTEXT_SETTINGS` lets a negative value through without `--`.

## Agentic Contracts
- `command` opens no project, so it works in any folder.

## Evals
- negative_value_needs_no_dashes: `-7` → a value, not an option
"""

from typing import Annotated

import typer

from module_harness.analysis.scoring import read_value, score
from module_harness.markup.eval_types import read_eval_type
from module_harness.render.json import to_json

CONTEXT_SETTINGS = {"ignore_unknown_options": True}


def command(
    eval_type: Annotated[
        str,
        typer.Option("--type", "-t", metavar="TYPE", help="boolean, continuous, ordinal:MIN..MAX or range:LOW..HIGH."),
    ],
    value: Annotated[str, typer.Argument(metavar="VALUE", help="A number, true or false.")],
    name: Annotated[str, typer.Option("--name", "-n", metavar="NAME", help="The name to print.")] = "eval",
) -> None:
    """Score a value from 0 to 1 against an eval type, and print JSON.

    \b
    Examples:
      module-harness score --type range:3..8 12
      module-harness score -t boolean true -n loads_defaults
    """
    print(to_json(score(read_eval_type(eval_type), read_value(value), name)))
