"""# Module: validation

Turns a user's JSON or TOML into typed values, or into one line that says what is wrong.

## Spec
- `validate(shape, data, origin)` turns decoded JSON or TOML into a `shape`, such as a dataclass;
  `validate_json(shape, text, origin)` does so from JSON text.
- `read_toml(path)`, `parse_toml(data, origin)` and `parse_json(text, origin)` decode a user's file, with or
  without a BOM.
- `json_schema(shape)` describes a dataclass as JSON Schema.

## Agentic Contracts
- `validate` raises a `HarnessError` that names the origin and up to three keys at fault; an unknown key is a fault.
- To `validate`, `"1"` is not a number and `"a"` is not a list. A TOML date or time counts as text.
- Pydantic is imported only when a value is validated or described, since it doubles start-up.

## Evals
- unknown_key_is_named: misspelt key → error that has the key
- wrong_type_names_the_path: text for a list → error that has the path to it
"""

import json
import tomllib
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from module_harness.model.errors import HarnessError

if TYPE_CHECKING:
    from pathlib import Path

    from pydantic import TypeAdapter
    from pydantic_core import ErrorDetails

Shape = TypeVar("Shape")

_MOST_ERRORS_SHOWN = 3


def validate(shape: type[Shape], data: object, origin: str) -> Shape:
    # Strict mode builds dataclasses, tuples and enums only from JSON text.
    return validate_json(shape, json.dumps(data, default=str), origin)


def validate_json(shape: type[Shape], text: str | bytes, origin: str) -> Shape:
    from pydantic import ValidationError

    try:
        value = _adapter(cast(Any, shape)).validate_json(text, strict=True, extra="forbid")
    except ValidationError as error:
        faults = "; ".join(_describe(fault) for fault in error.errors()[:_MOST_ERRORS_SHOWN])
        raise HarnessError(f"{origin}: {faults}") from None
    return cast(Shape, value)


def read_toml(path: "Path | str") -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            return parse_toml(file.read(), str(path))
    except OSError as error:
        raise HarnessError(f"{path}: {error.strerror}") from None


def parse_toml(data: bytes, origin: str) -> dict[str, Any]:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise HarnessError(f"{origin}: not UTF-8; save it with that encoding") from None
    except (ValueError, RecursionError) as error:
        raise HarnessError(f"{origin}: not valid TOML: {error}") from None


def parse_json(text: str | bytes, origin: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise HarnessError(f"{origin}: not valid JSON: {error}") from None


def json_schema(shape: object) -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_adapter(shape).json_schema()}


@cache
def _adapter(shape: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def _describe(fault: "ErrorDetails") -> str:
    where = ""
    for part in fault["loc"]:
        where += f"[{part}]" if isinstance(part, int) else f".{part}"
    where = where.lstrip(".")
    if fault["type"] in ("unexpected_keyword_argument", "extra_forbidden"):
        return f"unknown key `{where}`"
    message = fault["msg"].removeprefix("Value error, ")
    return f"`{where}`: {message}" if where else message
