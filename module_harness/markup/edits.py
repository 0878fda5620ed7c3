"""# Module: markup.edits

Writes changed lines back into a comment's bytes.

## Spec
- `Edits.add(row, lines)` notes lines to follow a row, and `Edits.drop(start, end)` rows to leave out. `Edits` counts
  rows as they were before any edit.
- `apply_edits(source, comment, edits)` gives the file with the comment edited.
- `new_comment(lines, style, line_end)` is a whole comment, and `line_end_of(source)` the file's own line end.

## Agentic Contracts
- `apply_edits` keeps the bytes of each row after the first that is not dropped, and whatever stands between rows.
- `apply_edits` gives new lines the margin and gutter of the comment that they join.

## Evals
- unchanged_entries_keep_their_bytes: one entry replaced → only its lines differ
- line_ends_and_bom_are_kept: CRLF with a BOM → the same after writing
"""

import re
from collections.abc import Iterable, Sequence

from module_harness.markup.escapes import escape
from module_harness.model.block import Comment
from module_harness.model.language import CommentStyle

_WIDEST_INDENT = 200


class Edits:
    """The rows that a comment loses, and the lines that it gains."""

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
    style = comment.style
    lines = comment.lines
    line_end = line_end_of(source)
    gutter = _gutter_in_use(source, comment)

    def written(texts: Iterable[str]) -> list[bytes]:
        return [line_end + _row(gutter, text, style) for text in texts]

    if 0 in edits.dropped or edits.added.get(-1):
        opening, *rest = _first_texts(comment, edits)
        pieces = [_up_to_new_opening(source, comment, opening), *written(rest)]
    else:
        pieces = [source[: lines[0].end], *written(edits.added.get(0, ()))]
    for row in range(1, len(lines)):
        pieces.append(source[lines[row - 1].end : lines[row].lead])
        if row not in edits.dropped:
            pieces.append(source[lines[row].lead : lines[row].end])
        pieces += written(edits.added.get(row, ()))
    head = b"".join(pieces)
    last = len(lines) - 1
    if style.close and lines[last].text and (last in edits.dropped or edits.added.get(last)):
        # The closer shared its line with text that is no longer last.
        indent = gutter.removesuffix(style.gutter) if gutter.endswith(style.gutter) else ""
        head += line_end + _closing_indent(style, indent).encode()
        if last == 0:
            # The space that stood before the closer would now end a line.
            old_opening = source[: lines[0].end]
            head = head.replace(old_opening, old_opening.rstrip(b" "), 1)
    return head + source[lines[last].end :]


def _first_texts(comment: Comment, edits: Edits) -> list[str]:
    """What stands in place of the first row. There is always one line, since it has the opener."""
    texts = list(edits.added.get(-1, ()))
    if 0 not in edits.dropped:
        texts.append(comment.lines[0].text)
    texts += edits.added.get(0, ())
    return texts or [""]


def _up_to_new_opening(source: bytes, comment: Comment, text: str) -> bytes:
    """The file as far as the comment's opener, with other text behind that."""
    style = comment.style
    first = comment.lines[0]
    before = source[: first.start].rstrip(b" \t")
    touches_opener = bool(first.text) and len(before) == first.start
    has_space = bool(style.gutter) if style.close else not touches_opener
    return before + _row(" " if has_space else "", text, style)


def _row(gutter: str, text: str, style: CommentStyle) -> bytes:
    return (gutter + escape(text, style)).rstrip(" \t").encode()


def _gutter(style: CommentStyle) -> str:
    if style.close or style.gutter:
        return style.gutter
    return f"{style.open} "


def _closing_indent(style: CommentStyle, indent: str) -> str:
    # The star of `*/` lines up with those above it.
    if style.gutter.startswith(" *"):
        return indent + " "
    return indent


def _gutter_in_use(source: bytes, comment: Comment) -> str:
    lines = comment.lines
    if comment.style.close or comment.style.gutter:
        lines = lines[1:]  # The first has the opener instead.
    for line in lines:
        before = _last_line(source[line.lead : line.start])
        if line.text and not before.startswith(b"\\"):
            return before.decode()
    before = _last_line(source[max(comment.start - _WIDEST_INDENT, 0) : comment.start])
    indent = before.removesuffix(before.lstrip())
    return indent.decode() + _gutter(comment.style)


def _last_line(text: bytes) -> bytes:
    return re.split(rb"[\r\n]|\xef\xbb\xbf", text)[-1]
