"""# Module: markup.comments

Turns the bytes of comments into lines of text.

## Spec
- `group_comments(source, spans, styles)` joins neighbouring line comments, and gives each `Group` its style.
  `Group.start` and `Group.end` are the offsets of the whole group.
- `comment_groups(source, opening, styles)` does so for the comments above a file's code.
- `read_comment(source, group)` takes off markers, gutter, margin and escapes, and keeps each line's place.
- `line_start(source, offset)` is where the line that holds `offset` begins, after any BOM.
- `is_comment_line(line, styles)` guesses from one line alone whether it holds nothing but a comment.

## Agentic Contracts
- `read_comment` ends lines only at LF or CRLF, so the caller must replace lone carriage returns first.
- `read_comment` raises a `HarnessError` with the line if the comment is not UTF-8. The rest of the file need not be.

## Evals
- every_comment_style_is_read: each language's styles, but for one-line and module-doc ones → the same block
- star_bullets_without_a_gutter: `* item` in a bare block comment → an entry
- block_in_another_encoding_is_named: Latin-1 block → an error about UTF-8
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from module_harness.markup.escapes import unescape
from module_harness.model.block import Comment, Line
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Opening
from module_harness.model.language import CommentStyle

_BOM = b"\xef\xbb\xbf"
_Row = tuple[int, int, int]  # the line break before the text, and the text's start and end
_Marked = tuple[bytes, bytes, CommentStyle]  # a style, after its opening mark in lower case and its closing one


class Group(NamedTuple):
    """One comment, or a run of line comments that read as one."""

    style: CommentStyle
    spans: list[tuple[int, int]]

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


def line_start(source: bytes, offset: int) -> int:
    line_break = source.rfind(b"\n", 0, offset)
    if line_break < 0 and source.startswith(_BOM):
        return len(_BOM)
    return line_break + 1


def is_comment_line(line: str, styles: Sequence[CommentStyle]) -> bool:
    text = line.strip()
    # An attribute of PHP starts as a comment does.
    if text.startswith("#["):
        return False
    if text.startswith(("/*", "* ", "*/")) or text == "*":
        has_code_after_it = "*/" in text and not text.endswith("*/")
        return not has_code_after_it and any(style.close == "*/" for style in styles)
    return any(text.startswith(style.open) and text.endswith(style.close) for style in styles)


def group_comments(source: bytes, spans: Iterable[tuple[int, int]], styles: Sequence[CommentStyle]) -> list[Group]:
    longest_first = _longest_first(styles)
    groups: list[Group] = []
    joining: dict[CommentStyle, Group] = {}
    for start, end in spans:
        raw = source[start:end].rstrip(b"\r\n")
        style = _style_of(raw, longest_first)
        if style is None:
            continue
        # A line comment behind code speaks of that code.
        if not style.close and source[line_start(source, start) : start].strip():
            continue
        span = (start, start + len(raw))
        if style in joining:
            joining[style].spans.append(span)
        elif groups and _continues(source, groups[-1], style, start):
            groups[-1].spans.append(span)
        else:
            groups.append(Group(style, [span]))
            if style.joins:
                joining[style] = groups[-1]
    return groups


def comment_groups(source: bytes, opening: Opening, styles: Sequence[CommentStyle]) -> list[Group]:
    spans = [(piece.start, piece.end) for piece in opening.pieces if piece.role == "header"]
    return group_comments(source, spans, styles)


def read_comment(source: bytes, group: Group) -> Comment:
    style = group.style
    rows = _block_rows(source, group) if style.close else _line_rows(source, group)
    number = 1
    counted = 0
    lines = []
    for lead, first, last in _without_margin(source, rows, opener_has_own_margin=bool(style.close)):
        number += source.count(b"\n", counted, first)
        counted = first
        try:
            text = source[first:last].decode()
        except UnicodeDecodeError:
            raise HarnessError(f"line {number} of the block is not UTF-8; save the file with that encoding") from None
        if style.escapes == "string" and "\n" in text:
            text = re.sub(r"\\\r?\n", "", text)
        lines.append(Line(unescape(text, style).rstrip(), number, lead, first, last))
    return Comment(style, group.start, group.end, tuple(lines))


def _longest_first(styles: Sequence[CommentStyle]) -> list[_Marked]:
    in_order = sorted(styles, key=lambda style: -len(style.open))
    return [(style.open.lower().encode(), style.close.encode(), style) for style in in_order]


def _style_of(raw: bytes, styles: list[_Marked]) -> CommentStyle | None:
    lowered = raw.lower()
    for opener, closer, style in styles:
        if lowered.startswith(opener) and len(raw) >= len(opener) + len(closer) and raw.endswith(closer):
            return style
    return None


def _continues(source: bytes, group: Group, style: CommentStyle, start: int) -> bool:
    gap = source[group.end : start]
    # Haddock's `-- |` and LDoc's `---` go on with plain comments.
    is_alike = style == group.style or (not group.style.close and style.open == group.style.gutter.strip())
    return is_alike and not style.close and gap.count(b"\n") == 1 and not gap.strip()


def _physical_rows(source: bytes, start: int, end: int, *, string: bool = False) -> Iterator[_Row]:
    # In a string `\n` breaks a line and an escaped line end does not.
    # Each branch starts with a plain character, which lets the search skip ahead.
    breaks = re.compile(rb"\n|\r\n|\\\r?[\s\S]" if string else rb"\n|\r\n")
    lead = start
    for found in breaks.finditer(source, start, end):
        if found[0] in (b"\n", b"\r\n", b"\\n"):
            yield lead, start, found.start()
            lead, start = found.span()
    yield lead, start, end


def _line_rows(source: bytes, group: Group) -> list[_Row]:
    opener = group.style.open.encode()
    gutter = group.style.gutter.strip().encode()
    rows = []
    for span in group.spans:
        # Some grammars give a run of line comments as one node.
        for _, start, end in _physical_rows(source, *span):
            lead = max(source.rfind(b"\n", 0, start), 0)
            if source[lead - 1 : lead] == b"\r":
                lead -= 1
            marker = opener
            if gutter and not source[start:end].lstrip().startswith(opener):
                marker = gutter
            marker_start = source.find(marker, start, end)
            if marker_start >= 0:
                start = marker_start + len(marker)
            rows.append((lead, start, end))
    return rows


def _block_rows(source: bytes, group: Group) -> list[_Row]:
    style = group.style
    inside = (group.start + len(style.open), group.end - len(style.close))
    first, *rest = _physical_rows(source, *inside, string=style.escapes == "string")
    if "*" not in style.open or not _has_gutter(source, rest):
        return [first, *rest]
    rows = [first]
    for lead, start, end in rest:
        if source[start:end].lstrip().startswith(b"*"):
            start = source.index(b"*", start) + 1
        rows.append((lead, start, end))
    return rows


def _has_gutter(source: bytes, rows: list[_Row]) -> bool:
    """Without a gutter a star is a bullet, and no heading has one."""
    are_all_starred = True
    for _, start, end in rows:
        text = source[start:end].strip()
        if text.startswith(b"*"):
            if text[1:].lstrip().startswith(b"#"):
                return True
        elif text:
            are_all_starred = False
    return are_all_starred


def _without_margin(source: bytes, rows: list[_Row], *, opener_has_own_margin: bool) -> list[_Row]:
    if not opener_has_own_margin:
        return _dedented(source, rows, _margin(source, rows))
    first, *rest = rows
    return _dedented(source, [first], margin=len(source)) + _dedented(source, rest, _margin(source, rest))


def _margin(source: bytes, rows: list[_Row]) -> int:
    """The least indent of the rows that have text, in characters."""
    widths = []
    for _, start, end in rows:
        text = source[start:end].decode(errors="replace")
        if text.strip():
            widths.append(len(_indent(text)))
            if widths[-1] == 0:
                break
    return min(widths, default=0)


def _dedented(source: bytes, rows: list[_Row], margin: int) -> list[_Row]:
    if margin == 0:
        return rows
    dedented = []
    for lead, start, end in rows:
        indent = _indent(source[start:end].decode(errors="replace"))
        dedented.append((lead, start + len(indent[:margin].encode()), end))
    return dedented


def _indent(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t\xa0"))]
