"""# Module: trials.manual.documents

## Spec
- `find_documents(paths)` gives each named file, and the manuals in each named folder.
- `read_document(path, allow_network)` reads one by its suffix; `parse_document` does so for a text.

## Agentic Contracts
- A `Document` keeps the file's exact text, so that an update changes nothing else.

## Evals
- unreadable_manual_is_one_line: missing, binary or UTF-16 file → exit 2 and the cause
"""

import os
from collections.abc import Sequence
from pathlib import Path

from module_harness.markup.manuals.pages import MANUAL_SUFFIXES
from module_harness.model.errors import HarnessError
from module_harness.trials.manual.cram import read_cram
from module_harness.trials.manual.model import Document
from module_harness.trials.manual.prose import read_prose
from module_harness.trials.runner.project_copy import list_files
from module_harness.trials.runner.versioned import require_utf8

_LARGEST_MEGABYTES = 5


def find_documents(paths: Sequence[Path]) -> list[str]:
    found: list[str] = []
    for path in paths:
        inside = [path]
        if path.is_dir():
            inside = [path / name for name in list_files(path) if name.endswith(MANUAL_SUFFIXES)]
        if not inside:
            raise HarnessError(f"{path} has no {', '.join(MANUAL_SUFFIXES)} file")
        found += map(os.path.normpath, inside)
    return list(dict.fromkeys(found))


def read_document(path: str, allow_network: bool) -> Document:
    with open(path, "rb") as file:
        content = file.read((_LARGEST_MEGABYTES << 20) + 1)
    if len(content) > _LARGEST_MEGABYTES << 20:
        raise HarnessError(f"{path}: over {_LARGEST_MEGABYTES} MB, which is too large for a manual")
    with require_utf8(path):
        text = content.decode(errors="surrogateescape" if path.endswith(".t") else "strict")
    if "\0" in text and not path.endswith(".t"):
        raise HarnessError(f"{path}: has NUL bytes; save it as UTF-8 text")
    return parse_document(path, text, allow_network)


def parse_document(path: str, text: str, allow_network: bool) -> Document:
    return read_cram(path, text) if path.endswith(".t") else read_prose(path, text, allow_network)
