"""# Module: trials.qualify.starter

Writes a first workflow, for `qualify init`.

## Spec
- `write_starter(folder)` writes a small workflow that runs as it is, and lists the files.

## Agentic Contracts
- `write_starter` writes nothing if any of those files exists.

## Evals
- starter_runs_and_says_what_is_missing: `init`, `run`, `score` → incomplete, with the gaps listed
- init_never_overwrites_a_file: `cases.jsonl` is there → exit 2, and no other file
"""

import os
from importlib.resources import files
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.workspace.files import write_atomically

_NAMES = ("workflow.toml", "cases.jsonl", "subject.py")


def write_starter(folder: Path) -> list[Path]:
    paths = [folder / name for name in _NAMES]
    for path in paths:
        if os.path.lexists(path):
            raise HarnessError(f"{path} exists; nothing was written")
    for path in paths:
        template = files(__package__) / "templates" / f"{path.name}.in"
        write_atomically(str(path), template.read_bytes())
    return paths
