"""# Module: servers.navigation

## Spec
- `Cursor` is a place in a file's text.
- `entries_at(names, cursor)` gives the symbols whose name is under it, with the entries that mention them.
- `symbols_described_at(names, cursor)` are the symbols that the entry under it is about, and
  `eval_at(names, cursor)` is the eval under it.
- `entries_for(names, symbols)` is the update that adds a Spec entry for each symbol, or None if it adds nothing.

## Agentic Contracts
- A name is looked up among this file's symbols only. Where several share it, the line and then the qualifier decide.
- A new entry is a placeholder, as from `scaffold`: the symbol counts as mentioned only once it is filled in.

## Evals
- hover_tells_methods_of_one_name_apart: `A.open` and `B.open` → each one's own entry
- entry_leads_to_its_symbol: cursor on a name, or elsewhere in the entry → that symbol, or all that it mentions
- quick_fix_adds_one_entry: two unmentioned symbols → an edit for either, and one for both
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from module_harness.analysis.drift import NameComparison
from module_harness.analysis.mentions import Mentions
from module_harness.model.block import Entry, Eval, SectionKind
from module_harness.model.facts import Symbol
from module_harness.model.harness import HarnessUpdate
from module_harness.rewrite.scaffold import scaffold_update


class Cursor(NamedTuple):
    line: int
    """From 1, as in all facts."""
    text: str
    column: int
    """In characters of the line's text."""


def entries_at(names: NameComparison, cursor: Cursor) -> dict[str, list[str]]:
    named = _named_at(names.facts.symbols or (), cursor)
    return {each.name: entries for each in named if (entries := names.entries_about(each.name))}


def symbols_described_at(names: NameComparison, cursor: Cursor) -> list[Symbol]:
    entry = _entry_at(names, cursor, "spec") or _entry_at(names, cursor, "contracts")
    if entry is None:
        return []
    mentions = Mentions([entry.text], names.module_names)
    symbols = names.facts.symbols or ()
    return _named_at(symbols, cursor) or [each for each in symbols if mentions.has(each.name)]


def eval_at(names: NameComparison, cursor: Cursor) -> Eval | None:
    block, entry = names.facts.block, _entry_at(names, cursor, "evals")
    return next((each for each in block.evals if each.line == entry.line), None) if block and entry else None


def entries_for(names: NameComparison, symbols: Sequence[Symbol]) -> HarnessUpdate | None:
    block = names.facts.block
    if not (block and block.is_harness):
        return None
    spec = scaffold_update("", names._replace(public=tuple(symbols)), ()).spec or ()
    return HarnessUpdate(spec=spec) if len(spec) > len(block.entries("spec")) else None


def _entry_at(names: NameComparison, cursor: Cursor, kind: SectionKind) -> Entry | None:
    if block := names.facts.block:
        for entry in block.passages(kind):
            if entry.line <= cursor.line <= block.comment.lines[entry.end_row - 1].number:
                return entry
    return None


def _named_at(symbols: Sequence[Symbol], cursor: Cursor) -> list[Symbol]:
    named, qualified = [], []
    for symbol in symbols:
        *owners, name = symbol.name.split(".")
        if (start := _start_of(name, cursor)) is not None:
            named.append(symbol)
            qualifier = re.search(r"([\w$]*)(?:\.|::|#|->)$", cursor.text[max(start - 200, 0) : start])
            if owners[-1:] == ([qualifier[1]] if qualifier else []):
                qualified.append(symbol)
    return [each for each in named if each.line == cursor.line] or qualified or named


def _start_of(name: str, cursor: Cursor) -> int | None:
    """Symbols are sought by their own names, since no one pattern fits `valid?`, `do-it` and `$el`."""
    start = cursor.text.find(name, max(cursor.column - len(name), 0), cursor.column + len(name))
    around = cursor.text[max(start - 1, 0) : start] + cursor.text[start + len(name) :][:1]
    return start if start >= 0 and not re.search(r"\w", around) else None
