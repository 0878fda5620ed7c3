"""# Module: trials.qualify.report

Shows a verdict, in the terminal or as a page.

## Spec
- `as_text(verdict)` is the verdict for a terminal, and ends with the line of `HEADLINES` that says what it means.
- `as_page(verdict)` is the verdict as one self-contained HTML page.
- `figure(name, value)` writes a rationale as a rating, and any other dimension as a percentage. It rounds down, so
  that a value just below a round target does not read as that target.

## Agentic Contracts
- In `as_text` and `as_page`, a kind of case does not pass while a blocker names one of its cases that did not pass.
- `as_text` escapes the control characters in a subject's text.
- `as_page` lists at most 500 cases, with those that do not pass first, and says when it has left some out.
- `as_page` holds the fixture's hash of each case that it lists.

## Evals
- terminal_lists_blockers_and_their_cases: planted fault → the check, the case and the verdict, last
- subject_text_stays_text: escape codes and markup from the subject → shown as text
- protocol_rows_agree_with_their_text: empty event log → `fail` beside the cases that it fails, with the check's name
- page_plots_the_production_windows: two months of records → a line for each measured dimension
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from module_harness.render.printable import printable
from module_harness.render.table import aligned
from module_harness.trials.qualify.verdict import Blocker, Dimension, Qualification, VerdictSection, Window, worst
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
    if dimension.interval is None:
        return "-"
    low, high = dimension.interval
    return f"{figure(dimension.name, low)} to {figure(dimension.name, high)}"


def _count(dimension: Dimension) -> str:
    made = f"{dimension.denominator:,}"
    counted = f"{made} rated" if dimension.name == "rationale" else f"{dimension.numerator:,.0f}/{made}"
    return f"{counted}, {dimension.missing:,} missing" if dimension.missing else counted


def as_text(verdict: Qualification) -> str:
    parts = [_dimensions("Dimension", verdict.dimensions)]
    if verdict.windows:
        parts.append(_dimensions("Latest window", verdict.windows[-1].dimensions))
    sections = [(row.name, row.status.replace("_", " "), row.summary) for row in _protocol(verdict)]
    evals = []
    for scored in verdict.evals:
        score = "not measured" if scored.score is None else f"score {scored.score:.2f}"
        evals.append((scored.eval, scored.dimension, score))
    ending = [f"{verdict.workflow}: {verdict.verdict.upper()}, {HEADLINES[verdict.verdict]}"]
    if verdict.labelled_by:
        ending.insert(0, f"Reference answers: {'; '.join(verdict.labelled_by)}")
    parts += [aligned(sections), aligned(evals), list(_blockers(verdict)), ending]
    paragraphs = ["\n".join(map(printable, part)) for part in parts if part]
    return "\n\n".join(paragraphs)


def _protocol(verdict: Qualification) -> list[VerdictSection]:
    """A section's own checks can pass while those of another section fail its cases."""
    rows = []
    for section in verdict.sections:
        unpassed = {case.id for case in verdict.cases if case.kind == section.name and case.status != "pass"}
        if section.status != "pass" or not unpassed:
            rows.append(section)
            continue
        blockers = []
        for blocker in verdict.blockers:
            if any(case.id in unpassed for case in blocker.cases):
                blockers.append(blocker)
        reason = "the others do not block promotion"
        if blockers:
            reason = "see " + ", ".join(blocker.check for blocker in blockers)
        status = worst(blocker.status for blocker in blockers)
        rows.append(VerdictSection(section.name, status, f"{section.summary}; {reason}"))
    return rows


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
        sections=_protocol(verdict),
        # The fixtures' hashes in these rows also keep the page out of later sandboxes.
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
