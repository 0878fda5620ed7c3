"""# Module: claims.ledger

Gives each entry its state: confirmed, suspect or unreviewed.

## Spec
- `Ledger(snapshot, finder)` holds the record against the code. `Ledger.standings(file)` gives the `Standing` of each
  entry of one file, with an `EvidenceChange` for each piece of its evidence that is not as it was seen.
  `Ledger.judge(file, entry, recorded)` does so for any evidence, on record or not.
- `Ledger.unsettled(covers)` are the files that may have an entry in doubt: among the covered files, or because of them.
  `Ledger.count(files)` gives a `Tally` of entries, and judges only the files that are not settled.
- `Ledger.entries(file)` are the entries that a file has now: its `Ledger.block_entries(file)`, and those that
  `Ledger.pages` finds. `Ledger.named(file, entry)` are the units that one names.
- `Ledger.recorded(file)` are a file's entries on record, with moved evidence followed, and
  `Ledger.earlier(file, entry)` is an entry's record or its predecessor's. `Ledger.moved_files` has the old path of each
  block or page that moved, and `Ledger.new_paths` the new path for each old one.
- `Ledger.is_tracked(file)` is true once one of its entries is on record, and `Ledger.tracked_pages(covers)` are such
  pages that still have text.
- `Ledger.test_of(file, entry)` is the unit that holds an eval's test, and `Ledger.tests_under(file, entry)` those of
  its subtests, or of a linked suite's tests.
- For tidying the record, `Ledger.untidy()` are the files whose records may name entries or paths that are gone, and
  `Ledger.cards_with_strays()` may hold evidence for no entry. `Ledger.missing_paths()` yields each page with each lost
  path that it pointed to.

## Agentic Contracts
- `Ledger.judge` only compares fingerprints and paths, so it works without git. No method changes the record.
- `Ledger.recorded` does not follow a definition out of a file that stays, if a passage names both.
- A covered file that `Ledger.unsettled` leaves out has only confirmed entries, or is not tracked.

## Evals
- constant_in_another_file_makes_an_entry_suspect: no git, cited constant changed → one error there, quoting the entry
- eval_rests_on_its_test: assertion removed → the eval is suspect
- first_test_of_an_eval_needs_a_look: confirmed with no test, then one is written → suspect
- passage_that_places_a_definition_fails_when_it_moves: named with its file, then moved → suspect; named alone → not
- deleted_card_does_not_clear_a_suspect: the evidence's card removed → its entries are suspect
"""

from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

from module_harness.claims.block_moves import moved_blocks
from module_harness.claims.cards import Seen
from module_harness.claims.code import Codebase
from module_harness.claims.entries import EXISTS, WrittenEntry, entries_of
from module_harness.claims.inference import Inference
from module_harness.claims.moves import MoveFinder
from module_harness.claims.outlines import Outline, outline_cards
from module_harness.claims.page_entries import PageEntries
from module_harness.claims.record import Evidence, Record, RecordedEntry
from module_harness.claims.resolver import Resolver
from module_harness.claims.rewording import predecessors
from module_harness.claims.seen import Difference, difference, is_hidden
from module_harness.claims.units import WHOLE_FILE, Ref, Unit
from module_harness.evals.finder import TestFinder
from module_harness.index.snapshot import Snapshot
from module_harness.markup.inline import WORD
from module_harness.model.digest import Match

EntryState = Literal["confirmed", "suspect", "unreviewed"]


class EvidenceChange(NamedTuple):
    """A definition that is not as an entry saw it."""

    ref: Ref
    difference: Difference
    unit: Unit | None
    seen: tuple[Seen, ...]


class Standing(NamedTuple):
    """One entry, and how it stands."""

    file: str
    entry: WrittenEntry
    state: EntryState
    recorded: RecordedEntry | None = None
    changes: tuple[EvidenceChange, ...] = ()
    basis: Literal["record", "none", "deleted", "moved"] = "record"
    """Whether its file is tracked or not, or this entry was on record before a change, here or in another file."""


class Tally(NamedTuple):
    """Entries in files that are tracked, and those among them that are confirmed."""

    tracked: int
    confirmed: int
    in_pages: int
    """Those of the tracked ones that are passages."""


