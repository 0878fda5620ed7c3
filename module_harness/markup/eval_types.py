"""# Module: markup.eval_types

Reads and writes the type in an eval's brackets.

## Spec
- `read_eval_type(text)` reads `boolean`, `continuous`, `ordinal: 1..5` or `range: 3..8`; the colon is optional.
- `write_eval_type(eval_type)` is its inverse.
- `DEFAULT_ORDINAL` is the scale of a bare `ordinal`.

## Agentic Contracts
- Anything else, and bounds that are reversed or not finite, is a `HarnessError`: never a guess.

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
    found = re.fullmatch(r"([a-z]++)\s*+:?\s*+(?>(\S+?)\s*\.\.\s*([^\s.]\S*))?", text.strip().lower())
    kind, low, high = found.groups() if found else ("", None, None)
    try:
        if kind in ("boolean", "continuous") and low is None:
            return EvalType("boolean" if kind == "boolean" else "continuous")
        if kind == "ordinal":
            least, most = (int(low), int(high)) if low and high else DEFAULT_ORDINAL
            _check_bounds(text, least, most)
            return EvalType("ordinal", min=least, max=most)
        if kind == "range" and low and high:
            _check_bounds(text, float(low), float(high))
            return EvalType("range", low=float(low), high=float(high))
    except (ValueError, OverflowError):
        pass
    raise HarnessError(f"`{text}` is not an eval type; use boolean, continuous, ordinal: 1..5 or range: 3..8")


def write_eval_type(eval_type: EvalType) -> str:
    given = (eval_type.min, eval_type.max, eval_type.low, eval_type.high)
    bounds = "..".join(str(bound).removesuffix(".0") for bound in given if bound is not None)
    return f"{eval_type.type}: {bounds}" if bounds else eval_type.type


def _check_bounds(text: str, low: float, high: float) -> None:
    if not math.isfinite(float(high) - float(low)):
        raise HarnessError(f"the bounds of `{text}` must be finite")
    if low > high:
        raise HarnessError(f"the bounds of `{text}` are reversed")
