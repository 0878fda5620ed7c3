"""# Module: render.json

Gives the JSON of every command one layout, with nothing but the standard library.

## Spec
- `to_json(value)` writes dataclasses and plain values with a two-space indent and unescaped UTF-8.

## Agentic Contracts
- `to_json` leaves out a dataclass field that is marked `omit_default` while it has its default.

## Evals
- text_stays_unescaped: non-ASCII text → the same characters
"""

import dataclasses
import json
from typing import Any


def to_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False, default=_as_object)


def _as_object(value: Any) -> dict[str, object]:
    members = {}
    for field in dataclasses.fields(value):
        member = getattr(value, field.name)
        is_omitted = field.metadata.get("omit_default") and member == field.default
        if not is_omitted:
            members[field.name] = member
    return members
