"""# Module: servers.buffer

## Spec
- `Buffer(path, data, codec)` is one file's text with the editor's way of counting columns.
- `Buffer.cursor(position)` reads an editor's position, and `Buffer.range_of(line, subject)` marks a name on a
  line, or else the line's text.
- `Buffer.edit_to(after)` is the one edit, in whole lines, that gives other bytes.

## Agentic Contracts
- Lines end at LF, CRLF or CR alone, as the protocol says. pygls also splits at form feeds and U+2028.

## Evals
- columns_follow_the_agreed_encoding: emoji and accents before a name → UTF-8, UTF-16 and UTF-32 columns
- edit_gives_the_wanted_bytes: random texts and line ends → the edit applied equals the target
"""

from itertools import takewhile

from lsprotocol.types import Position, Range, TextEdit
from pygls.workspace import PositionCodec

from module_harness.render.text import subject_columns
from module_harness.servers.navigation import Cursor


class Buffer:
    def __init__(self, path: str, data: bytes, codec: PositionCodec) -> None:
        self.path, self.data, self._codec = path, data, codec
        self.lines = _lines(data)

    def cursor(self, position: Position) -> Cursor:
        text = self._text(position.line + 1)
        column = self._codec.position_from_client_units([f"{text}\n"], Position(0, position.character)).character
        return Cursor(position.line + 1, text, column)

    def range_of(self, line: int, subject: str) -> Range:
        text = self._text(line)
        columns = subject_columns(text, subject) or (len(text) - len(text.lstrip()), len(text))
        return Range(*(Position(line - 1, self._codec.client_num_units(text[:each])) for each in columns))

    def edit_to(self, after: bytes) -> TextEdit:
        old, new = self.lines, _lines(after)
        start = min(_shared(old, new), len(old) - 1, len(new) - 1)
        kept = _shared(old[start:][::-1], new[start:][::-1])
        end = Position(len(old) - kept, 0) if kept else Position(len(old) - 1, self._codec.client_num_units(old[-1]))
        return TextEdit(Range(Position(start, 0), end), "".join(new[start : len(new) - kept]))

    def _text(self, line: int) -> str:
        return self.lines[line - 1].rstrip("\r\n") if line <= len(self.lines) else ""


def _shared(old: list[str], new: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))


def _lines(data: bytes) -> list[str]:
    """With their ends. The last has none, and may be empty."""
    lines = [line.decode(errors="replace") for line in data.splitlines(keepends=True)]
    return lines if lines and not lines[-1].endswith(("\n", "\r")) else [*lines, ""]
