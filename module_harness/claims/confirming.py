"""# Module: claims.confirming

Decides what goes on record when entries are confirmed.

## Spec
- `Confirmer(ledger)` gathers changes to the record. `Confirmer.confirm(file, entry, cited, folders)` vouches for one
  entry, and `Confirmer.adopt(file, entry)` puts an unreviewed one on record.
  `Confirmer.evidence_so_far(file, entry)` is what it rests on, with the changes of this run.
- `Confirmer.finish()` puts them in the ledger's record, which it does not save, and drops or renames what is gone or
  has moved.
- `inferred_entry(ledger, file, entry, only_in)` is an entry with the evidence that inference finds, in any file or only
  in some.

## Agentic Contracts
- With nothing cited, `Confirmer.confirm` keeps an entry's evidence, plus what that code has begun to use. What is gone
  gives way to its successor, if it has one that is no test. A reworded entry starts from the evidence of the one that
  it replaced, but an eval that now has another test leaves the old one.
- If cited evidence is gone and at most data is left, `Confirmer.confirm` adds what the entry names. If it names
  nothing, the evidence is inferred, and no longer counts as cited.
- With nothing cited, `Confirmer.confirm` raises a `HarnessError` if a new syntax error hides some of the evidence.
- `Confirmer.confirm` has an entry of a page point to the paths that it names, whatever is cited. Reworded to name other
  definitions, it drops the evidence that was inferred from the old names.
- `Confirmer.adopt` never clears a doubt: what a replaced entry had seen is handed on as it was.
- `Confirmer.confirm` leaves what an entry saw of an unchanged definition as it is, so that line cannot conflict in a
  merge.
- `Confirmer.finish` keeps the record of an entry that is gone while its file has unreviewed entries or cannot be read.

## Evals
- evidence_that_is_gone_gives_way_to_what_the_entry_names: its function replaced → that one if reworded; else uncited
- renamed_evidence_stays_watched: renamed, or moved and edited, then confirmed → a change to it fails
- hidden_evidence_is_not_dropped: a bracket left out → the cause, from `check` and from `confirm`
- entry_keeps_its_evidence_and_gains_new_helpers: logic moved into a helper, confirmed → a change to the helper fails
- reworded_entry_inherits_its_evidence: new words, confirmed → the old evidence, and the old words off the record
- relinked_eval_leaves_its_old_test: a link to another test, confirmed → only that test is evidence
- adopting_clears_no_suspect: `--new`, also after a rewording → still suspect
- confirm_drops_dead_records_and_updates_paths: entry deleted, file moved → neither is left in the record
"""

from collections.abc import Container, Iterable, Iterator, Sequence

from module_harness.claims.cards import Pointer, Seen
from module_harness.claims.entries import WrittenEntry
from module_harness.claims.eval_inference import behind_a_test
from module_harness.claims.ledger import Ledger
from module_harness.claims.page_inference import behind_a_passage, new_behind_a_passage
from module_harness.claims.record import Evidence, RecordedEntry
from module_harness.claims.seen import difference, has_same_imports, is_hidden, look_at, newly_used
from module_harness.claims.spans import names_in
from module_harness.claims.successors import Successors
from module_harness.claims.units import Ref, Unit, label_of
from module_harness.claims.versions import Versions
from module_harness.markup.page import is_page
from module_harness.model.errors import HarnessError
from module_harness.workspace.settings import matching


