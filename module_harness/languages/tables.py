"""# Module: languages.tables

## Spec
- `from_table(shape, table, origin)` builds the named tuple `shape` from a TOML table whose keys use `-` or `_`.
- `table_schema(hint)` describes such a table as JSON Schema.

## Agentic Contracts
- An unknown key or a value of the wrong type is a `HarnessError` that names it.
- It stands in for pydantic only for settings and languages, which every run reads.

## Evals
- unknown_setting_is_named: misspelt key → the key and the nearest known one
- setting_of_the_wrong_type: text for a list → the key and what is expected
"""

from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from module_harness.model.errors import HarnessError, did_you_mean

Shape = TypeVar("Shape", bound=tuple[Any, ...])

_PLAIN = {str: "text", bool: "true or false", float: "a number", tuple: "a list", dict: "a table"}


def from_table(shape: type[Shape], table: dict[str, Any], origin: str, prefix: str = "") -> Shape:
    hints = shape.__annotations__
    values = {}
    for key, value in table.items():
        field = key.replace("-", "_")
        if field not in hints:
            known = [name.replace("_", "-") for name in hints]
            raise HarnessError(f"{origin}: unknown key `{prefix}{key}`{did_you_mean(key, known)}")
        values[field] = _convert(hints[field], value, origin, prefix + key)
    for field in hints.keys() - values.keys() - vars(shape)["_field_defaults"].keys():
        raise HarnessError(f"{origin}: `{prefix}{field.replace('_', '-')}` is missing")
    return shape(**values)


def table_schema(hint: Any) -> dict[str, Any]:
    kind, parts = get_origin(hint) or hint, get_args(hint)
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
        properties = {name.replace("_", "-"): table_schema(each) for name, each in kind.__annotations__.items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}
    return {"type": {str: "string", bool: "boolean", float: "number"}[kind]}


def _convert(hint: Any, value: Any, origin: str, key: str) -> Any:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind is UnionType:
        return _convert(type(value) if type(value) in parts else parts[0], value, origin, key)
    if kind is tuple and isinstance(value, list):
        return tuple(_convert(parts[0], item, origin, key) for item in value)
    if kind is dict and isinstance(value, dict):
        return {name: _convert(parts[1], item, origin, f"{key}.{name}") for name, item in value.items()}
    if hasattr(kind, "_fields") and isinstance(value, dict):
        return from_table(kind, value, origin, f"{key}.")
    if type(value) is kind or (kind is float and type(value) is int) or (kind is Literal and value in parts):
        return value
    wanted = "one of " + ", ".join(map(repr, parts)) if kind is Literal else _PLAIN.get(kind, "a table")
    raise HarnessError(f"{origin}: `{key}` must be {wanted}, not {value!r}")
