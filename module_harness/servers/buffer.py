"""# Module: servers.buffer

Translates between a file's bytes and an editor's lines and columns.

## Spec
- `Buffer(path, data, codec)` is one file's text with the editor's way of counting columns.
- `Buffer.cursor(position)` reads an editor's position, and `Buffer.range_of(line, subject)` marks a name on a
  line, or else the line's text.
- `Buffer.edit_to(after)` is the one edit, in whole lines, that gives other bytes.
- `lines_of(selection)` are the lines that an editor's range touches, counted from 1.

## Agentic Contracts
- The lines of a `Buffer` end at LF, CRLF or CR alone, as the protocol says. pygls also splits at form feeds and U+2028.

## Evals
- columns_follow_the_agreed_encoding: emoji and accents before a name → UTF-8, UTF-16 and UTF-32 columns
- edit_gives_the_wanted_bytes: random texts and line ends → the edit applied equals the target
"""

from collections.abc import Iterable

from lsprotocol.types import Position, Range, TextEdit
from pygls.workspace import PositionCodec

from module_harness.render.findings import subject_columns
from module_harness.servers.navigation import Cursor


class Buffer:
    """One file's text, with the editor's way of counting columns."""

    def __init__(self, path: str, data: bytes, codec: PositionCodec) -> None:
        self.path = path
        self.data = data
        self._codec = codec
        self.lines = _lines(data)

    def cursor(self, position: Position) -> Cursor:
        text = self._text(position.line + 1)
        column = self._codec.position_from_client_units([f"{text}\n"], Position(0, position.character)).character
        return Cursor(position.line + 1, text, column)

    def range_of(self, line: int, subject: str) -> Range:
        text = self._text(line)
        indent = len(text) - len(text.lstrip())
        start, end = subject_columns(text, subject) or (indent, len(text))
        return Range(self._position(line - 1, text[:start]), self._position(line - 1, text[:end]))

    def edit_to(self, after: bytes) -> TextEdit:
        old = self.lines
        new = _lines(after)
        # The last line has no end, so no edit can start after it.
        start = min(_count_shared(old, new), len(old) - 1, len(new) - 1)
        kept_at_the_end = _count_shared(reversed(old[start:]), reversed(new[start:]))
        end = Position(len(old) - kept_at_the_end, 0)
        if not kept_at_the_end:
            end = self._position(len(old) - 1, old[-1])
        return TextEdit(Range(Position(start, 0), end), "".join(new[start : len(new) - kept_at_the_end]))

    def _position(self, row: int, text_before: str) -> Position:
        return Position(row, self._codec.client_num_units(text_before))

    def _text(self, line: int) -> str:
        if line > len(self.lines):
            return ""
        return self.lines[line - 1].rstrip("\r\n")


def lines_of(selection: Range) -> range:
    return range(selection.start.line + 1, selection.end.line + 2)


def _count_shared(old: Iterable[str], new: Iterable[str]) -> int:
    count = 0
    for old_line, new_line in zip(old, new, strict=False):
        if old_line != new_line:
            break
        count += 1
    return count


def _lines(data: bytes) -> list[str]:
    """With their ends. The last has none, and may be empty."""
    lines = [line.decode(errors="replace") for line in data.splitlines(keepends=True)]
    if not lines or lines[-1].endswith(("\n", "\r")):
        lines.append("")
    return lines
