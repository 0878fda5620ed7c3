"""# Module: trials.qualify.page

## Spec
- `as_page(verdict)` is the verdict as one self-contained HTML page.

## Agentic Contracts
- Long lists are cut, with what does not pass first, and the page says how much it left out.
- Each case shows its fixture's hash, which also keeps the page out of later sandboxes.

## Evals
- subject_text_stays_text: markup from the subject → shown as text (test: test_subject_text_stays_text)
- page_plots_the_production_windows: two months of records → a line for each measured dimension
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from module_harness.render.html.page import render_page
from module_harness.trials.qualify import text_report
from module_harness.trials.qualify.verdict import Dimension, Qualification, Window
from module_harness.trials.qualify.workflow import scale_of

_MOST_ROWS = 500
_TONES = {"pass": "good", "fail": "bad", "incomplete": "warn", "not_run": "muted"}


@dataclass(frozen=True)
class _Trend:
    """Places are percentages of the plot, from its top left."""

    latest: Dimension
    points: list[tuple[float, float]]
    target: float
    floor: float


def as_page(verdict: Qualification) -> str:
    order = ("fail", "incomplete", "pass")
    return render_page(
        Path(__file__).with_name("templates") / "page.html",
        verdict=verdict,
        cases=sorted(verdict.cases, key=lambda case: order.index(case.status))[:_MOST_ROWS],
        trends=list(_trends(verdict.windows)),
        most_rows=_MOST_ROWS,
        tones=_TONES,
        text_report=text_report,
        place=lambda dimension, value: _percent(value, *scale_of(dimension.name)),
    )


def _trends(windows: Sequence[Window]) -> Iterator[_Trend]:
    days = [date.fromisoformat(window.last_day).toordinal() for window in windows]
    for series in zip(*(window.dimensions for window in windows), strict=True):
        latest = series[-1]
        if measured := {day: each.value for day, each in zip(days, series, strict=True) if each.value is not None}:
            least, most = scale_of(latest.name)
            floor = max(least, min(latest.target, *measured.values()) - (most - least) / 20)
            points = [(_percent(day, days[0], days[-1]), _percent(y, most, floor)) for day, y in measured.items()]
            yield _Trend(latest, points, _percent(latest.target, most, floor), floor)


def _percent(value: float, start: float, end: float) -> float:
    return round(100 * (value - start) / (end - start), 2) if end != start else 100
