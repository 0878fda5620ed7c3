"""# Module: trials.qualify.text_report

## Spec
- `as_text(verdict)` is the verdict for a terminal.
- `figure(name, value)` writes a dimension's value, `span(dimension)` its interval and `count(dimension)` what
  was counted. `HEADLINES` says what each verdict means.
- `by_detail(blocker)` groups the cases that fail in the same way.

## Agentic Contracts
- A value is rounded down, so that one below its target is never shown as equal to it.
- A subject's text reaches the terminal with no control characters.

## Evals
- terminal_lists_blockers_and_their_cases: planted fault → the check, the case and the verdict, last
- subject_text_stays_text: escape codes from the subject → shown (test: test_subject_text_stays_text)
"""

import math
from collections.abc import Iterator, Sequence

from module_harness.render.printable import printable
from module_harness.render.table import aligned
from module_harness.trials.qualify.verdict import Blocker, Dimension, Qualification

HEADLINES = {
    "pass": "nothing blocks promotion",
    "fail": "do not promote",
    "incomplete": "there is not enough evidence to promote",
}

_MOST_SHOWN = 8


def figure(name: str, value: float | None) -> str:
    if value is None:
        return "-"
    scale = 100 if name == "rationale" else 1000
    floored = math.floor(round(value * scale, 6)) / scale
    return f"{floored:.2f}" if name == "rationale" else f"{floored:.1%}"


def span(dimension: Dimension) -> str:
    return " to ".join(figure(dimension.name, end) for end in dimension.interval or (None,))


def count(dimension: Dimension) -> str:
    made = f"{dimension.denominator:,}"
    counted = f"{made} rated" if dimension.name == "rationale" else f"{dimension.numerator:,.0f}/{made}"
    return f"{counted}, {dimension.missing:,} missing" if dimension.missing else counted


def as_text(verdict: Qualification) -> str:
    parts = [
        _dimensions("Dimension", verdict.dimensions),
        _dimensions("Latest window", verdict.windows[-1].dimensions) if verdict.windows else [],
        aligned([(each.name, each.status.replace("_", " "), each.summary) for each in verdict.sections]),
        aligned(
            [
                (each.eval, each.dimension, "not measured" if each.score is None else f"score {each.score:.2f}")
                for each in verdict.evals
            ]
        ),
        list(_blockers(verdict)),
        [
            *([f"Reference answers: {'; '.join(verdict.labelled_by)}"] if verdict.labelled_by else []),
            f"{verdict.workflow}: {verdict.verdict.upper()}, {HEADLINES[verdict.verdict]}",
        ],
    ]
    return "\n\n".join("\n".join(map(printable, part)) for part in parts if part)


def _dimensions(title: str, dimensions: Sequence[Dimension]) -> list[str]:
    rows = [
        (d.name, figure(d.name, d.value), figure(d.name, d.target), span(d), count(d), d.status) for d in dimensions
    ]
    return aligned([(title, "Value", "Target", "95% interval", "Counted", "Status"), *rows])


def _blockers(verdict: Qualification) -> Iterator[str]:
    if verdict.blockers:
        yield "What blocks promotion:"
    for blocker in verdict.blockers:
        yield f"  {blocker.status}: {blocker.check}. {blocker.message}"
        groups = list(by_detail(blocker).items())
        for detail, names in groups[:_MOST_SHOWN]:
            more = f" and {len(names) - _MOST_SHOWN:,} more" if len(names) > _MOST_SHOWN else ""
            yield f"    {', '.join(names[:_MOST_SHOWN])}{more}: {detail}"
        if hidden := sum(len(names) for _, names in groups[_MOST_SHOWN:]):
            yield f"    and {hidden:,} more: see --json"


def by_detail(blocker: Blocker) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for case in blocker.cases:
        groups.setdefault(case.detail, []).append(case.id)
    return groups
