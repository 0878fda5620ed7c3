"""# Module: analysis.scoring

Turns the measured value of a typed eval into a score that can be compared with others.

## Spec
- `score(eval_type, value, name)` maps a measured value to 0..1, with its deviation from a range.
- `score_evals(evals, values, warn)` scores the typed evals that have a value, in their own order.
- `read_value(given)` takes a number, a boolean, or the text of either.

## Agentic Contracts
- `read_value`, `score` and `score_evals` raise a `HarnessError` for a value that is NaN or infinite.

## Evals
- each_type_scores_by_its_formula: values at, inside and outside the bounds → the documented score
- values_that_are_not_finite_are_refused: `inf`, `nan` → exit 2
- score_file_warns_of_unknown_names: misspelt or untyped name → stderr, and the rest scored
"""

import math
from collections.abc import Callable, Mapping, Sequence

from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.model.harness import EvalType, HarnessEval, Score


def read_value(given: object) -> float:
    if isinstance(given, str):
        given = {"true": True, "false": False}.get(given.strip().lower(), given)
    try:
        value = float(given) if isinstance(given, str | int | float) else math.nan
    except (ValueError, OverflowError):
        value = math.nan
    if not math.isfinite(value):
        raise HarnessError(f"`{given}` is not a finite number, `true` or `false`")
    return value


def score(eval_type: EvalType, value: float, name: str = "eval") -> Score:
    """Map a measured value to 0..1, as its type says. A value that is not finite is a `HarnessError`."""
    value = read_value(value)
    if eval_type.type == "boolean":
        if value >= 0.5:
            return Score(name, eval_type, 1.0, 0.0, "within", value)
        return Score(name, eval_type, 0.0, 0.0, "under", value)
    low = eval_type.low
    high = eval_type.high
    if low is None or high is None:
        return Score(name, eval_type, _share_of_scale(eval_type, value), 0.0, "within", value)
    nearest_in_range = min(max(value, low), high)
    # The difference of two finite numbers can overflow.
    deviation = read_value(value - nearest_in_range)
    if not deviation:
        return Score(name, eval_type, 1.0, 0.0, "within", value)
    points = 0.0
    if high > low:
        middle = (low + high) / 2
        half_width = (high - low) / 2
        points = max(0.0, 1 - abs(deviation) / max(middle, half_width))
    return Score(name, eval_type, points, deviation, "under" if deviation < 0 else "over", value)


def score_evals(evals: Sequence[HarnessEval], values: Mapping[str, object], warn: Callable[[str], None]) -> list[Score]:
    types = {written.name: written.eval_type for written in evals}
    for name in values:
        if name not in types:
            warn(f"there is no eval `{name}`{did_you_mean(name, types)}")
        elif types[name] is None:
            warn(f"eval `{name}` has no type, so it is not scored")
    scores = []
    for written in evals:
        if written.eval_type and written.name in values:
            try:
                scores.append(score(written.eval_type, read_value(values[written.name]), written.name))
            except HarnessError as error:
                raise HarnessError(f"eval `{written.name}`: {error}") from None
    return scores


def _share_of_scale(eval_type: EvalType, value: float) -> float:
    share = value
    if eval_type.min is not None and eval_type.max is not None:
        if eval_type.max <= eval_type.min:
            return 1.0
        share = (value - eval_type.min) / (eval_type.max - eval_type.min)
    return min(max(share, 0.0), 1.0)
