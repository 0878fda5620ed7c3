"""# Module: cli.score_file

The `score-file` command, for measurements of one module's typed evals.

## Spec
- `command` scores a JSON object of values against a file's typed evals.

## Agentic Contracts
- `command` prints the scores in the file's order, not the object's.

## Evals
- score_file_follows_the_files_order: values in another order → the file's
"""

from typing import Annotated

import typer

from module_harness.cli.console import warn
from module_harness.cli.options import File
from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project
from module_harness.render.json import to_json
from module_harness.validation import parse_json


def command(
    file: File,
    values: Annotated[str, typer.Argument(metavar="VALUES_JSON", help="A JSON object of values, by eval name.")],
) -> None:
    """Score values against a file's typed evals.

    \b
    Example:
      module-harness score-file src/config.rs '{"key_count": 5, "loads": true}'
    """
    given = parse_json(values, "VALUES_JSON")
    if not isinstance(given, dict):
        raise HarnessError('VALUES_JSON must be an object, such as {"key_count": 5}')
    scores = Project(file, on_warning=warn).score_file(file, given)
    print(to_json(scores))
