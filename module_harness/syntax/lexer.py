"""
# Module: syntax.lexer

Finds comments from a language's comment syntax alone, for those that have no grammar.

## Spec
- `lex_opening(source, language)` lists the comments, preamble and imports at the top of a file.
- `comment_end(source, at, styles)` is where the comment that starts at an offset ends, or 0 if none starts there or
  it is never closed.
- `has_shebang_at(source, at)` is true for `#!`, but not for Rust's `#![`.

## Agentic Contracts
- `lex_opening` stops at the first text that is not a comment, preamble or import, so text in a string is never a
  comment.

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
    preamble = re.compile(language.preamble.encode(), re.MULTILINE)
    imports = re.compile(language.imports.encode(), re.MULTILINE)
    pieces: list[Piece] = []
    at = line_start(source, 0)
    if has_shebang_at(source, at):
        end = _end(_REST_OF_LINE, source, at)
        pieces.append(Piece("preamble", at, end))
        at = end
    at = _end(_SPACE, source, at)
    while at < len(source):
        piece = Piece("preamble", at, _end(preamble, source, at))
        if piece.end <= at:
            piece = Piece("header", at, comment_end(source, at, language.comments))
        if piece.end <= at:
            piece = Piece("import", at, _end(imports, source, at))
        if piece.end <= at:
            break
        pieces.append(piece)
        at = _end(_SPACE, source, piece.end)
    return Opening(tuple(pieces), at)


def has_shebang_at(source: bytes, at: int) -> bool:
    return source.startswith(b"#!", at) and not source.startswith(b"#![", at)


def _end(pattern: re.Pattern[bytes], source: bytes, at: int) -> int:
    found = pattern.match(source, at)
    return found.end() if found else at


def comment_end(source: bytes, at: int, styles: tuple[CommentStyle, ...]) -> int:
    opened = [style for style in styles if source.startswith(style.open.encode(), at)]
    if not opened:
        return 0
    blocks = [style for style in opened if style.close]
    if not blocks:
        return _end(_REST_OF_LINE, source, at)
    # `/**/` is a whole comment: of the styles that end alike, the shortest opener decides.
    close = max(blocks, key=lambda block: len(block.open)).close
    ending_alike = [block for block in blocks if block.close == close]
    style = min(ending_alike, key=lambda block: len(block.open))
    depth = 1
    for mark in _marks(style).finditer(source, at + len(style.open)):
        if mark.lastgroup == "open":
            depth += 1
        elif mark.lastgroup == "close":
            depth -= 1
        if depth == 0:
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
