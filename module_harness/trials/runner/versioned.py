"""# Module: trials.runner.versioned

The one loader of the trials' stored files, each of which says what version of its format it is in.

## Spec
- `load_value(shape, data, origin)` turns a decoded table into the dataclass `shape`, whose default `version` is the one
  that this release reads. `load_toml(shape, path)` does so for a TOML file.
- `read_value(shape, text, origin)` loads one JSON object. `read_document(shape, path)` loads a file that is one, and
  `read_lines(shape, path)` a file with one on each line.
- `numbered_lines(path)` gives each line that is not blank, with its origin as `path:number`.
- `to_lines(values)` writes dataclasses or dicts as JSON Lines. It leaves out a field that has its plain default, unless
  that is `version`.
- `check_version(found, known, origin)` raises `HarnessError` for any other version, and says to upgrade if it is newer.
- `require_utf8(path)` turns a failure to decode that file into one line that says how to save it.

## Agentic Contracts
- `load_value` and `read_value` refuse a newer format for its version, and not for a key that it adds.

## Evals
- newer_formats_are_refused: version 2 in any file → a message that says to upgrade
- written_lines_read_back: any case → an equal one
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from module_harness.model.errors import HarnessError
from module_harness.validation import parse_json, read_toml, validate, validate_json

_Shape = TypeVar("_Shape")


def check_version(found: object, known: int, origin: Path | str) -> None:
    if found == known:
        return
    remedy = "correct it"
    if isinstance(found, int) and found > known:
        remedy = "upgrade module-harness"
    raise HarnessError(f"{origin}: has version {found!r}, and this release reads version {known}: {remedy}")


def load_value(shape: type[_Shape], data: object, origin: str) -> _Shape:
    if isinstance(data, dict) and "version" in data:
        _check_stated_version(shape, data["version"], origin)
    return validate(shape, data, origin)


def load_toml(shape: type[_Shape], path: Path) -> _Shape:
    return load_value(shape, read_toml(path), str(path))


def read_value(shape: type[_Shape], text: str, origin: str) -> _Shape:
    # Validating the text itself spares a large file a second decoding of each line.
    try:
        value = validate_json(shape, text, origin)
    except HarnessError:
        data = parse_json(text, origin)
        if isinstance(data, dict) and isinstance(data.get("version"), int):
            _check_stated_version(shape, data["version"], origin)
        raise
    _check_stated_version(shape, getattr(value, "version", None), origin)
    return value


def read_lines(shape: type[_Shape], path: Path) -> Iterator[tuple[str, _Shape]]:
    for origin, line in numbered_lines(path):
        yield origin, read_value(shape, line, origin)


def read_document(shape: type[_Shape], path: Path) -> _Shape:
    with require_utf8(path):
        text = path.read_text(encoding="utf-8-sig")
    return read_value(shape, text, str(path))


def numbered_lines(path: Path) -> Iterator[tuple[str, str]]:
    with require_utf8(path), open(path, encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            if line.strip():
                yield f"{path}:{number}", line


def to_lines(values: Iterable[object]) -> bytes:
    lines = [json.dumps(value, ensure_ascii=False, default=_stated_fields) + "\n" for value in values]
    return "".join(lines).encode(errors="replace")


@contextmanager
def require_utf8(path: Path | str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise HarnessError(f"{path}: not UTF-8; save it with that encoding") from None


def _check_stated_version(shape: Any, found: object, origin: str) -> None:
    version_field = shape.__dataclass_fields__.get("version")
    if version_field:
        check_version(found, version_field.default, origin)


def _stated_fields(value: Any) -> dict[str, object]:
    stated = {}
    for field in fields(value):
        content = getattr(value, field.name)
        if field.name == "version" or content != field.default:
            stated[field.name] = content
    return stated
