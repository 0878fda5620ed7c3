"""# Module: syntax.lexer

Finds comments without a grammar.

## Spec
- `lex_opening(source, language)` finds the comments at the top of a file from comment syntax alone.
- `comment_end(source, at, styles)` is where the comment that starts at an offset ends, or 0 if none starts there.

## Agentic Contracts
- It stops at the first text that is not a comment, preamble or import, so text in a string is never a comment.

## Evals
- block_is_read_from_comment_syntax: each language without a grammar → its block
- comment_after_code_is_not_the_block: SQL statement, then a block → nothing
"""

import re

from module_harness.markup.comments import line_start
from module_harness.model.facts import Opening, Piece
from module_harness.model.language import CommentStyle, Language

_SPACE = re.compile(rb"\s*")
_REST_OF_LINE = re.compile(rb"[^\r\n]*")
# A word, since it may end in a prime; a character; a string or a raw string, to the file's end if it is not closed.
_QUOTED = r"""[A-Za-z_][\w']*|''|'\\?"'|"(?:[^"\\]|\\.)*+"?|\{(?P<tag>[a-z_]*)\|.*?(?:\|(?P=tag)\}|\Z)"""


def lex_opening(source: bytes, language: Language) -> Opening:
    pieces: list[Piece] = []
    at = line_start(source, 0)
    if source.startswith(b"#!", at) and not source.startswith(b"#![", at):
        pieces.append(Piece("preamble", at, at := _end(_REST_OF_LINE, source, at)))
    preamble, imports = (re.compile(each.encode(), re.MULTILINE) for each in (language.preamble, language.imports))
    while (at := _end(_SPACE, source, at)) < len(source):
        if (end := _end(preamble, source, at)) > at:
            pieces.append(Piece("preamble", at, end))
        elif end := comment_end(source, at, language.comments):
            pieces.append(Piece("header", at, end))
        elif (end := _end(imports, source, at)) > at:
            pieces.append(Piece("import", at, end))
        else:
            break
        at = end
    return Opening(tuple(pieces), at)


def _end(pattern: re.Pattern[bytes], source: bytes, at: int) -> int:
    found = pattern.match(source, at)
    return found.end() if found else at


def comment_end(source: bytes, at: int, styles: tuple[CommentStyle, ...]) -> int:
    opened = [style for style in styles if source.startswith(style.open.encode(), at)]
    blocks = [style for style in opened if style.close]
    if not blocks:
        return _end(_REST_OF_LINE, source, at) if opened else 0
    # `/**/` is a whole comment: of the styles that end alike, the shortest opener decides.
    close = max(blocks, key=lambda style: len(style.open)).close
    style = min((each for each in blocks if each.close == close), key=lambda each: len(each.open))
    depth = 1
    for mark in _marks(style).finditer(source, at + len(style.open)):
        depth += {"open": 1, "close": -1}.get(mark.lastgroup or "", 0)
        if not depth:
            return mark.end()
    return 0


def _marks(style: CommentStyle) -> re.Pattern[bytes]:
    """What closes or opens a comment of this style, and what hides such a mark."""
    marks = [f"(?P<close>{re.escape(style.close)})"]
    if style.nests:
        marks.append(f"(?P<open>{re.escape(style.open)})")
    if style.escapes == "string":
        marks.append(r"\\.")
    if style.strings:
        marks.append(_QUOTED)
    return re.compile("|".join(marks).encode(), re.DOTALL)
