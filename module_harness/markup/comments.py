"""# Module: markup.comments

Turns the bytes of comments into lines of text.

## Spec
- `group_comments(source, spans, styles)` joins neighbouring line comments, and gives each `Group` its style.
  `Group.start` and `Group.end` are the offsets of the whole group.
- `comment_groups(source, opening, styles)` does so for the comments above a file's code.
- `read_comment(source, group)` takes off markers, gutter, margin and escapes, and keeps each line's place.
- `line_start(source, offset)` is where the line that holds `offset` begins, after any BOM.

## Agentic Contracts
- `source` has no lone carriage returns. Only the comment's own bytes are decoded.
- Text that is not UTF-8 is a `HarnessError` that gives the line.

## Evals
- every_comment_style_is_read: each style of each language → the same block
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
    return source.rfind(b"\n", 0, offset) + 1 or (len(_BOM) if source.startswith(_BOM) else 0)


def group_comments(source: bytes, spans: Iterable[tuple[int, int]], styles: Sequence[CommentStyle]) -> list[Group]:
    longest_first = _longest_first(styles)
    groups: list[Group] = []
    joining: dict[CommentStyle, Group] = {}
    for start, end in spans:
        raw = source[start:end].rstrip(b"\r\n")
        style = _style_of(raw, longest_first)
        if style is None or (not style.close and source[line_start(source, start) : start].strip()):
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
    style, start, end = group.style, group.spans[0][0], group.spans[-1][1]
    rows = _block_rows(source, start, end, style) if style.close else _line_rows(source, group)
    number, counted = 1, 0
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
    return Comment(style, start, end, tuple(lines))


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
    gap = source[group.spans[-1][1] : start]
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
    opener, gutter = group.style.open.encode(), group.style.gutter.strip().encode()
    rows = []
    for span in group.spans:
        # Some grammars give a run of line comments as one node.
        for _, start, end in _physical_rows(source, *span):
            lead = source.rfind(b"\n", 0, start)
            lead -= source[lead - 1 : lead] == b"\r"
            marker = gutter if gutter and not source[start:end].lstrip().startswith(opener) else opener
            at = source.find(marker, start, end)
            rows.append((max(lead, 0), at + len(marker) if at >= 0 else start, end))
    return rows


def _block_rows(source: bytes, start: int, end: int, style: CommentStyle) -> list[_Row]:
    inside = (start + len(style.open), end - len(style.close))
    first, *rest = _physical_rows(source, *inside, string=style.escapes == "string")
    if "*" not in style.open:
        return [first, *rest]
    texts = [text for _, begin, stop in rest if (text := source[begin:stop].strip())]
    starred = [text for text in texts if text.startswith(b"*")]
    # Without a gutter a star is a bullet, and no heading has one.
    has_gutter = len(starred) == len(texts) or any(text[1:].lstrip().startswith(b"#") for text in starred)
    if not has_gutter:
        return [first, *rest]
    return [first] + [
        (lead, source.index(b"*", begin) + 1 if source[begin:stop].lstrip().startswith(b"*") else begin, stop)
        for lead, begin, stop in rest
    ]


def _without_margin(source: bytes, rows: list[_Row], *, opener_has_own_margin: bool) -> list[_Row]:
    if not opener_has_own_margin:
        return _dedented(source, rows, _margin(source, rows))
    first, rest = rows[:1], rows[1:]
    return _dedented(source, first, margin=len(source)) + _dedented(source, rest, _margin(source, rest))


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
