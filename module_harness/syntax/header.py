"""# Module: syntax.header

Reads the top of a file, where its block must stand.

## Spec
- `find_opening(root, source, language)` lists what stands above the first declaration.
- `find_block(source, opening, language)` is the first block among its comments, where ordinary documentation comes
  last. `block_in(source, group)` is the block of one comment.

## Agentic Contracts
- Text in a string, a function or an inline module is never the block.
- A comment is decoded only if it passes the byte test, so a Latin-1 licence above the block does no harm.

## Evals
- preamble_may_come_first: shebang, licence, pragma or imports → the block is still found
- block_after_a_declaration_is_ignored: harness inside or below a function → no block
"""

import re
from collections.abc import Iterator
from typing import Literal

from tree_sitter import Node

from module_harness.markup.comments import Group, comment_groups, line_start, read_comment
from module_harness.markup.headings import may_hold_block
from module_harness.markup.reader import read_block
from module_harness.model.block import Block
from module_harness.model.facts import Opening, Piece
from module_harness.model.language import Language
from module_harness.syntax.lexer import lex_opening
from module_harness.syntax.queries import Captures, captures_in, load_query

_ROLES: tuple[Literal["anchor", "preamble", "import"], ...] = ("anchor", "preamble", "import")
_PATTERN_DEPTH = 2
_LINE_OF_TEXT = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(?=[\w#])")


def find_opening(root: Node | None, source: bytes, language: Language) -> Opening:
    query = load_query(language, "header")
    if root is None or query is None:
        return lex_opening(source, language)
    pieces: list[Piece] = []
    # After a bad syntax error the root itself is the error, and its loose tokens are code.
    levels, done = [_children(root, named_only=not root.is_error)], 0
    end, is_enclosed = len(source), False
    while node := _next(levels):
        start, done = _start(source, done, node), node.end_byte
        found = captures_in(node, query, _PATTERN_DEPTH)
        whole = _captures_of_all(node, found)
        headers = sorted(Piece("header", *each.byte_range) for each in found.get("header", ()))
        if _is_shebang(source, node):
            pieces.append(Piece("preamble", *node.byte_range))
        elif {"import", "descend"} <= whole:
            # An include guard may hold the block, but a new one goes above it.
            pieces.append(Piece("import", start, done := node.start_byte + 1))
            levels.append(_children(node, named_only=True))
        elif role := next((each for each in _ROLES if each in whole), None):
            # Some grammars put the comment after an import inside it.
            pieces += [Piece(role, start, headers[0].start if headers else node.end_byte), *headers]
        elif "header" in whole or (headers and "comment" in whole):
            pieces += headers
        elif not is_enclosed and (bodies := set(found.get("descend", ())).difference(found.get("import", ()))):
            inner = min(bodies, key=lambda each: each.start_byte)
            closer = inner.children[-1] if inner.child_count else inner
            end, is_enclosed = inner.end_byte if closer.is_named else closer.start_byte, True
            first = inner.named_child(0).start_byte if inner.named_child_count else end
            pieces.append(Piece("enclosure", node.start_byte, first))
            levels, done = [_children(inner, named_only=True)], first
        elif node.is_error and node.child_count:
            levels, done = [_children(node, named_only=False)], start
        elif "comment" not in whole:
            return Opening(tuple(pieces), start)
    return Opening(tuple(pieces), end)


def find_block(source: bytes, opening: Opening, language: Language) -> Block | None:
    ordinary = None
    for group in comment_groups(source, opening, language.comments):
        block = block_in(source, group)
        if block and not block.is_ordinary:
            return block
        ordinary = ordinary or block
    return ordinary


def block_in(source: bytes, group: Group) -> Block | None:
    if not may_hold_block(source[group.start : group.end + 1]):
        return None
    return read_block(read_comment(source, group))


def _next(levels: list[Iterator[Node]]) -> Node | None:
    while levels:
        if node := next(levels[-1], None):
            return node
        levels.pop()
    return None


def _start(source: bytes, done: int, node: Node) -> int:
    """A node starts with the text before it that has no node: a repaired macro, or the `#` of a directive."""
    found = _LINE_OF_TEXT.search(source, done, node.start_byte)
    return found.end() if found else node.start_byte


def _children(parent: Node, *, named_only: bool) -> Iterator[Node]:
    cursor = parent.walk()
    more = cursor.goto_first_child()
    while more:
        if (node := cursor.node) and (node.is_named or not named_only):
            yield node
        more = cursor.goto_next_sibling()


def _captures_of_all(node: Node, found: Captures) -> set[str]:
    """The captures that have all of the node's bytes."""
    whole = set()
    for capture, captured in found.items():
        for each in captured:
            if each.byte_range == node.byte_range:
                whole.add(capture)
    return whole


def _is_shebang(source: bytes, node: Node) -> bool:
    start = node.start_byte
    return source.startswith(b"#!", start) and start == line_start(source, 0) and not source.startswith(b"#![", start)
