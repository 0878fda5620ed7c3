"""# Module: install.json_file

Edits a user's JSON settings without losing anything that they hold.

## Spec
- `JsonFile(path)` reads a file, which may be missing or empty, into `document`. `JsonFile.save()` writes that back.

## Agentic Contracts
- `JsonFile.save` keeps the order of keys, the unit of indent, the line ends and a byte order mark.
- What could not be written back is a `HarnessError`: comments, a repeated key, or a number that would be rounded.
- A file that was there, and has changed since it was read, is not overwritten.

## Evals
- hook_joins_existing_settings: other hooks, tabs and CRLF → all kept; a second run → no change
- unreadable_settings_are_left_alone: comments, a repeated key, a long number, or a list for `hooks` → exit 2
"""

import json
import re
from codecs import BOM_UTF8
from decimal import Decimal
from pathlib import Path
from typing import Any

from module_harness.model.errors import HarnessError
from module_harness.workspace.files import write_atomically


class JsonFile:
    """One file of settings, as it was read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.existed = path.exists()
        self._data = path.read_bytes() if self.existed else b""
        try:
            text = self._data.decode("utf-8-sig").strip() or "{}"
            self.document: Any = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_exact_float)
        except (ValueError, RecursionError) as error:
            raise HarnessError(f"{path}: cannot be rewritten as plain JSON: {error}") from None

    def save(self) -> None:
        indented = re.search(rb'^[ \t]+(?=")', self._data, re.MULTILINE)
        indent = indented[0].decode() if indented else "  "
        text = json.dumps(self.document, indent=indent, ensure_ascii=False) + "\n"
        data = text.encode(errors="backslashreplace")
        if b"\r\n" in self._data:
            data = data.replace(b"\n", b"\r\n")
        if self._data.startswith(BOM_UTF8):
            data = BOM_UTF8 + data
        write_atomically(str(self.path), data, expected=self._data if self.existed else None)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key `{key}` is repeated, and one would be lost")
        found[key] = value
    return found


def _exact_float(text: str) -> float:
    number = float(text)
    if Decimal(text) != Decimal(repr(number)):
        raise ValueError(f"the number {text} would be rounded")
    return number
