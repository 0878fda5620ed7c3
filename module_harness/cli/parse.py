"""# Module: cli.parse

## Spec
- `command` prints one file's block as JSON; `-` reads the file from stdin.

## Agentic Contracts
- A file with no block gives empty values and exit 0, as in the Rust tool.

## Evals
- parse_reads_standard_input: `-` with `--lang` → the block; without → exit 2
"""

import sys

from module_harness.cli.console import warn
from module_harness.cli.options import File, Lang
from module_harness.model.errors import MAX_BYTES, HarnessError
from module_harness.project.facade import Project
from module_harness.render.json import to_json


def command(file: File, lang: Lang = None) -> None:
    """Print one file's block as JSON.

    \b
    Examples:
      module-harness parse src/config.rs
      git show HEAD:app.py | module-harness parse - --lang python
    """
    if file == "-" and not lang:
        raise HarnessError("standard input has no name to tell its language by; give `--lang`")
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else None
    print(to_json(Project(file, on_warning=warn).parse(file, data=data, language=lang)))
