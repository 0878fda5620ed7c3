"""# Module: syntax.header

Reads the top of a file, where its block must stand.

## Spec
- `find_opening(root, source, language)` lists the comments, preamble and imports above the first declaration, and
  where the code starts.
- `find_block(source, opening, language)` is the first block among its comments, where ordinary documentation comes
  last. `block_in(source, group)` is the block of one comment.

## Agentic Contracts
- `find_opening` stops at the first code, so a comment in or below a function is never the block. It enters only what
  `header.scm` descends into, such as an include guard, and syntax errors.
- `block_in` decodes a comment only if it passes the byte test, so a Latin-1 licence above the block does no harm.

## Evals
- preamble_may_come_first: shebang, licence, pragma or imports → the block is still found
- block_after_a_declaration_is_ignored: harness inside or below a function → no block
"""

import re
from collections.abc import Iterator
from typing import Literal

from tree_sitter import Node, Query

from module_harness.markup.comments import Group, comment_groups, line_start, read_comment
from module_harness.markup.headings import may_hold_block
from module_harness.markup.reader import read_block
from module_harness.model.block import Block
from module_harness.model.facts import Opening, Piece
from module_harness.model.language import Language
from module_harness.syntax.lexer import has_shebang_at, lex_opening
from module_harness.syntax.queries import Captures, captures_in, load_query

_ROLES: tuple[Literal["anchor", "preamble", "import"], ...] = ("anchor", "preamble", "import")
_PATTERN_DEPTH = 2
_LINE_OF_TEXT = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(?=[\w#])")


def find_opening(root: Node | None, source: bytes, language: Language) -> Opening:
    query = load_query(language, "header")
    if root is None or query is None:
        return lex_opening(source, language)
    return _OpeningReader(root, source, query).read()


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


class _OpeningReader:
    """Goes through the nodes at the top of a file, up to the first one that is code."""

    def __init__(self, root: Node, source: bytes, query: Query) -> None:
        self._source = source
        self._query = query
        self._pieces: list[Piece] = []
        # After a bad syntax error the root itself is the error, and its loose tokens are code.
        self._levels = [_children(root, named_only=not root.is_error)]
        """The nodes that are still to be read, the innermost level last."""
        self._read_to = 0
        self._end = len(source)
        """Where code would start, if there is none."""
        self._is_enclosed = False

    def read(self) -> Opening:
        while self._levels:
            node = next(self._levels[-1], None)
            if node is None:
                self._levels.pop()
                continue
            start = _start(self._source, self._read_to, node)
            self._read_to = node.end_byte
            if not self._take(node, start):
                return Opening(tuple(self._pieces), start)
        return Opening(tuple(self._pieces), self._end)

    def _take(self, node: Node, start: int) -> bool:
        """False if the node is code."""
        found = captures_in(node, self._query, _PATTERN_DEPTH)
        whole = _captures_of_all(node, found)
        headers = sorted(Piece("header", *comment.byte_range) for comment in found.get("header", ()))
        roles = [role for role in _ROLES if role in whole]
        if _is_shebang(self._source, node):
            self._pieces.append(Piece("preamble", *node.byte_range))
        elif "import" in whole and "descend" in whole:
            self._enter_guard(node, start)
        elif roles:
            # Some grammars put the comment after an import inside it.
            end = headers[0].start if headers else node.end_byte
            self._pieces += [Piece(roles[0], start, end), *headers]
        elif "header" in whole or (headers and "comment" in whole):
            self._pieces += headers
        else:
            return self._enter(node, start, found) or "comment" in whole
        return True

    def _enter(self, node: Node, start: int, found: Captures) -> bool:
        """False if the block cannot stand inside the node."""
        bodies = set(found.get("descend", ())).difference(found.get("import", ()))
        if bodies and not self._is_enclosed:
            self._enter_enclosure(node, min(bodies, key=lambda body: body.start_byte))
            return True
        if node.is_error and node.child_count:
            self._levels = [_children(node, named_only=False)]
            self._read_to = start
            return True
        return False

    def _enter_guard(self, guard: Node, start: int) -> None:
        """An include guard may hold the block, but a new one goes above it."""
        self._read_to = guard.start_byte + 1
        self._pieces.append(Piece("import", start, self._read_to))
        self._levels.append(_children(guard, named_only=True))

    def _enter_enclosure(self, enclosure: Node, body: Node) -> None:
        """In `defmodule` and the like, the opening goes on in the body, and ends with it."""
        self._is_enclosed = True
        closer = body.children[-1] if body.child_count else body
        self._end = body.end_byte if closer.is_named else closer.start_byte
        self._read_to = body.named_child(0).start_byte if body.named_child_count else self._end
        self._pieces.append(Piece("enclosure", enclosure.start_byte, self._read_to))
        self._levels = [_children(body, named_only=True)]


def _start(source: bytes, done: int, node: Node) -> int:
    """A node starts with the text before it that has no node: a repaired macro, or the `#` of a directive."""
    found = _LINE_OF_TEXT.search(source, done, node.start_byte)
    return found.end() if found else node.start_byte


def _children(parent: Node, *, named_only: bool) -> Iterator[Node]:
    cursor = parent.walk()
    more = cursor.goto_first_child()
    while more:
        node = cursor.node
        if node and (node.is_named or not named_only):
            yield node
        more = cursor.goto_next_sibling()


def _captures_of_all(node: Node, found: Captures) -> set[str]:
    """The captures that have all of the node's bytes."""
    whole = set()
    for capture, captured in found.items():
        for inner in captured:
            if inner.byte_range == node.byte_range:
                whole.add(capture)
    return whole


def _is_shebang(source: bytes, node: Node) -> bool:
    return has_shebang_at(source, node.start_byte) and node.start_byte == line_start(source, 0)
