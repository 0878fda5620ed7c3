"""# Module: project.claim_changes

Works out what one change did to the claims: which it put in doubt, and which it vouched for.

## Spec
- `ClaimChanges(change, assessment)` compares the two sides of a change.
- `ClaimChanges.in_doubt()` are the entries that it made suspect or reworded, and those whose record it deleted.
- `ClaimChanges.confirmed()` are those that it put on record, or confirmed against new code.

## Agentic Contracts
- An entry that was already suspect is left out, unless that evidence has changed again.
- An entry that is not on record is judged in the same way, on evidence that is inferred at the merge base.
- A page that is not tracked counts only if it is named, and has been opened.
- Such evidence is inferred only for blocks that could reach a changed definition: those in its folder, those whose
  evals it tests, and those among the 1,000 nearest files that have its name or a caller's.

## Evals
- since_leaves_out_older_suspects: suspect before the merge base → a pass; changed again → fails
- since_fails_a_deleted_record: record removed, entry kept → `unreviewed-entry`
- since_infers_evidence_with_no_record: constant in another file changed → the entry is brought up
- change_lists_what_it_confirmed: code changed and confirmed → that entry in `diff --since` and the Markdown
"""

from functools import cached_property

from module_harness.claims.cards import file_of_card
from module_harness.claims.confirming import inferred_entry
from module_harness.claims.ledger import EvidenceChange, Ledger, Standing
from module_harness.claims.record import Evidence, RecordedEntry
from module_harness.claims.units import CodeFile, Ref, Unit
from module_harness.evals.finder import TestFinder
from module_harness.markup.page import is_page
from module_harness.model.results import ConfirmedEntry
from module_harness.project.assess import Assessment
from module_harness.project.since import Change

_CALLER_STEPS = 2


