"""# Module: syntax.shortcuts

Respells a query so that tree-sitter compiles it several times as fast, and it still finds the same.

For each node that a pattern gives children, tree-sitter searches the grammar's parse table for every way to reach
them, which can take 100 ms. But it starts only from the first branch of a choice, and an `ERROR` ends the search at
once. So `(parent CHILDREN)` becomes `(parent [DECOY CHILDREN])`, where the decoy is an `ERROR` that no tree has.

The search is also how tree-sitter learns that a node may fail to match further on, so that the node's later siblings
must be tried too. It does the same for a node that has or holds a capture, so those get the capture `PLACEHOLDER`.

## Spec
- `with_shortcuts(text, grammar)` is the query's text with a decoy in each node that can take one.
- `PLACEHOLDER` is the capture that it adds, which the caller disables.

## Agentic Contracts
- Every pattern stays on its line.
- Tree-sitter no longer refuses a pattern that cannot match, so this is only for queries that are known to be right.
- Run the result with `matches`. `captures` trusts the search, and would give a part of a match that then fails.

## Evals
- shortcuts_change_no_match: each built-in query on each sample, whole and broken → the same matches
- later_sibling_is_still_tried: the first child that fits fails further on → the match at a later one
- node_that_cannot_take_a_decoy_is_left: a wildcard, a last anchor or a late `!field` → the same text
"""

import re
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Language as Grammar

PLACEHOLDER = "_placeholder"

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|;.*|\(#|[@!]?\w[\w./-]*|\S')
# A group cannot start with an anchor or a field, but it can with a directive, and this one does nothing.
_GROUP = "((#set! _) "
# The anchor makes tree-sitter give up on the decoy at the first child, so it costs nothing to run.
_DECOY = f"{_GROUP}. (MISSING ERROR) @{PLACEHOLDER})"


class _Part(NamedTuple):
    """A token, and its offset. An opening bracket stands for all that it holds."""

    text: str
    start: int


def with_shortcuts(text: str, grammar: Grammar) -> str:
    insertions = []
    # The parts of each bracket that is open, from that bracket on.
    opened: list[list[_Part]] = [[]]
    for found in _TOKEN.finditer(text):
        part = _Part(found[0], found.start())
        if part.text in (")", "]"):
            children = _children(opened.pop(), grammar)
            if children and _can_be_grouped([child.text for child in children]):
                insertions += _insertions(children, end=part.start)
        elif not part.text.startswith(";"):
            opened[-1].append(part)
            if part.text in ("(", "[", "(#"):
                opened.append([part])
    for offset, inserted in sorted(insertions, reverse=True):
        text = text[:offset] + inserted + text[offset:]
    return text


def _children(parts: list[_Part], grammar: Grammar) -> list[_Part]:
    """What follows a node's type and its `!field`s. Nothing for a wildcard, which is never searched, or a group."""
    if parts[0].text != "(" or len(parts) < 3:
        return []
    kind = grammar.id_for_node_kind(parts[1].text, True)
    if not kind or grammar.node_kind_is_supertype(kind):
        return []
    children = parts[2:]
    while children and children[0].text.startswith("!"):
        children.pop(0)
    return children


def _can_be_grouped(children: list[str]) -> bool:
    """Whether they mean the same in a group inside a choice."""
    if children[0] == "(#" or children[-1] == "." or any(child.startswith("!") for child in children):
        return False
    if children[0] == "." and ("?" in children or "*" in children):
        return False
    # Of a choice before an anchor, tree-sitter tries later siblings for the last branch alone.
    return ("[", ".") not in pairwise(children)


def _insertions(children: list[_Part], end: int) -> list[tuple[int, str]]:
    insertions = [(children[0].start, f"[{_DECOY} {_GROUP}"), (end, ")]")]
    for child in children[1:]:
        if child.text == ".":
            insertions.append((child.start, f" @{PLACEHOLDER} "))
    return insertions
