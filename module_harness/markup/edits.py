"""# Module: markup.edits

Writes changed lines back into a comment's bytes.

## Spec
- `Edits` are rows to drop from a comment and lines to add after rows; `Edits.add` and `Edits.drop` record them.
- `apply_edits(source, comment, edits)` gives the file with the comment edited.
- `new_comment(lines, style, line_end)` is a whole comment, and `line_end_of(source)` the file's own line end.

## Agentic Contracts
- A row that is not dropped keeps its bytes, as does whatever stands between rows.
- New lines take the margin and gutter of the comment that they join.

## Evals
- unchanged_entries_keep_their_bytes: one entry replaced → only its lines differ
- line_ends_and_bom_are_kept: CRLF with a BOM → the same after writing
"""

import re
from collections.abc import Iterable, Sequence

from module_harness.markup.escapes import escape
from module_harness.model.block import Comment
from module_harness.model.language import CommentStyle


class Edits:
    def __init__(self) -> None:
        self.dropped: set[int] = set()
        self.added: dict[int, list[str]] = {}
        """By the row that they follow; -1 is before the first."""

    def add(self, row: int, lines: Iterable[str]) -> None:
        self.added.setdefault(row, []).extend(lines)

    def drop(self, start: int, end: int) -> None:
        self.dropped.update(range(start, end))


def line_end_of(source: bytes) -> bytes:
    found = re.search(rb"\r\n|\r|\n", source)
    return found[0] if found else b"\n"


def new_comment(lines: Sequence[str], style: CommentStyle, line_end: bytes, indent: str = "") -> bytes:
    rows = [_row(indent + _gutter(style), text, style) for text in lines]
    if style.close:
        rows = [
            (indent + style.open).encode(),
            *rows,
            (_closing_indent(style, indent) + style.close).encode(),
        ]
    return line_end.join(rows)


def apply_edits(source: bytes, comment: Comment, edits: Edits) -> bytes:
    if not edits.dropped and not any(edits.added.values()):
        return source
    style, lines, line_end = comment.style, comment.lines, line_end_of(source)
    gutter, first = _gutter_in_use(source, comment), lines[0]

    def written(texts: Iterable[str]) -> list[bytes]:
        return [line_end + _row(gutter, text, style) for text in texts]

    pieces = [source[: first.end], *written(edits.added.get(0, ()))]
    if 0 in edits.dropped or edits.added.get(-1):
        kept = [] if 0 in edits.dropped else [first.text]
        opening, *rest = [*edits.added.get(-1, ()), *kept, *edits.added.get(0, ())] or [""]
        marker = source[: first.start].rstrip(b" \t")
        is_tight = not style.close and first.text and len(marker) == first.start
        space = " " if (not style.close or style.gutter) and not is_tight else ""
        pieces = [marker + _row(space, opening, style), *written(rest)]
    for row in range(1, len(lines)):
        pieces.append(source[lines[row - 1].end : lines[row].lead])
        pieces += [] if row in edits.dropped else [source[lines[row].lead : lines[row].end]]
        pieces += written(edits.added.get(row, ()))
    last, head = len(lines) - 1, b"".join(pieces)
    if style.close and lines[last].text and (last in edits.dropped or edits.added.get(last)):
        # The closer shared its line with text that is no longer last.
        indent = gutter[: len(gutter) - len(style.gutter)] if gutter.endswith(style.gutter) else ""
        head += line_end + _closing_indent(style, indent).encode()
        head = head.replace(source[: first.end], source[: first.end].rstrip(b" "), 1) if not last else head
    return head + source[lines[last].end :]


def _row(gutter: str, text: str, style: CommentStyle) -> bytes:
    return (gutter + escape(text, style)).rstrip(" \t").encode()


def _gutter(style: CommentStyle) -> str:
    return style.gutter if style.close or style.gutter else f"{style.open} "


def _closing_indent(style: CommentStyle, indent: str) -> str:
    return indent + (" " if style.gutter.startswith(" *") else "")


def _gutter_in_use(source: bytes, comment: Comment) -> str:
    for line in comment.lines[1 if comment.style.close or comment.style.gutter else 0 :]:
        before = re.split(rb"[\r\n]|\xef\xbb\xbf", source[line.lead : line.start])[-1]
        if line.text and not before.startswith(b"\\"):
            return before.decode()
    before = re.split(rb"[\r\n]|\xef\xbb\xbf", source[max(comment.start - 200, 0) : comment.start])[-1]
    return before[: len(before) - len(before.lstrip())].decode() + _gutter(comment.style)
