"""# Module: claims.outlines

Tells cheaply which parts of the record need no second look, so that a check of an unchanged project stays fast.

## Spec
- `outline_cards(record, codebase, passages, files)` gives an `Outline` for each of the files that has a card: whether
  its entries and definitions are still those on the card.
- `outlines_table(tables)` remembers each until the stamp of its card or of its file changes.

## Agentic Contracts
- An `Outline` looks at no other file. Where `is_settled` is true, the cards that its entries rest in and the paths that
  they point to must still be looked at; where it is false, all may yet be well.

## Evals
- remembered_outlines_change_no_verdict: random edits and confirms → the same states with and without the cache
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple
from zlib import crc32

from module_harness.claims.cards import Card, card_path
from module_harness.claims.code import Codebase
from module_harness.claims.entries import entries_of
from module_harness.claims.passages import Passages
from module_harness.claims.record import Record
from module_harness.claims.seen import has_same_imports, own_difference
from module_harness.index.tables import Table, Tables
from module_harness.workspace.tree import UNTRUSTED


class Outline(NamedTuple):
    """One card, held against its file."""

    stamps: tuple[int, int]
    has_same_entries: bool
    """The block's entries, and a page's passages, are exactly those on record."""
    has_every_name: bool
    """No definition that entries rest on has gone, or moved away."""
    is_settled: bool
    """It has the same entries, and every definition is as it was seen."""
    entries: int
    rests_in: dict[str, int]
    """For each file that its entries rest in, a checksum of which entries do."""
    cited_by: dict[str, int]
    """The same from the other side: for each file with entries that rest here, a checksum of which."""
    bare_evals: tuple[int, ...]
    """The lines of evals that were confirmed without a test."""


def outlines_table(tables: Tables) -> Table[Outline]:
    return tables.named("outlines", Outline)


def outline_cards(record: Record, codebase: Codebase, passages: Passages, files: Iterable[str]) -> dict[str, Outline]:
    tree = codebase.snapshot.tree
    cards = {file: card_path(file) for file in files if file in record.files}
    tree.present([*cards, *cards.values()])
    table = outlines_table(codebase.snapshot.tables)
    remembered = table.rows(cards)
    outlines = {}
    changed = {}
    for file, path in cards.items():
        stamps = (tree.stamps[file], tree.stamps[path])
        outline = remembered.get(file)
        if outline and outline.stamps == stamps:
            outlines[file] = outline
        else:
            changed[file] = stamps
    codebase.load([file for file in changed if record.card(file).seen])
    for file, stamps in changed.items():
        outlines[file] = _outline(record.card(file), file, codebase, passages, stamps)
        if UNTRUSTED not in stamps:
            table.set(file, outlines[file])
    return outlines


def _outline(card: Card, file: str, codebase: Codebase, passages: Passages, stamps: tuple[int, int]) -> Outline:
    resting: dict[str, list[str]] = {}
    for entry_id, line in card.entries.items():
        for evidence_file in line.files:
            resting.setdefault(evidence_file, []).append(entry_id)
    has_same_entries = _has_the_same_entries(card, file, codebase, passages)
    return Outline(
        stamps=stamps,
        has_same_entries=has_same_entries,
        has_every_name=_has_every_name(card, file, codebase),
        is_settled=has_same_entries and _has_the_same_code(card, file, codebase),
        entries=len(card.entries),
        rests_in={evidence_file: _checksum(entry_ids) for evidence_file, entry_ids in resting.items()},
        cited_by={entry_file: _checksum(entries) for entry_file, entries in card.seen.items()},
        bare_evals=_bare_evals(card, file, codebase),
    )


def _has_the_same_entries(card: Card, file: str, codebase: Codebase, passages: Passages) -> bool:
    page_ids = card.page_entries.keys()
    if page_ids and card.plain.union(page_ids) != {passage.id for passage in passages.of(file)}:
        return False
    block_ids = card.entries.keys() - page_ids
    if not block_ids:
        return True
    digest = codebase.snapshot.digests([file]).get(file)
    return digest is not None and digest.summary is not None and block_ids == set(digest.summary.entry_ids)


def _has_every_name(card: Card, path: str, codebase: Codebase) -> bool:
    names: set[str] = set()
    for entries in card.seen.values():
        names.update(*entries.values())
    if not names:
        return True
    file = codebase.file(path)
    return file is not None and names <= file.units.keys()


def _has_the_same_code(card: Card, path: str, codebase: Codebase) -> bool:
    if not card.seen:
        return True
    file = codebase.file(path)
    if file is None:
        return False
    for entries in card.seen.values():
        for definitions in entries.values():
            for name, (seen, *merged_in) in definitions.items():
                unit = file.units.get(name)
                if unit is None or merged_in:
                    return False
                if own_difference(seen, unit) or not has_same_imports(seen, file, unit):
                    return False
    return True


def _bare_evals(card: Card, file: str, codebase: Codebase) -> tuple[int, ...]:
    bare = {entry_id for entry_id, line in card.entries.items() if line.section == "evals" and not line.files}
    facts = codebase.snapshot.facts(file) if bare else None
    if facts is None or facts.block is None:
        return ()
    return tuple(entry.line for entry in entries_of(facts.block) if entry.id in bare)


def _checksum(entry_ids: Collection[str]) -> int:
    return crc32(" ".join(sorted(entry_ids)).encode(errors="replace"))
