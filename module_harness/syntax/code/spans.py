"""# Module: syntax.code.spans

Answers which stretches of a file hold an offset, without searching them all.

## Spec
- `Span` is the bytes of one captured node, and `outermost_first(span)` is the key that sorts spans as they nest.
- `Cover(spans)` is the bytes that any of the spans has; `Cover.holds(offset)` asks about one.
- `innermost(spans, offsets)` gives, for each offset, the index of the smallest span that holds it, or -1.

## Agentic Contracts
- `innermost` needs the spans sorted by `outermost_first` and the offsets in order, and reads each list once.

## Evals
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """A captured node."""

    start: int
    end: int
    kind: int = 0
    """Tells apart nodes that have the same bytes. It is the grammar's number, so it is never hashed."""


def outermost_first(span: Span) -> tuple[int, int]:
    return span.start, -span.end


class Cover:
    """The union of some spans."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for span in sorted(spans):
            if self._ends and span.start <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], span.end)
            else:
                self._starts.append(span.start)
                self._ends.append(span.end)

    def holds(self, offset: int) -> bool:
        index = bisect_right(self._starts, offset) - 1
        return index >= 0 and offset < self._ends[index]


def innermost(spans: Sequence[Span], offsets: Iterable[int]) -> list[int]:
    found = []
    opened: list[int] = []
    upcoming = 0
    count = len(spans)
    for offset in offsets:
        while upcoming < count and spans[upcoming].start <= offset:
            opened.append(upcoming)
            upcoming += 1
        while opened and spans[opened[-1]].end <= offset:
            opened.pop()
        found.append(opened[-1] if opened else -1)
    return found
