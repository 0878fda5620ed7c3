"""# Module: project.touched

Finds the entries that an edit of one file has put in doubt, without listing the project or reading the whole record.

## Spec
- `check_evidence(workspace, path)` gives the verdicts that `check` would give on the changed definitions of that file.
  It gives None if one is gone or has other imports, or the file of its entry is gone: only the whole project shows
  whether that is just a move.

## Agentic Contracts
- `check_evidence` reads the file's own card. Only if a definition has changed does it read the files of the entries
  that rest on it.
- `check_evidence` says nothing of a file that has moved and has no card under its new path, or of one in which a
  syntax error hides evidence, as half-written code does. `check` tells of both.

## Evals
- edit_gets_the_findings_of_check: random edits of evidence → the same findings at the edited file
- moved_definition_is_no_news: constant moved to another file → None, and the hook is silent
- entry_whose_file_moved_is_still_quoted: header renamed, then its evidence edited → the hook quotes the entry
"""

import os
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from module_harness.claims.cards import Card, Seen, card_path, empty_card, read_card
from module_harness.claims.entries import entries_of, entry_id
from module_harness.claims.seen import Difference, has_same_imports, is_hidden, own_difference
from module_harness.claims.units import CodeFile, Unit, code_file, label_of, whole_file
from module_harness.markup.page import is_page, read_page
from module_harness.model.digest import Quote
from module_harness.model.errors import HarnessError
from module_harness.project.one_file import Verdict
from module_harness.rules.catalog import enabled, severity_of
from module_harness.rules.claim_rules import CLAIM_RULES, ChangedDefinition, Doubts
from module_harness.syntax.reading import read_block, read_code, read_definitions
from module_harness.workspace.files import read_if_present, read_source
from module_harness.workspace.root import is_inside
from module_harness.workspace.settings import matching
from module_harness.workspace.workspace import Workspace


class _Resting(NamedTuple):
    """One entry on one definition."""

    file: str
    entry_id: str
    name: str
    versions: tuple[Seen, ...]


def check_evidence(workspace: Workspace, path: str) -> list[Verdict] | None:
    card = _read_card(workspace, path)
    if not card.seen:
        return []
    try:
        file = _read_units(workspace, path)
    except HarnessError:
        return None
    all_resting = list(_all_resting(card))
    if any(is_hidden(resting.name, resting.versions, file) for resting in all_resting):
        return []
    entries_in = cache(partial(_entries_resting_on, workspace, path))
    changed: dict[str, list[tuple[Quote, Difference]]] = {}
    for resting in all_resting:
        unit = file.units.get(resting.name)
        if unit is None:
            return None
        alike = [seen for seen in resting.versions if own_difference(seen, unit) is None]
        if alike and not any(has_same_imports(seen, file, unit) for seen in alike):
            return None
        difference = own_difference(resting.versions[0], unit)
        if alike or difference is None:
            continue
        if not os.path.exists(os.path.join(workspace.root, resting.file)):
            # The entry may have moved with its file.
            return None
        quote = entries_in(resting.file).get(resting.entry_id)
        if quote is not None:
            quote = quote._replace(against=unit.print.exact)
            changed.setdefault(resting.name, []).append((quote, difference))
    definitions = [_changed_definition(file.units[name], sorted(pairs)) for name, pairs in changed.items()]
    complaints = enabled(CLAIM_RULES.apply(Doubts(definitions, ())), path, workspace.settings)
    return [Verdict(severity_of(complaint, path, workspace.settings), complaint) for complaint in complaints]


def _changed_definition(unit: Unit, pairs: list[tuple[Quote, Difference]]) -> ChangedDefinition:
    quotes = tuple(quote for quote, _ in pairs)
    _, difference = pairs[0]
    label = label_of(unit.ref.name, unit.ref.file)
    return ChangedDefinition(unit.ref.name, label, unit.line, difference, quotes, is_on_record=True, is_named=False)


def _all_resting(card: Card) -> Iterator[_Resting]:
    for file, entries in card.seen.items():
        for resting_id, definitions in entries.items():
            for name, versions in definitions.items():
                yield _Resting(file, resting_id, name, versions)


def _read_card(workspace: Workspace, file: str) -> Card:
    data = read_if_present(workspace.root, card_path(file), {})
    if data is None:
        return empty_card()
    return read_card(data, card_path(file))


def _read(workspace: Workspace, path: str) -> bytes:
    full_path = os.path.join(workspace.root, path)
    if not is_inside(workspace.root, full_path):
        raise HarnessError("is outside the project")
    return read_source(full_path)


def _read_units(workspace: Workspace, path: str) -> CodeFile:
    data = _read(workspace, path)
    language = workspace.language(path, data)
    if language is not None and language.grammar:
        code = read_code(data, language)
        if code is not None:
            return code_file(path, read_definitions(data, language) or (), code)
    return whole_file(path, data, language)


def _entries_resting_on(workspace: Workspace, path: str, file: str) -> dict[str, Quote]:
    """By id: those entries of `file` that are still written there, and are on record with evidence in `path`."""
    if matching(workspace.settings.exclude, [file]):
        return {}
    try:
        lines = _lines_of_entries(workspace, file)
    except HarnessError:
        return {}
    quotes = {}
    for recorded_id, recorded in _read_card(workspace, file).entries.items():
        if recorded_id in lines and path in recorded.files:
            quotes[recorded_id] = Quote(file, lines[recorded_id], recorded.text)
    return quotes


def _lines_of_entries(workspace: Workspace, file: str) -> dict[str, int]:
    data = _read(workspace, file)
    language = workspace.language(file, data)
    lines: dict[str, int] = {}
    if language is not None:
        block, _ = read_block(data, language)
        if block:
            lines = {entry.id: entry.line for entry in entries_of(block)}
    if is_page(file):
        for passage in read_page(data).passages:
            lines.setdefault(entry_id(passage.text), passage.line)
    return lines
