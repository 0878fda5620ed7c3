"""# Module: project.report_entries

Says how far each entry can be trusted, and on what evidence, for the HTML report.

## Spec
- `SheetEntries(assessment).of(file)` gives a `SheetEntry` for each entry of a block or a tracked page, by its line.
  Its `Trust` comes from the record alone: `confirmed`, `inferred`, `suspect` or `unreviewed`.
- `SheetEntry.at_best(state)` is the entry with that state, unless its own is worse. `TRUST_ORDER` has the worst first.

## Agentic Contracts
- `SheetEntries` has the ledger judge only the files that it cannot show to be settled. For the others it reads
  the evidence from the cards, and keeps no fingerprint.
- A `SheetEntry` names at most 4 pieces of inferred evidence or 16 of cited, and 16 changes. It counts the rest.

## Evals
- entries_have_their_state_and_evidence: cited, adopted, changed and new entries → four states, with what they rest on
- settled_files_are_not_judged: a record with no change → every entry confirmed, and none judged
- inferred_evidence_is_capped: an entry that rests on 30 definitions → 4 named, and the others counted
"""

from typing import Literal, NamedTuple, get_args

from msgspec import Struct, structs

from module_harness.claims.cards import EntryLine
from module_harness.claims.entries import EXISTS, WrittenEntry
from module_harness.claims.ledger import Standing
from module_harness.claims.record import Record
from module_harness.claims.units import Ref, label_of
from module_harness.project.assess import Assessment

Trust = Literal["false", "suspect", "failed", "unmentioned", "untested", "unreviewed", "inferred", "confirmed"]
"""`unmentioned` is said of a symbol, and the others of an entry."""
TRUST_ORDER: tuple[Trust, ...] = get_args(Trust)

_MOST_CITED = 16
_MOST_INFERRED = 4
_MOST_CHANGES = 16


class SheetEntry(Struct, frozen=True, omit_defaults=True):
    """An entry, with what bears on whether it holds. Most fields are empty, and are then left out of the page."""

    text: str
    line: int
    state: Trust | None = None
    """None for text that claims nothing, such as a placeholder."""
    faults: tuple[str, ...] = ()
    """Why it is false."""
    changes: tuple[tuple[str, str, str], ...] = ()
    """The file and label of each piece of evidence that changed, and the kind of difference."""
    more_changes: int = 0
    evidence: tuple[tuple[str, str], ...] = ()
    """The file and label of each piece. The file is empty where it is the entry's own."""
    more_evidence: int = 0
    is_cited: bool = False

    def at_best(self, state: Trust) -> "SheetEntry":
        if self.state is not None and TRUST_ORDER.index(self.state) < TRUST_ORDER.index(state):
            return self
        return structs.replace(self, state=state)


class _Names(NamedTuple):
    """The first of the definitions that one entry rests on in one file, and how many there are."""

    first: list[str]
    total: int


class _SlimCard(NamedTuple):
    """A card without its fingerprints."""

    entries: dict[str, EntryLine]
    names: dict[tuple[str, str], _Names]
    """By the file and the id of an entry."""


class SheetEntries:
    """The entries of one assessment."""

    def __init__(self, assessment: Assessment) -> None:
        self._ledger = assessment.ledger
        self._prefix = assessment.prefix
        self._unsettled = self._ledger.unsettled(assessment.covers)
        self._cards: dict[str, _SlimCard] = {}

    def of(self, file: str) -> dict[int, SheetEntry]:
        if file in self._unsettled:
            return {standing.entry.line: self._judged(standing) for standing in self._ledger.standings(file)}
        return {entry.line: self._as_recorded(file, entry) for entry in self._ledger.entries(file)}

    def _judged(self, standing: Standing) -> SheetEntry:
        recorded = standing.recorded
        if recorded is None:
            return SheetEntry(standing.entry.text, standing.entry.line, "unreviewed")
        changed = {change.ref for change in standing.changes}
        refs = sorted(recorded.evidence, key=lambda ref: (ref.file != standing.file, ref.file))
        refs += [Ref(pointer.path, EXISTS) for pointer in recorded.pointers]
        unchanged = [ref for ref in refs if ref not in changed]
        entry = self._on_record(standing.file, standing.entry, unchanged, len(unchanged), is_cited=recorded.is_cited)
        if not standing.changes:
            return entry
        changes = []
        for change in standing.changes[:_MOST_CHANGES]:
            changes.append((*self._place(change.ref, standing.file), change.difference))
        more_changes = len(standing.changes) - len(changes)
        return structs.replace(entry, state="suspect", changes=tuple(changes), more_changes=more_changes)

    def _as_recorded(self, file: str, entry: WrittenEntry) -> SheetEntry:
        line = self._card(file).entries.get(entry.id) if file in self._ledger.record.files else None
        if line is None:
            return SheetEntry(entry.text, entry.line, "unreviewed")
        refs = []
        total = len(line.pointers)
        for evidence_file in sorted(line.files, key=lambda path: (path != file, path)):
            names = self._card(evidence_file).names.get((file, entry.id), _Names([], 0))
            refs += [Ref(evidence_file, name) for name in names.first]
            total += names.total
        refs += [Ref(pointer.path, EXISTS) for pointer in sorted(line.pointers)]
        return self._on_record(file, entry, refs, total, is_cited=line.is_cited)

    def _on_record(self, file: str, entry: WrittenEntry, refs: list[Ref], total: int, *, is_cited: bool) -> SheetEntry:
        shown = refs[: _MOST_CITED if is_cited else _MOST_INFERRED]
        return SheetEntry(
            text=entry.text,
            line=entry.line,
            state="confirmed" if is_cited else "inferred",
            evidence=tuple(self._place(ref, file) for ref in shown),
            more_evidence=total - len(shown),
            is_cited=is_cited,
        )

    def _place(self, ref: Ref, own_file: str) -> tuple[str, str]:
        file = self._prefix + ref.file
        return "" if ref.file == own_file else file, label_of(ref.name, file)

    def _card(self, file: str) -> _SlimCard:
        if file not in self._cards:
            # The ledger's own record would keep every fingerprint of every card in memory.
            card = Record(self._ledger.snapshot.tree).card(file)
            names = {}
            for entry_file, entries in card.seen.items():
                for entry_id, definitions in entries.items():
                    names[entry_file, entry_id] = _Names(list(definitions)[:_MOST_CITED], len(definitions))
            self._cards[file] = _SlimCard(card.entries, names)
        return self._cards[file]
