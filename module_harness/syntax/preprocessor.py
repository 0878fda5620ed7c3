"""# Module: syntax.preprocessor

Tells the C preprocessor's lines from the code between them, without a grammar.

## Spec
- `split_source(source)` gives the `Parts` of a file: its code alone, its directives and its comments.
- `overwrite(text, start, end, put)` writes other text over a stretch of a file, for the parser to see.

## Agentic Contracts
- `split_source` and `overwrite` change no offset, and keep line ends.
- `split_source` starts no directive at a `#` in a comment or a string.

## Evals
- directive_in_a_comment_or_string_is_text: `#else` in a comment and in a raw string → no directive
"""

import re
from typing import NamedTuple

_PIECE = re.compile(
    rb"""(?xms)
      (?P<comment> /\*.*?(?:\*/|\Z) | //(?:\\\r?\n|[^\n])*+ )
    | (?P<directive> (?:^|(?<=\A\xef\xbb\xbf))[ \t]*+\#
        (?:\\\r?\n | /\*.*?(?:\*/|\Z) | "(?:\\[^\n]|[^"\\\n])*+" | /(?!/) | [^/\n])*+ )
    | R"(?P<mark>[^\s()"]{0,16})\(.*?(?:\)(?P=mark)"|\Z)
    | "(?:\\\r?\n|\\.|[^"\\\n])*+"?
    | '(?:\\.[^'\n]{0,8}|[^'\\\n])'
    """
)
_TO_SPACES = bytes(byte if byte in b"\r\n" else ord(" ") for byte in range(256))


class Parts(NamedTuple):
    """A file, taken apart."""

    code: bytes
    """The file with spaces for its comments and directives, and a lone quote for each literal."""
    directives: list[tuple[int, int]]
    comments: list[tuple[int, int]]


def split_source(source: bytes) -> Parts:
    code = bytearray(source)
    directives = []
    comments = []
    for piece in _PIECE.finditer(source):
        put = b""
        if piece["comment"]:
            comments.append(piece.span())
        elif piece["directive"]:
            directives.append(piece.span())
        else:
            put = b'"'
        overwrite(code, piece.start(), piece.end(), put)
    return Parts(bytes(code), directives, comments)


def overwrite(text: bytearray, start: int, end: int, put: bytes = b"") -> None:
    """`put` must fit on the stretch's first line. The rest becomes spaces."""
    text[start:end] = put + text[start + len(put) : end].translate(_TO_SPACES)
