"""# Module: servers.navigation

Finds what an editor's cursor is on: a symbol, an entry or an eval.

## Spec
- A `Cursor` counts its line from 1, and its column in characters.
- `symbols_at(names, cursor)` are the symbols whose name is under it. `is_on_name(name, cursor)` is true when the last
  part of a qualified name is.
- `symbols_described_at(names, cursor)` are the symbols that the entry under it is about, and
  `eval_at(names, cursor)` is the eval under it.

## Agentic Contracts
- `symbols_at` looks a name up among this file's symbols only. Where several share it, the line and then the qualifier
  decide.

## Evals
- hover_tells_methods_of_one_name_apart: `A.open` and `B.open` → each one's own entry
- entry_leads_to_its_symbol: cursor on a name, or elsewhere in the entry → that symbol, or all that it mentions
"""

import re
from typing import NamedTuple

from module_harness.analysis.drift import NameComparison
from module_harness.model.block import Entry, Eval, SectionKind
from module_harness.model.facts import Symbol

_LONGEST_QUALIFIER = 200


class Cursor(NamedTuple):
    """A place in a file, with the text of its line."""

    line: int
    """From 1, as in all facts."""
    text: str
    column: int
    """In characters of the line's text."""


def symbols_at(names: NameComparison, cursor: Cursor) -> list[Symbol]:
    named = []
    qualified = []
    for symbol in names.facts.symbols or ():
        owner, _, short_name = symbol.name.rpartition(".")
        start = _start_of(short_name, cursor)
        if start is None:
            continue
        named.append(symbol)
        own_qualifier = owner.rpartition(".")[2] or None
        if own_qualifier == _qualifier_before(start, cursor.text):
            qualified.append(symbol)
    defined_here = [symbol for symbol in named if symbol.line == cursor.line]
    return defined_here or qualified or named


def is_on_name(name: str, cursor: Cursor) -> bool:
    return _start_of(name.rpartition(".")[2], cursor) is not None


def symbols_described_at(names: NameComparison, cursor: Cursor) -> list[Symbol]:
    entry = _entry_at(names, cursor, "spec") or _entry_at(names, cursor, "contracts")
    if entry is None:
        return []
    mentions = names.mentions_in([entry.text])
    mentioned = [symbol for symbol in names.facts.symbols or () if mentions.has(symbol.name)]
    return symbols_at(names, cursor) or mentioned


def eval_at(names: NameComparison, cursor: Cursor) -> Eval | None:
    block = names.facts.block
    entry = _entry_at(names, cursor, "evals")
    if block is None or entry is None:
        return None
    for written in block.evals:
        if written.line == entry.line:
            return written
    return None


def _entry_at(names: NameComparison, cursor: Cursor, kind: SectionKind) -> Entry | None:
    block = names.facts.block
    if block is None:
        return None
    for entry in block.passages(kind):
        last_line = block.comment.lines[entry.end_row - 1].number
        if entry.line <= cursor.line <= last_line:
            return entry
    return None


def _qualifier_before(start: int, text: str) -> str | None:
    found = re.search(r"([\w$]*)(?:\.|::|#|->)$", text[max(start - _LONGEST_QUALIFIER, 0) : start])
    return found[1] if found else None


def _start_of(name: str, cursor: Cursor) -> int | None:
    """Symbols are sought by their own names, since no one pattern fits `valid?`, `do-it` and `$el`."""
    start = cursor.text.find(name, max(cursor.column - len(name), 0), cursor.column + len(name))
    if start < 0:
        return None
    end = start + len(name)
    neighbours = cursor.text[max(start - 1, 0) : start] + cursor.text[end : end + 1]
    if re.search(r"\w", neighbours):
        return None
    return start