class ClaimChanges:
    """The claims of one project, before and after a change."""

    def __init__(self, change: Change, assessment: Assessment) -> None:
        self._change = change
        self._assessment = assessment
        self._now = assessment.ledger
        self._then = Ledger(change.before, TestFinder(change.before))
        self._new_paths = {old_path: path for path, old_path in change.renamed.items()}

    def in_doubt(self) -> list[Standing]:
        standings = []
        for standing in self._assessment.in_doubt:
            caused = self._caused(standing)
            if caused is not None:
                standings.append(caused)
        deleted = self._with_deleted_records()
        standings = [standing for standing in standings if (standing.file, standing.entry.id) not in deleted]
        standings += deleted.values()
        for file in dict.fromkeys(self._untracked_files() + self._untracked_pages()):
            standings += [found for found in self._without_a_record(file) if (file, found.entry.id) not in deleted]
        return standings

    def confirmed(self) -> list[ConfirmedEntry]:
        confirmed = []
        for file in sorted(filter(self._assessment.covers, self._files_with_changed_records)):
            earlier = self._then.recorded(self._change.old_path(file))
            for standing in self._now.standings(file):
                if standing.state != "confirmed" or standing.recorded is None:
                    continue
                old_entry = earlier.get(standing.entry.id)
                against = []
                if old_entry is not None:
                    old_entry = old_entry._replace(evidence=self._followed(old_entry.evidence))
                    against = [change.ref for change in self._now.judge(file, standing.entry, old_entry).changes]
                    if not against and _grounds(old_entry) == _grounds(standing.recorded):
                        continue
                confirmed.append(self._assessment.confirmed_entry(file, standing.entry, standing.recorded, against))
        return confirmed

    def _caused(self, standing: Standing) -> Standing | None:
        if standing.file in self._change.in_full:
            return standing
        earlier = self._earlier_standing(standing)
        if earlier is None or earlier.state != standing.state or earlier.basis != standing.basis:
            return standing
        if standing.state == "unreviewed":
            return None
        old_changes = {self._state_of(change, self._new_paths) for change in earlier.changes}
        changes = []
        for change in standing.changes:
            if change.ref.file in self._change.in_full or self._state_of(change, {}) not in old_changes:
                changes.append(change)
        if not changes:
            return None
        return standing._replace(changes=tuple(changes))

    def _earlier_standing(self, standing: Standing) -> Standing | None:
        for earlier in self._then.standings(self._change.old_path(standing.file)):
            if earlier.entry.id == standing.entry.id:
                return earlier
        return None

    def _state_of(self, change: EvidenceChange, new_paths: dict[str, str]) -> tuple[str, ...]:
        file = new_paths.get(change.ref.file, change.ref.file)
        code = change.unit.print.exact if change.unit else ""
        return file, change.ref.name, change.difference, code

    @cached_property
    def _files_with_changed_records(self) -> set[str]:
        """By their present paths."""
        files: set[str] = set()
        for path in self._change.changed_paths:
            own_file = file_of_card(path)
            if own_file is None:
                continue
            for ledger in (self._then, self._now):
                card = ledger.record.card(own_file)
                files.update(card.seen)
                if card.entries:
                    files.add(own_file)
        return {self._new_paths.get(file, file) for file in files}

    def _with_deleted_records(self) -> dict[tuple[str, str], Standing]:
        deleted = {}
        # A file that moved may have left its record behind.
        for file in sorted(self._files_with_changed_records | self._change.renamed.keys()):
            is_asked = file in self._assessment.digests or (is_page(file) and self._assessment.covers(file))
            earlier = self._then.recorded(self._change.old_path(file)) if is_asked else {}
            if not earlier:
                continue
            # Without its record, a passage may no longer look like an entry.
            for entry in self._now.block_entries(file) + self._now.pages.passages.of(file):
                if entry.id in earlier and entry.id not in self._now.recorded(file):
                    deleted[file, entry.id] = Standing(file, entry, "unreviewed", basis="deleted")
        return deleted

    def _without_a_record(self, file: str) -> list[Standing]:
        old_path = self._change.old_path(file)
        old_entries = {entry.id: entry for entry in self._then.block_entries(old_path)}
        candidates = [standing for standing in self._now.standings(file) if standing.basis == "none"]
        if file in self._untracked_pages():
            old_entries |= {passage.id: passage for passage in self._then.pages.passages.of(old_path)}
            self._then.pages.naming.prepare(entry.text for entry in old_entries.values())
            # One that names nothing now may have named what the change removed.
            plain = [passage for passage in self._now.pages.sort(file).plain if passage.id in old_entries]
            candidates += [Standing(file, passage, "unreviewed", basis="none") for passage in plain]
        standings = []
        for standing in candidates:
            old_entry = old_entries.get(standing.entry.id)
            if old_entry is None:
                standings.append(standing)
                continue
            inferred = inferred_entry(self._then, old_path, old_entry)
            if not inferred.evidence and not inferred.pointers:
                continue
            judged = self._now.judge(
                file, standing.entry, inferred._replace(evidence=self._followed(inferred.evidence))
            )
            if judged.state == "suspect":
                standings.append(judged._replace(basis="none"))
        return standings

    def _followed(self, evidence: Evidence) -> Evidence:
        return self._now.moves.follow(evidence, self._new_paths)

    def _untracked_pages(self) -> list[str]:
        named = self._assessment.named_pages
        return [page for page in named if self._now.pages.is_open(page) and not self._now.pages.is_tracked(page)]

    def _untracked_files(self) -> list[str]:
        """Those whose entries the change may have touched."""
        tree = self._now.snapshot.tree
        changed = [
            path for path in self._change.changed_paths if path in tree.paths or path in self._change.before.tree.paths
        ]
        files = set(changed)
        changed_units = self._changed_units(changed)
        folders = {path.rpartition("/")[0] for path, units in changed_units.items() if _has_source(units)}
        if folders:
            files.update(path for path in tree.paths if path.rpartition("/")[0] in folders)
        for path, units in changed_units.items():
            names = {unit.short_name for unit in units if unit.role != "test" and unit.spans}
            names.update(unit.parent.partition(".")[0] for unit in units if unit.is_implicit)
            files.update(self._assessment.lookup.definitions.blocks_with(names, path))
        tested = {path for path, units in changed_units.items() if any(unit.role == "test" for unit in units)}
        cases = self._assessment.lookup.tests.cases
        if cases is not None:
            files.update(cases.modules_named_in(self._change.changed_paths))
        if tested:
            for path, evals in self._assessment.evals.items():
                if any(assessed.match and assessed.match.file in tested for assessed in evals):
                    files.add(path)
        digests = self._now.snapshot.digests(sorted(files.intersection(tree.paths)))
        return [path for path, digest in digests.items() if digest.summary and not self._now.is_tracked(path)]

    def _changed_units(self, changed: list[str]) -> dict[str, list[Unit]]:
        """The old units that differ now, with those of the same file that use them."""
        if not self._has_untracked_entries():
            return {}
        old_paths = [path for path in changed if path in self._change.before.tree.paths]
        self._then.codebase.load(old_paths)
        self._now.codebase.load([self._new_paths.get(path, path) for path in old_paths])
        changed_units = {}
        for old_path in old_paths:
            path = self._new_paths.get(old_path, old_path)
            old_file = self._then.codebase.file(old_path)
            units = _differing(old_file, self._now.codebase.file(path)) if old_file else []
            if old_file and units:
                changed_units[path] = _with_callers(units, old_file)
        return changed_units

    def _has_untracked_entries(self) -> bool:
        totals = self._assessment.totals
        return not self._assessment.is_whole or totals.entries > totals.entries_tracked


def _grounds(recorded: RecordedEntry) -> set[Ref | str]:
    return {*recorded.evidence, *(pointer.pattern or pointer.path for pointer in recorded.pointers)}


def _has_source(units: list[Unit]) -> bool:
    return any(unit.spans and unit.role != "test" for unit in units)


def _differing(old_file: CodeFile, file: CodeFile | None) -> list[Unit]:
    if file is None:
        return list(old_file.units.values())
    new_origins = {name for name, origin in old_file.imports.items() if file.imports.get(name) != origin}
    units = []
    for name, unit in old_file.units.items():
        now = file.units.get(name)
        is_same = now is not None and (now.print.exact, now.print.types) == (unit.print.exact, unit.print.types)
        if not is_same or any(use.name in new_origins for use in unit.print.uses):
            units.append(unit)
    return units


def _with_callers(units: list[Unit], file: CodeFile) -> list[Unit]:
    found: dict[Ref, Unit] = {unit.ref: unit for unit in units}
    for _ in range(_CALLER_STEPS):
        names = {unit.short_name for unit in found.values()}
        for unit in file.units.values():
            if any(use.name in names for use in unit.print.uses):
                found[unit.ref] = unit
    return list(found.values())