class Confirmer:
    """The changes that one run makes to one project's record."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._successors = Successors(Versions(ledger.codebase), ledger.moves)
        self._new: dict[str, dict[str, RecordedEntry]] = {}

    def confirm(
        self, file: str, entry: WrittenEntry, cited: list[Unit] | None, folders: Sequence[str] = ()
    ) -> RecordedEntry:
        earlier = self._ledger.earlier(file, entry)
        is_on_record = entry.id in self._ledger.recorded(file)
        if cited is not None:
            units = self._ledger.inference.round_out(cited)
        elif earlier is None:
            units = _inferred_units(self._ledger, file, entry)
        elif entry.section == "page" and not earlier.is_cited:
            units = self._inferred_again(file, entry, earlier)
        else:
            units = self._carried_over(file, entry, earlier)
        if entry.section == "evals":
            units += _inferred_units(self._ledger, file, entry)
        # To name an eval is to cite its test.
        is_cited = cited is not None or entry.section == "evals" or self._stays_cited(file, entry, earlier)
        kept = earlier.evidence if earlier and is_on_record else {}
        pointers = [*_inferred_pointers(self._ledger, file, entry), *map(Pointer, folders)]
        if cited is None and earlier is not None and (earlier.is_cited or is_on_record):
            pointers = self._ledger.pages.pointers.still_there(earlier.pointers) + pointers
        evidence = self._see(units, entry, kept)
        recorded = RecordedEntry(entry.section, entry.text, is_cited, evidence, pointers=_distinct(pointers))
        return self._note(file, entry, recorded)

    def adopt(self, file: str, entry: WrittenEntry) -> RecordedEntry:
        adopted = inferred_entry(self._ledger, file, entry)
        earlier = self._ledger.earlier(file, entry)
        if earlier is not None:
            pointers = _distinct([*earlier.pointers, *adopted.pointers])
            adopted = adopted._replace(
                evidence=adopted.evidence | earlier.evidence, lost=earlier.lost, pointers=pointers
            )
        return self._note(file, entry, adopted)

    def evidence_so_far(self, file: str, entry: WrittenEntry) -> list[Unit]:
        recorded = self._new.get(file, {}).get(entry.id) or self._ledger.recorded(file).get(entry.id)
        return self._ledger.codebase.units(recorded.evidence) if recorded else []

    def finish(self) -> None:
        ledger = self._ledger
        files = ledger.untidy() | self._new.keys()
        # All are read before any is replaced.
        ledger.pages.prepare(files)
        entries = {file: self._entries_to_keep(file) for file in sorted(files)}
        plain = {file: self._plain_passages(file, kept) for file, kept in entries.items()}
        for old_path in ledger.moved_files.values():
            ledger.record.put(old_path, {})
        for file, kept in entries.items():
            ledger.record.put(file, kept, plain[file])
        for file in ledger.cards_with_strays():
            ledger.record.drop_strays(file)

    def _note(self, file: str, entry: WrittenEntry, recorded: RecordedEntry) -> RecordedEntry:
        self._new.setdefault(file, {})[entry.id] = recorded
        return recorded

    def _carried_over(self, file: str, entry: WrittenEntry, earlier: RecordedEntry) -> list[Unit]:
        ledger = self._ledger
        units = []
        new_helpers = []
        for unit, new_uses in self._still_there(earlier):
            units.append(unit)
            new_helpers += new_uses
        if entry.section == "evals":
            units = self._without_former_tests(file, entry, units)
            # The code under test is not a test's evidence.
            test_files = {unit.ref.file for unit in units}
            return units + [helper for helper in new_helpers if helper.ref.file in test_files - {file}]
        if earlier.lost:
            return units + _inferred_units(ledger, file, entry)
        if self._has_lost_its_subject(earlier):
            named = ledger.named(file, entry) if earlier.is_cited else []
            return units + (ledger.inference.round_out(named) or _inferred_units(ledger, file, entry))
        units += ledger.inference.behind(new_helpers)
        # A new name in the entry, or one whose definition was replaced, is new ground.
        is_reworded = entry.id not in ledger.recorded(file)
        if is_reworded or any(ledger.codebase.unit(ref) is None for ref in earlier.evidence):
            named = [unit for unit in ledger.named(file, entry) if unit.ref not in earlier.evidence]
            units += ledger.inference.round_out(named)
        return units

    def _without_former_tests(self, file: str, entry: WrittenEntry, units: list[Unit]) -> list[Unit]:
        """An eval that was reworded to have another test no longer rests on the old one, or on its helpers."""
        test = self._ledger.test_of(file, entry)
        if test is None or test in units or entry.id in self._ledger.recorded(file):
            return units
        test_files = {unit.ref.file for unit in units if unit.role == "test"}
        return [unit for unit in units if unit.ref.file not in test_files]

    def _stays_cited(self, file: str, entry: WrittenEntry, earlier: RecordedEntry | None) -> bool:
        if earlier is None or not earlier.is_cited:
            return False
        if not earlier.evidence or not self._has_lost_its_subject(earlier):
            return True
        return bool(self._ledger.named(file, entry))

    def _has_lost_its_subject(self, earlier: RecordedEntry) -> bool:
        """Data that is left may only have been added for the sake of a function that is gone."""
        left = [unit for unit, _ in self._still_there(earlier)]
        if len(left) == len(earlier.evidence):
            return not left
        return all(unit.is_data for unit in left)

    def _inferred_again(self, file: str, entry: WrittenEntry, earlier: RecordedEntry) -> list[Unit]:
        """For a passage. Left to grow as a header's does, its evidence would soon be half of the project."""
        ledger = self._ledger
        units = _inferred_units(ledger, file, entry)
        if units and not set(names_in(earlier.text)) <= set(names_in(entry.text)):
            # It now speaks of other code.
            return units
        for unit, new_uses in self._still_there(earlier):
            units.append(unit)
            units += new_behind_a_passage(entry.text, unit, new_uses, ledger.resolver)
        return units

    def _still_there(self, earlier: RecordedEntry) -> Iterator[tuple[Unit, list[Unit]]]:
        """Each unit of the evidence, or the one that has taken its place, with what it has begun to use."""
        resolver = self._ledger.resolver
        for ref, versions in earlier.evidence.items():
            unit = self._ledger.codebase.unit(ref) or self._successor_of(ref, versions)
            if unit is None:
                continue
            if difference(versions, unit, resolver) is None:
                yield unit, []
            else:
                yield unit, newly_used(versions, unit, resolver)

    def _successor_of(self, ref: Ref, versions: tuple[Seen, ...]) -> Unit | None:
        if is_hidden(ref.name, versions, self._ledger.codebase.file(ref.file)):
            cause = f"{label_of(ref.name, ref.file)} is hidden by a syntax error in {ref.file}"
            raise HarnessError(f"{cause}; mend that, or say what the entry rests on now with `--evidence PLACE`")
        successor = self._successors.of(ref, versions)
        # Tests are much alike, and an eval finds its own by name.
        if successor is None or successor.role == "test":
            return None
        return successor

    def _see(self, units: list[Unit], entry: WrittenEntry, kept: Evidence) -> Evidence:
        evidence: Evidence = {}
        for unit in units:
            unchanged = [seen for seen in kept.get(unit.ref, ()) if self._is_as_seen(seen, unit)]
            if unchanged:
                evidence[unit.ref] = (unchanged[0],)
            else:
                evidence[unit.ref] = (_look_at(self._ledger, unit, entry),)
        return evidence

    def _is_as_seen(self, seen: Seen, unit: Unit) -> bool:
        file = self._ledger.codebase.file(unit.ref.file)
        if file is None or seen.code != unit.print.exact or seen.types not in ("", unit.print.types):
            return False
        return has_same_imports(seen, file, unit) and seen.misread == file.has_error

    def _entries_to_keep(self, file: str) -> dict[str, RecordedEntry]:
        ledger = self._ledger
        recorded = ledger.recorded(file) | self._new.get(file, {})
        if not self._is_read_whole(file):
            return recorded
        entries = ledger.entries(file)
        passages = ledger.pages.passages.of(file) if ledger.pages.is_open(file) else []
        kept = {}
        for entry in entries + passages:
            if entry.id in recorded:
                kept[entry.id] = self._tidied(recorded[entry.id], entry)
        if all(entry.id in kept for entry in entries):
            return kept
        replaced = {old_id for entry_id, old_id in ledger.predecessors(file).items() if entry_id in kept}
        # One of those that are gone may be the past of an entry that is still unreviewed.
        unreplaced = {entry_id: entry for entry_id, entry in recorded.items() if entry_id not in replaced}
        return unreplaced | kept

    def _tidied(self, recorded: RecordedEntry, entry: WrittenEntry) -> RecordedEntry:
        pointers = [self._ledger.pages.pointers.renewed(pointer) or pointer for pointer in recorded.pointers]
        return recorded._replace(section=entry.section, pointers=tuple(pointers))

    def _plain_passages(self, file: str, kept: dict[str, RecordedEntry]) -> set[str]:
        if not any(entry.section == "page" for entry in kept.values()):
            return set()
        if not self._is_read_whole(file):
            return self._ledger.record.card(file).plain
        return {passage.id for passage in self._ledger.pages.sort(file).plain} - kept.keys()

    def _is_read_whole(self, file: str) -> bool:
        tree = self._ledger.snapshot.tree
        if not tree.exists(file):
            return True
        if self._ledger.pages.is_open(file) and self._ledger.pages.passages.page(file).has_conflict:
            return False
        if file not in tree.paths:
            return is_page(file) and not matching(tree.workspace.settings.exclude, [file])
        digest = self._ledger.snapshot.digests([file]).get(file)
        if digest is None or digest.error or digest.misplaced_block_line:
            return False
        return digest.summary is None or not digest.summary.problems


