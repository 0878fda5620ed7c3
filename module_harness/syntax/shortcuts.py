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
- `with_shortcuts` keeps every pattern on its line.
- After `with_shortcuts`, tree-sitter no longer refuses a pattern that cannot match, so it is only for queries that
  are known to be right.
- Where `with_shortcuts` makes a difference, it is a match more: at a later sibling that the search wrongly rules out,
  or of a run of siblings directly inside a syntax error.
- The text from `with_shortcuts` must be run with `matches`. `captures` trusts the search, and would give a part of a
  match that then fails.

## Evals
- shortcuts_change_no_match: each built-in query on each sample, whole and broken → the same matches
- later_sibling_is_still_tried: the first child that fits fails further on → the match at a later one
- node_that_cannot_take_a_decoy_is_left: a wildcard, a last anchor or a late `!field` → the same text
"""

import re
from itertools import pairwise

from tree_sitter import Language as Grammar

PLACEHOLDER = "_placeholder"

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|;.*|\(#|[@!]?\w[\w./-]*|\S')
# A group cannot start with an anchor or a field, but it can with a directive, and this one does nothing.
_GROUP = "((#set! _) "
# The anchor makes tree-sitter give up on the decoy at the first child, so it costs nothing to run.
_DECOY = f"{_GROUP}. (MISSING ERROR) @{PLACEHOLDER})"


def with_shortcuts(text: str, grammar: Grammar) -> str:
    insertions = []
    # The tokens of each bracket that is open, from that bracket on. An inner one is there only by its opening.
    opened: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(text):
        if token[0] in (")", "]"):
            children = _children(opened.pop(), grammar)
            if children and _can_be_grouped([child[0] for child in children]):
                insertions += _insertions(children, end=token.start())
        elif not token[0].startswith(";"):
            opened[-1].append(token)
            if token[0] in ("(", "[", "(#"):
                opened.append([token])
    for offset, inserted in sorted(insertions, reverse=True):
        text = text[:offset] + inserted + text[offset:]
    return text


def _children(tokens: list[re.Match[str]], grammar: Grammar) -> list[re.Match[str]]:
    """What follows a node's type and its `!field`s. Nothing for a wildcard, which is never searched, or a group."""
    if len(tokens) < 3 or tokens[0][0] != "(":
        return []
    node_type, *children = tokens[1:]
    kind = grammar.id_for_node_kind(node_type[0], True)
    if not kind or grammar.node_kind_is_supertype(kind):
        return []
    while children and children[0][0].startswith("!"):
        children.pop(0)
    return children


def _can_be_grouped(children: list[str]) -> bool:
    """Whether they mean the same in a group inside a choice."""
    has_only_predicates = children[0] == "(#"
    has_last_anchor = children[-1] == "."
    has_late_negation = any(child.startswith("!") for child in children)
    may_skip_the_first = children[0] == "." and ("?" in children or "*" in children)
    # Of a choice before an anchor, tree-sitter tries later siblings for the last branch alone.
    anchors_a_choice = ("[", ".") in pairwise(children)
    return not (has_only_predicates or has_last_anchor or has_late_negation or may_skip_the_first or anchors_a_choice)


def _insertions(children: list[re.Match[str]], end: int) -> list[tuple[int, str]]:
    insertions = [(children[0].start(), f"[{_DECOY} {_GROUP}"), (end, ")]")]
    for child in children[1:]:
        if child[0] == ".":
            insertions.append((child.start(), f" @{PLACEHOLDER} "))
    return insertions
