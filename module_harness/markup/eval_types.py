"""# Module: markup.eval_types

Reads and writes the type in an eval's brackets.

## Spec
- `read_eval_type(text)` reads `boolean`, `continuous`, `ordinal: 1..5` or `range: 3..8`; the colon is optional.
- `write_eval_type(eval_type)` is its inverse.
- `DEFAULT_ORDINAL` is the scale of a bare `ordinal`.

## Agentic Contracts
- `read_eval_type` raises a `HarnessError` for any other text, and for bounds that are reversed or not finite.

## Evals
- type_forms_are_read: each form → its type and bounds
- unreadable_type_is_a_problem: `[range: 8..3]` → a warning, and an untyped eval
"""

import math
import re

from module_harness.model.errors import HarnessError
from module_harness.model.harness import EvalType

DEFAULT_ORDINAL = (1, 5)


def read_eval_type(text: str) -> EvalType:
    """Read `boolean`, `continuous`, `ordinal: 1..5` or `range: 3..8`. Any other text is a `HarnessError`."""
    found = re.fullmatch(r"([a-z]++)\s*+:?\s*+(?>(\S+?)\s*\.\.\s*([^\s.]\S*))?", text.strip().lower())
    if found is None:
        raise _not_a_type(text)
    kind, low, high = found.groups("")
    if kind == "boolean" and not low:
        return EvalType("boolean")
    if kind == "continuous" and not low:
        return EvalType("continuous")
    if kind == "ordinal" and not low:
        return EvalType("ordinal", min=DEFAULT_ORDINAL[0], max=DEFAULT_ORDINAL[1])
    try:
        if kind == "ordinal":
            _check_bounds(text, int(low), int(high))
            return EvalType("ordinal", min=int(low), max=int(high))
        if kind == "range":
            _check_bounds(text, float(low), float(high))
            return EvalType("range", low=float(low), high=float(high))
    except (ValueError, OverflowError):
        raise _not_a_type(text) from None
    raise _not_a_type(text)


def write_eval_type(eval_type: EvalType) -> str:
    given = (eval_type.min, eval_type.max, eval_type.low, eval_type.high)
    bounds = "..".join(str(bound).removesuffix(".0") for bound in given if bound is not None)
    return f"{eval_type.type}: {bounds}" if bounds else eval_type.type


def _not_a_type(text: str) -> HarnessError:
    return HarnessError(f"`{text}` is not an eval type; use boolean, continuous, ordinal: 1..5 or range: 3..8")


def _check_bounds(text: str, low: float, high: float) -> None:
    if not math.isfinite(float(high) - float(low)):
        raise HarnessError(f"the bounds of `{text}` must be finite")
    if low > high:
        raise HarnessError(f"the bounds of `{text}` are reversed")