def inferred_entry(
    ledger: Ledger, file: str, entry: WrittenEntry, only_in: Container[str] | None = None
) -> RecordedEntry:
    evidence: Evidence = {}
    for unit in _inferred_units(ledger, file, entry):
        if only_in is None or unit.ref.file in only_in:
            evidence[unit.ref] = (_look_at(ledger, unit, entry),)
    return RecordedEntry(entry.section, entry.text, False, evidence, pointers=_inferred_pointers(ledger, file, entry))


def _look_at(ledger: Ledger, unit: Unit, entry: WrittenEntry) -> Seen:
    seen = look_at(unit, entry.text, ledger.resolver)
    return seen._replace(twins=ledger.moves.twins_of(unit))


def _inferred_pointers(ledger: Ledger, file: str, entry: WrittenEntry) -> tuple[Pointer, ...]:
    if entry.section != "page":
        return ()
    return tuple(ledger.pages.naming.of(entry.text, file).pointers)


def _distinct(pointers: Iterable[Pointer]) -> tuple[Pointer, ...]:
    """Of those for one pattern the first is kept, so that its line in the record stays as it is."""
    by_target: dict[str, Pointer] = {}
    for pointer in pointers:
        by_target.setdefault(pointer.pattern or pointer.path, pointer)
    return tuple(sorted(by_target.values()))


def _inferred_units(ledger: Ledger, file: str, entry: WrittenEntry) -> list[Unit]:
    if entry.section == "page":
        return behind_a_passage(entry.text, ledger.named(file, entry), ledger.resolver)
    if entry.section != "evals":
        return ledger.inference.infer(entry.text, file)
    test = ledger.test_of(file, entry)
    if test is None:
        return []
    units = []
    for test_unit in (test, *ledger.tests_under(file, entry)):
        units += behind_a_test(test_unit, ledger.resolver)
    return units
