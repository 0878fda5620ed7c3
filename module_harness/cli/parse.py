"""# Module: cli.parse

The `parse` command, through which an agent or a script reads a harness.

## Spec
- `command` prints one file's harness as JSON; `-` reads the file from stdin.

## Agentic Contracts
- For a file with no harness, `command` prints empty values and exits 0.

## Evals
- parse_reads_standard_input: `-` with `--lang` → the harness; without → exit 2
"""

import sys

from module_harness.cli.console import warn
from module_harness.cli.options import File, Lang
from module_harness.model.errors import MAX_BYTES, HarnessError
from module_harness.project.facade import Project
from module_harness.render.json import to_json


def command(file: File, lang: Lang = None) -> None:
    """Print one file's harness as JSON. With - as the FILE, read standard input.

    \b
    Examples:
      module-harness parse src/config.rs
      git show HEAD:app.py | module-harness parse - --lang python
    """
    data = None
    if file == "-":
        if not lang:
            raise HarnessError("standard input has no name to tell its language by; give `--lang`")
        # One byte more than is allowed shows that there is too much.
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    harness = Project(file, on_warning=warn).parse(file, data=data, language=lang)
    print(to_json(harness))
