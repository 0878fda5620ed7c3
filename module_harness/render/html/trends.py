"""# Module: render.html.trends

Turns measured commits into counts of what is wrong, so that one bad commit shows in a project of any size.

## Spec
- `trends_of(history)` gives six `Trend` values, each with a `Reading` for every commit: its count, and the change
  since the commit before. The oldest commit has no change. With no commits there are no trends.
- `fine_percent(ratio)` has two decimals within one point of 0% or 100%, and is those only if that is exact.

## Agentic Contracts
- In every `Trend`, less is better.

## Evals
- small_rise_in_drift_stands_out: 2, then 6 of 920 symbols missing → 0.22% and 0.65%, a marked +4, and a steep line
- deleted_functions_look_bad: three of four described functions deleted → a false module, and +3 false entries
"""

from collections.abc import Sequence
from typing import NamedTuple

from module_harness.project.history import MeasuredCommit
from module_harness.render.text import percent


class Reading(NamedTuple):
    """One count at one commit, and the whole that it is a part of."""

    part: int
    whole: int
    change: int


class Trend(NamedTuple):
    """One count over the commits, oldest first."""

    name: str
    title: str
    meaning: str
    readings: list[Reading]


_WORDS = {
    "false": ("False", "False entries"),
    "suspect": ("Suspect", "Suspect entries"),
    "unconfirmed": ("Unconfirmed", "Suspect or unreviewed"),
    "unmentioned": ("Unmentioned", "Symbols not in a Spec"),
    "untested": ("Untested", "Evals with no test"),
    "bare": ("No harness", "Modules with no harness"),
}


def trends_of(history: Sequence[MeasuredCommit]) -> list[Trend]:
    readings: dict[str, list[Reading]] = {}
    for commit in history:
        for name, (part, whole) in _counts(commit).items():
            earlier = readings.setdefault(name, [])
            change = part - earlier[-1].part if earlier else 0
            earlier.append(Reading(part, whole, change))
    return [Trend(name, *_WORDS[name], readings[name]) for name in readings]


def fine_percent(ratio: float | None) -> str:
    if ratio is None or ratio in (0, 1) or 0.01 <= ratio <= 0.99:
        return percent(ratio)
    return f"{min(max(ratio, 0.0001), 0.9999):.2%}"


def _counts(commit: MeasuredCommit) -> dict[str, tuple[int, int]]:
    totals = commit.totals
    return {
        "false": (commit.false_entries, totals.entries),
        "suspect": (commit.suspect_entries, totals.entries),
        "unconfirmed": (totals.entries - totals.entries_confirmed, totals.entries),
        "unmentioned": (totals.unmentioned, totals.symbols or 0),
        "untested": (totals.evals - totals.evals_covered, totals.evals),
        "bare": (totals.modules - totals.modules_with_harness, totals.modules),
    }