class Ledger:
    """The record of one snapshot, held against its code."""

    def __init__(self, snapshot: Snapshot, finder: TestFinder) -> None:
        self.snapshot = snapshot
        self.record = Record(snapshot.tree)
        self.codebase = Codebase(snapshot)
        self.resolver = Resolver(self.codebase)
        self.inference = Inference(self.resolver)
        self.moves = MoveFinder(self.resolver)
        self.pages = PageEntries(self.record, self.codebase)
        self._finder = finder
        self._outlines: dict[str, Outline] = {}
        self.standings = cache(self._find_standings)
        self.recorded = cache(self._read_recorded)
        self.predecessors = cache(self._find_predecessors)
        self._matches = cache(self._find_matches)

    @cached_property
    def moved_files(self) -> dict[str, str]:
        return moved_blocks(self.record, self.snapshot) | self.pages.moved

    @cached_property
    def new_paths(self) -> dict[str, str]:
        return {old_path: path for path, old_path in self.moved_files.items()}

    def block_entries(self, file: str) -> list[WrittenEntry]:
        digest = self.snapshot.digests([file]).get(file)
        facts = self.snapshot.facts(file) if digest and digest.summary else None
        if facts is None or facts.block is None:
            return []
        return entries_of(facts.block)

    def entries(self, file: str) -> list[WrittenEntry]:
        if not self.pages.is_open(file):
            return self.block_entries(file)
        return self.block_entries(file) + self.pages.sort(file).entries

    def named(self, file: str, entry: WrittenEntry) -> list[Unit]:
        if entry.section == "page":
            return self.pages.naming.of(entry.text, file).units
        return self.inference.named(entry.text, file)

    def tracked_pages(self, covers: Callable[[str], bool]) -> list[str]:
        return sorted(file for file in self.pages.tracked if covers(file) and self.pages.passages.of(file))

    def is_tracked(self, file: str) -> bool:
        if file in self.moved_files:
            return True
        return any(outline.entries for outline in self._outline([file]).values())

    def earlier(self, file: str, entry: WrittenEntry) -> RecordedEntry | None:
        """The entry's own record, or else that of the entry which it replaced."""
        recorded = self.recorded(file)
        if entry.id in recorded:
            return recorded[entry.id]
        old_id = self.predecessors(file).get(entry.id, "")
        return recorded.get(old_id)

    def cards_with_strays(self) -> list[str]:
        cards = []
        for file, outline in self._outline(self.record.files).items():
            for entry_file, checksum in outline.cited_by.items():
                other = self._outlines.get(entry_file)
                if other is None or other.rests_in.get(file) != checksum:
                    cards.append(file)
        return cards

    def unsettled(self, covers: Callable[[str], bool]) -> set[str]:
        own = self._outline_with_evidence(list(filter(covers, self.record.files)))
        files = set()
        for file, outline in own.items():
            if outline.entries and not self._is_settled(file):
                files.add(file)
            if not outline.is_settled:
                files.update(outline.cited_by)
        files = {self.new_paths.get(file, file) for file in files}
        files.update(filter(covers, self.moved_files))
        for page, path in self.missing_paths():
            if covers(page) or covers(path):
                files.add(page)
        self.pages.prepare(files)
        return files

    def missing_paths(self) -> Iterator[tuple[str, str]]:
        """No outline can know of these, since it rests on one file."""
        for page in self.pages.tracked:
            for line in self.record.card(self.moved_files.get(page, page)).entries.values():
                for pointer in line.pointers:
                    if not self.pages.pointers.has(pointer.path):
                        yield page, pointer.path

    def untidy(self) -> set[str]:
        files = set(self.moved_files).union(page for page, _ in self.missing_paths())
        for file, outline in self._outline(self.record.files).items():
            if not outline.has_same_entries:
                files.add(file)
            if not outline.has_every_name:
                files.update(outline.cited_by)
        return {self.new_paths.get(file, file) for file in files}

    def count(self, files: Collection[str]) -> Tally:
        on_record = self.record.files.intersection(files)
        self._outline_with_evidence(on_record)
        unsettled = {page for page, _ in self.missing_paths()}.union(self.moved_files)
        pages = self.pages.tracked.intersection(files)
        self.pages.prepare(pages)
        tracked = 0
        confirmed = 0
        for file in on_record.union(self.moved_files.keys() & files):
            if file not in unsettled and self._is_settled(file):
                tracked += self._outlines[file].entries
                confirmed += self._outlines[file].entries
            elif self.recorded(file):
                tracked += sum(standing.basis == "record" for standing in self.standings(file))
                confirmed += sum(standing.state == "confirmed" for standing in self.standings(file))
        in_pages = sum(len(self.pages.sort(page).entries) for page in pages)
        return Tally(tracked, confirmed, in_pages)

    def judge(self, file: str, entry: WrittenEntry, recorded: RecordedEntry) -> Standing:
        changes = [EvidenceChange(Ref(lost, WHOLE_FILE), "lost", None, ()) for lost in recorded.lost]
        for ref, versions in recorded.evidence.items():
            unit = self.codebase.unit(ref)
            if unit is not None:
                found = difference(versions, unit, self.resolver)
            elif is_hidden(ref.name, versions, self.codebase.file(ref.file)):
                found = "hidden"
            else:
                found = "gone"
            if found is not None:
                changes.append(EvidenceChange(ref, found, unit, versions))
        for pointer in recorded.pointers:
            if self.pages.pointers.renewed(pointer) is None:
                changes.append(EvidenceChange(Ref(pointer.path, EXISTS), "gone", None, ()))
        if entry.section == "evals" and not recorded.evidence and not changes:
            test = self.test_of(file, entry)
            if test is not None:
                changes.append(EvidenceChange(test.ref, "new-test", test, ()))
        return Standing(file, entry, "suspect" if changes else "confirmed", recorded, tuple(changes))

    def test_of(self, file: str, entry: WrittenEntry) -> Unit | None:
        match = self._matches(file).get(entry.line)
        if match is None:
            return None
        test_file = self.codebase.file(match.file)
        if test_file is None:
            return None
        return test_file.units_at(match.test.line)[-1]

    def tests_under(self, file: str, entry: WrittenEntry) -> list[Unit]:
        match = self._matches(file).get(entry.line)
        if match is None:
            return []
        units = []
        for path, test in (*self._finder.tests_under(match), *match.cases):
            test_file = self.codebase.file(path)
            if test_file is not None:
                units += test_file.units_at(test.line)
        return units

    def _find_standings(self, file: str) -> list[Standing]:
        recorded = self.recorded(file)
        # A file's block and its prose are tracked each by itself.
        tracked_as_page = {entry.section == "page" for entry in recorded.values()}
        standings = []
        for entry in self.entries(file):
            if entry.id in recorded:
                standings.append(self.judge(file, entry, recorded[entry.id]))
            else:
                is_tracked = (entry.section == "page") in tracked_as_page
                standings.append(Standing(file, entry, "unreviewed", basis="record" if is_tracked else "none"))
        return standings

    def _read_recorded(self, file: str) -> dict[str, RecordedEntry]:
        entries = self.record.entries(self.moved_files.get(file, file))
        followed = {}
        for entry_id, entry in entries.items():
            staying = self._placed_by_its_words(entry)
            free = {ref: versions for ref, versions in entry.evidence.items() if ref not in staying}
            followed[entry_id] = entry._replace(evidence=self.moves.follow(free, self.new_paths) | staying)
        return followed

    def _placed_by_its_words(self, entry: RecordedEntry) -> Evidence:
        """A passage that names a definition and its file says where that is, so a move is a change."""
        files = {pointer.path for pointer in entry.pointers}
        placed = {}
        for ref, versions in entry.evidence.items():
            if ref.file in files and self.pages.pointers.has(ref.file):
                short_name = ref.name.rpartition(".")[2]
                if short_name in WORD.findall(entry.text):
                    placed[ref] = versions
        return placed

    def _find_predecessors(self, file: str) -> dict[str, str]:
        return predecessors(self.entries(file), self.recorded(file))

    def _find_matches(self, file: str) -> dict[int, Match]:
        evals = self._finder.assess([file]).get(file, ())
        return {assessed.written.line: assessed.match for assessed in evals if assessed.match}

    def _outline(self, files: Collection[str]) -> dict[str, Outline]:
        new_files = [file for file in files if file not in self._outlines]
        self._outlines.update(outline_cards(self.record, self.codebase, self.pages.passages, new_files))
        return {file: self._outlines[file] for file in files if file in self._outlines}

    def _outline_with_evidence(self, files: Collection[str]) -> dict[str, Outline]:
        """Also outlines the cards that their entries rest in, which `_is_settled` needs."""
        outlines = self._outline(files)
        self._outline({file for outline in outlines.values() for file in outline.rests_in})
        return outlines

    def _is_settled(self, file: str) -> bool:
        """All entries of the file are confirmed, as far as outlines can show."""
        outline = self._outlines[file]
        if not outline.is_settled:
            return False
        for evidence_file, checksum in outline.rests_in.items():
            other = self._outlines.get(evidence_file)
            if other is None or not other.is_settled or other.cited_by.get(file) != checksum:
                return False
        return not outline.bare_evals or self._matches(file).keys().isdisjoint(outline.bare_evals)
