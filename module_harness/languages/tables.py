"""# Module: languages.tables

Checks settings and language data without pydantic, which is too slow to import on every run.

## Spec
- `from_table(shape, table, origin)` builds the named tuple `shape` from a TOML table whose keys use `-` or `_`.
- `table_schema(hint)` describes such a table as JSON Schema.

## Agentic Contracts
- `from_table` raises a `HarnessError` that names an unknown key, a missing one, or one whose value has the wrong
  type.

## Evals
- unknown_setting_is_named: misspelt key → the key and the nearest known one
- setting_of_the_wrong_type: text for a list → the key and what is expected
"""

from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from module_harness.model.errors import HarnessError, did_you_mean

Shape = TypeVar("Shape", bound=tuple[Any, ...])

_PLAIN = {str: "text", bool: "true or false", float: "a number", tuple: "a list", dict: "a table"}
_JSON_TYPES = {str: "string", bool: "boolean", float: "number"}


def from_table(shape: type[Shape], table: dict[str, Any], origin: str, prefix: str = "") -> Shape:
    hints = shape.__annotations__
    values = {}
    for key, value in table.items():
        field = key.replace("-", "_")
        if field not in hints:
            known = [name.replace("_", "-") for name in hints]
            raise HarnessError(f"{origin}: unknown key `{prefix}{key}`{did_you_mean(key, known)}")
        values[field] = _convert(hints[field], value, origin, prefix + key)
    defaults = vars(shape)["_field_defaults"]
    for field in hints:
        if field not in values and field not in defaults:
            raise HarnessError(f"{origin}: `{prefix}{field.replace('_', '-')}` is missing")
    return shape(**values)


def table_schema(hint: Any) -> dict[str, Any]:
    kind = get_origin(hint) or hint
    parts = get_args(hint)
    if kind is UnionType:
        choices = [table_schema(part) for part in parts if part is not NoneType]
        return {"anyOf": choices} if len(choices) > 1 else choices[0]
    if kind is Literal:
        return {"enum": list(parts)}
    if kind is tuple:
        return {"type": "array", "items": table_schema(parts[0])}
    if kind is dict:
        return {"type": "object", "additionalProperties": table_schema(parts[1])}
    if hasattr(kind, "_fields"):
        properties = {name.replace("_", "-"): table_schema(part) for name, part in kind.__annotations__.items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}
    return {"type": _JSON_TYPES[kind]}


def _convert(hint: Any, value: Any, origin: str, key: str) -> Any:
    kind = get_origin(hint) or hint
    parts = get_args(hint)
    if kind is UnionType:
        choice = type(value) if type(value) in parts else parts[0]
        return _convert(choice, value, origin, key)
    if kind is tuple and isinstance(value, list):
        return tuple(_convert(parts[0], item, origin, key) for item in value)
    if kind is dict and isinstance(value, dict):
        return {name: _convert(parts[1], item, origin, f"{key}.{name}") for name, item in value.items()}
    if hasattr(kind, "_fields") and isinstance(value, dict):
        return from_table(kind, value, origin, f"{key}.")
    if type(value) is kind or (kind is float and type(value) is int) or (kind is Literal and value in parts):
        return value
    wanted = _PLAIN.get(kind, "a table")
    if kind is Literal:
        wanted = "one of " + ", ".join(map(repr, parts))
    raise HarnessError(f"{origin}: `{key}` must be {wanted}, not {value!r}")
