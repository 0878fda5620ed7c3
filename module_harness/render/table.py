"""# Module: render.table

Lines up columns of text for a terminal.

## Spec
- `aligned(rows, figures)` gives the lines of a plain table. With `figures`, every column but the first is set right.

## Agentic Contracts
- No line from `aligned` ends in a space.

## Evals
- columns_are_aligned: cells of unequal width → columns that start, or end, together
"""

from collections.abc import Sequence


def aligned(rows: Sequence[Sequence[str]], *, figures: bool = False) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pad = str.rjust if figures else str.ljust
    lines = []
    for first, *others in rows:
        cells = [first.ljust(widths[0])]
        for cell, width in zip(others, widths[1:], strict=True):
            cells.append(pad(cell, width))
        lines.append("  ".join(cells).rstrip())
    return lines
