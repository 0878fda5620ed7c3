"""# Module: project.claim_changes

Works out what one change did to the claims: which it put in doubt, and which it vouched for.

## Spec
- `ClaimChanges(change, assessment)` compares the two sides of a change. `ClaimChanges.in_doubt(with_notes)` are the
  entries that it added, reworded or made suspect, and those whose record it deleted or left with another file.
- `ClaimChanges.confirmed()` are those that it put on record, or confirmed against new code.

## Agentic Contracts
- `ClaimChanges.in_doubt` leaves out an entry that was already suspect, unless that evidence has changed again, or is
  in a submodule that has, or the file of either is staged in a `--staged` check.
- `ClaimChanges.in_doubt` also judges entries that are not on record. Without `with_notes` it skips them where that
  could give only notes.

## Evals
- since_leaves_out_older_suspects: suspect before the merge base → a pass; changed again → fails
- since_fails_a_deleted_record: record removed, entry kept → `unreviewed-entry`
- since_fails_an_entry_that_leaves_its_record_behind: entry moved to a new file → `unreviewed-entry`
- since_sees_evidence_in_a_submodule: cited constant changed there → fails
- since_infers_evidence_with_no_record: constant in another file changed → the entry is brought up
- change_lists_what_it_confirmed: code changed and confirmed → that entry in `diff --since` and the Markdown
"""

from functools import cached_property
from pathlib import PurePosixPath

from module_harness.claims.cards import file_of_card
from module_harness.claims.ledger import EvidenceChange, Ledger, Standing
from module_harness.claims.record import RecordedEntry
from module_harness.claims.units import Ref
from module_harness.markup.page import is_page
from module_harness.model.results import ConfirmedEntry
from module_harness.project.assess import Assessment
from module_harness.project.since import Change
from module_harness.project.untracked import Untracked


class ClaimChanges:
    """The claims of one project, before and after a change."""

    def __init__(self, change: Change, assessment: Assessment) -> None:
        self._change = change
        self._assessment = assessment
        self._now = assessment.ledger
        self._then = Ledger(change.before, change.old_tests)
        self._new_paths = change.new_paths

    def in_doubt(self, *, with_notes: bool = True) -> list[Standing]:
        standings = []
        for standing in self._assessment.in_doubt:
            caused = self._caused(standing)
            if caused is not None:
                standings.append(caused)
        dropped = self._moved_off_the_record() | self._with_deleted_records()
        standings = [standing for standing in standings if (standing.file, standing.entry.id) not in dropped]
        standings += dropped.values()
        untracked = Untracked(self._change, self._assessment, self._then)
        if with_notes or untracked.changes_a_signature():
            standings += [found for found in untracked.in_doubt() if (found.file, found.entry.id) not in dropped]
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
                    followed = self._now.moves.follow(old_entry.evidence, self._new_paths)
                    old_entry = old_entry._replace(evidence=followed)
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
        old_changes = {_state_of(change, self._new_paths) for change in earlier.changes}
        changes = []
        for change in standing.changes:
            if self._counts_in_full(change.ref.file) or _state_of(change, {}) not in old_changes:
                changes.append(change)
        if not changes:
            return None
        return standing._replace(changes=tuple(changes))

    def _counts_in_full(self, file: str) -> bool:
        """Git gives a submodule as one path, so the earlier side has its files as they are now."""
        folders = PurePosixPath(file).parents
        return file in self._change.in_full or any(str(folder) in self._change.changed_paths for folder in folders)

    def _earlier_standing(self, standing: Standing) -> Standing | None:
        for earlier in self._then.standings(self._change.old_path(standing.file)):
            if earlier.entry.id == standing.entry.id:
                return earlier
        return None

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
            if not is_asked:
                continue
            earlier = self._then.recorded(self._change.old_path(file))
            if not earlier:
                continue
            # Without its record, a passage may no longer look like an entry.
            for entry in self._now.block_entries(file) + self._now.pages.passages.of(file):
                if entry.id in earlier and entry.id not in self._now.recorded(file):
                    deleted[file, entry.id] = Standing(file, entry, "unreviewed", basis="deleted")
        return deleted

    def _moved_off_the_record(self) -> dict[tuple[str, str], Standing]:
        """When a file is split, its entries can end up in one that is not tracked."""
        departed: set[str] = set()
        for old_path in self._then.record.files.intersection(self._change.changed_paths):
            remaining = {entry.id for entry in self._now.block_entries(old_path)}
            departed.update(self._then.record.card(old_path).entries.keys() - remaining)
        moved = {}
        for file in sorted(self._assessment.digests.keys() & self._change.changed_paths):
            summary = self._assessment.digests[file].summary
            if summary is None or departed.isdisjoint(summary.entry_ids):
                continue
            arrived = departed.difference(entry.id for entry in self._then.block_entries(file))
            for entry in self._now.block_entries(file):
                if entry.id in arrived and entry.id not in self._now.recorded(file):
                    moved[file, entry.id] = Standing(file, entry, "unreviewed", basis="moved")
        return moved


def _state_of(change: EvidenceChange, new_paths: dict[str, str]) -> tuple[str, ...]:
    """Equal on both sides for evidence that has not changed again."""
    file = new_paths.get(change.ref.file, change.ref.file)
    code = change.unit.print.exact if change.unit else ""
    return file, change.ref.name, change.difference, code


def _grounds(recorded: RecordedEntry) -> set[Ref | str]:
    return {*recorded.evidence, *(pointer.pattern or pointer.path for pointer in recorded.pointers)}
