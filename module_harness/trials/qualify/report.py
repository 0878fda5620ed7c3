"""# Module: trials.qualify.report

Shows a verdict, in the terminal or as a page.

## Spec
- `as_text(verdict)` is the verdict for a terminal.
- `figure(name, value)` writes a dimension's value, and `HEADLINES` says what each verdict means.
- `as_page(verdict)` is the verdict as one self-contained HTML page.

## Agentic Contracts
- `figure` rounds down, so that 91.99% is not shown as equal to a target of 92%.
- A subject's text reaches the terminal with no control characters.
- Long lists are cut, with what does not pass first, and the page says how much it left out.
- Each case shows its fixture's hash, which also keeps the page out of later sandboxes.

## Evals
- terminal_lists_blockers_and_their_cases: planted fault → the check, the case and the verdict, last
- subject_text_stays_text: escape codes and markup from the subject → shown as text
- page_plots_the_production_windows: two months of records → a line for each measured dimension
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from module_harness.render.printable import printable
from module_harness.render.table import aligned
from module_harness.trials.qualify.verdict import Blocker, Dimension, Qualification, Window
from module_harness.trials.qualify.workflow import scale_of

HEADLINES = {
    "pass": "nothing blocks promotion",
    "fail": "do not promote",
    "incomplete": "there is not enough evidence to promote",
}

_MOST_SHOWN = 8
_MOST_ROWS = 500
_TONES = {"pass": "good", "fail": "bad", "incomplete": "warn", "not_run": "muted"}


def figure(name: str, value: float | None) -> str:
    if value is None:
        return "-"
    scale = 100 if name == "rationale" else 1000
    floored = math.floor(round(value * scale, 6)) / scale
    return f"{floored:.2f}" if name == "rationale" else f"{floored:.1%}"


def _span(dimension: Dimension) -> str:
    return " to ".join(figure(dimension.name, end) for end in dimension.interval or (None,))


def _count(dimension: Dimension) -> str:
    made = f"{dimension.denominator:,}"
    counted = f"{made} rated" if dimension.name == "rationale" else f"{dimension.numerator:,.0f}/{made}"
    return f"{counted}, {dimension.missing:,} missing" if dimension.missing else counted


def as_text(verdict: Qualification) -> str:
    parts = [_dimensions("Dimension", verdict.dimensions)]
    if verdict.windows:
        parts.append(_dimensions("Latest window", verdict.windows[-1].dimensions))
    sections = [(section.name, section.status.replace("_", " "), section.summary) for section in verdict.sections]
    evals = []
    for scored in verdict.evals:
        score = "not measured" if scored.score is None else f"score {scored.score:.2f}"
        evals.append((scored.eval, scored.dimension, score))
    ending = [f"{verdict.workflow}: {verdict.verdict.upper()}, {HEADLINES[verdict.verdict]}"]
    if verdict.labelled_by:
        ending.insert(0, f"Reference answers: {'; '.join(verdict.labelled_by)}")
    parts += [aligned(sections), aligned(evals), list(_blockers(verdict)), ending]
    return "\n\n".join("\n".join(map(printable, part)) for part in parts if part)


def _dimensions(title: str, dimensions: Sequence[Dimension]) -> list[str]:
    rows = [(title, "Value", "Target", "95% interval", "Counted", "Status")]
    for dimension in dimensions:
        value = figure(dimension.name, dimension.value)
        target = figure(dimension.name, dimension.target)
        status = dimension.status.replace("_", " ")
        rows.append((dimension.name, value, target, _span(dimension), _count(dimension), status))
    return aligned(rows)


def _blockers(verdict: Qualification) -> Iterator[str]:
    if verdict.blockers:
        yield "What blocks promotion:"
    for blocker in verdict.blockers:
        yield f"  {blocker.status}: {blocker.check}. {blocker.message}"
        groups = list(_by_detail(blocker).items())
        for detail, names in groups[:_MOST_SHOWN]:
            more = f" and {len(names) - _MOST_SHOWN:,} more" if len(names) > _MOST_SHOWN else ""
            yield f"    {', '.join(names[:_MOST_SHOWN])}{more}: {detail}"
        hidden = sum(len(names) for _, names in groups[_MOST_SHOWN:])
        if hidden:
            yield f"    and {hidden:,} more: see --json"


def _by_detail(blocker: Blocker) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for case in blocker.cases:
        groups.setdefault(case.detail, []).append(case.id)
    return groups


@dataclass(frozen=True)
class _Trend:
    """Places are percentages of the plot, from its top left."""

    latest: Dimension
    points: list[tuple[float, float]]
    target: float
    floor: float


def as_page(verdict: Qualification) -> str:
    # Jinja is slow to load, and most runs write no page.
    from module_harness.render.html.page import render_page

    order = ("fail", "incomplete", "pass")
    return render_page(
        Path(__file__).with_name("templates") / "page.html",
        verdict=verdict,
        cases=sorted(verdict.cases, key=lambda case: order.index(case.status))[:_MOST_ROWS],
        trends=list(_trends(verdict.windows)),
        most_rows=_MOST_ROWS,
        tones=_TONES,
        headlines=HEADLINES,
        figure=figure,
        span=_span,
        count=_count,
        by_detail=_by_detail,
        place=lambda dimension, value: _percent(value, *scale_of(dimension.name)),
    )


def _trends(windows: Sequence[Window]) -> Iterator[_Trend]:
    days = [date.fromisoformat(window.last_day).toordinal() for window in windows]
    for series in zip(*(window.dimensions for window in windows), strict=True):
        latest = series[-1]
        values = [dimension.value for dimension in series]
        measured = {day: value for day, value in zip(days, values, strict=True) if value is not None}
        if not measured:
            continue
        least, most = scale_of(latest.name)
        margin = (most - least) / 20
        floor = max(least, min(latest.target, *measured.values()) - margin)
        points = [(_percent(day, days[0], days[-1]), _percent(value, most, floor)) for day, value in measured.items()]
        yield _Trend(latest, points, _percent(latest.target, most, floor), floor)


def _percent(value: float, start: float, end: float) -> float:
    return round(100 * (value - start) / (end - start), 2) if end != start else 100
