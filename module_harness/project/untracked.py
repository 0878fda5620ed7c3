"""# Module: project.untracked

Judges what a change did to the entries that are not on record, on evidence that is inferred at the merge base.

## Spec
- `Untracked.in_doubt()` are those entries that the change added, reworded or made suspect.
  `Untracked(change, assessment, then)` takes the earlier side's ledger as `then`.
- `Untracked.changes_a_signature()` is false if the change has touched only bodies, or every entry is on record.

## Agentic Contracts
- `Untracked.in_doubt` infers evidence only for blocks that could reach a change: those of changed files, those in a
  changed definition's folder, those whose tests or cases changed, and those among the 1,000 nearest files that have its
  name or a caller's.
- `Untracked.in_doubt` counts a page that is not tracked only if it is named, and has been opened.

## Evals
- since_infers_evidence_with_no_record: constant in another file changed → the entry is brought up
  (test: test_since_infers_evidence_with_no_record)
- module_imported_from_another_place_reaches_far_entries: an import changed in another folder → the entry that names its
  user is suspect
"""

from functools import cached_property

from module_harness.claims.confirming import inferred_entry
from module_harness.claims.entries import WrittenEntry
from module_harness.claims.ledger import Ledger, Standing
from module_harness.claims.units import CodeFile, Ref, Unit
from module_harness.project.assess import Assessment
from module_harness.project.since import Change

_CALLER_STEPS = 2


class Untracked:
    """The entries of one project that have no record, before and after a change."""

    def __init__(self, change: Change, assessment: Assessment, then: Ledger) -> None:
        self._change = change
        self._assessment = assessment
        self._now = assessment.ledger
        self._then = then
        self._new_paths = change.new_paths

    def in_doubt(self) -> list[Standing]:
        files = list(dict.fromkeys(self._blocks_in_reach() + self._pages()))
        if self._touches_tests:
            # One search for all is much cheaper than one for each.
            self._change.old_tests.assess(map(self._change.old_path, files))
        standings = []
        for file in files:
            standings += self._judge_file(file)
        return standings

    def changes_a_signature(self) -> bool:
        for path, units in self._changed_units.items():
            for unit in units:
                now = self._now.codebase.unit(Ref(path, unit.ref.name))
                if now is None or (unit.spans and now.print.signature != unit.print.signature):
                    return True
        return False

    def _judge_file(self, file: str) -> list[Standing]:
        old_path = self._change.old_path(file)
        old_entries = {entry.id: entry for entry in self._then.block_entries(old_path)}
        candidates = [standing for standing in self._now.standings(file) if standing.basis == "none"]
        if file in self._pages():
            old_entries |= {passage.id: passage for passage in self._then.pages.passages.of(old_path)}
            self._then.pages.naming.prepare(entry.text for entry in old_entries.values())
            # One that names nothing now may have named what the change removed.
            plain = [passage for passage in self._now.pages.sort(file).plain if passage.id in old_entries]
            candidates += [Standing(file, passage, "unreviewed", basis="none") for passage in plain]
        standings = []
        for standing in candidates:
            old_entry = old_entries.get(standing.entry.id)
            found = standing if old_entry is None else self._if_suspect(standing, old_entry)
            if found is not None:
                standings.append(found)
        return standings

    def _if_suspect(self, standing: Standing, old_entry: WrittenEntry) -> Standing | None:
        if old_entry.section == "evals" and not self._touches_tests:
            return None
        old_path = self._change.old_path(standing.file)
        inferred = inferred_entry(self._then, old_path, old_entry, only_in=self._change.changed_paths)
        if not inferred.evidence and not inferred.pointers:
            return None
        followed = inferred._replace(evidence=self._now.moves.follow(inferred.evidence, self._new_paths))
        judged = self._now.judge(standing.file, standing.entry, followed)
        if judged.state != "suspect":
            return None
        return judged._replace(basis="none")

    def _pages(self) -> list[str]:
        named = self._assessment.named_pages
        return [page for page in named if self._now.pages.is_open(page) and not self._now.pages.is_tracked(page)]

    def _blocks_in_reach(self) -> list[str]:
        tree = self._now.snapshot.tree
        files = set(self._changed_files)
        for path, units in self._changed_units.items():
            code = [unit for unit in units if unit.spans and unit.role != "test"]
            if code:
                files.update(tree.folders.get(path.rpartition("/")[0], ()))
            names = set(map(_name_in_use, code))
            files.update(self._assessment.lookup.definitions.blocks_with(names - {""}, path))
        cases = self._assessment.lookup.tests.cases
        if cases is not None:
            files.update(cases.modules_named_in(self._change.changed_paths))
        if self._changed_test_files:
            for path, evals in self._assessment.evals.items():
                if any(assessed.match and assessed.match.file in self._changed_test_files for assessed in evals):
                    files.add(path)
        digests = self._now.snapshot.digests(sorted(files.intersection(tree.paths)))
        return [path for path, digest in digests.items() if digest.summary and not self._now.is_tracked(path)]

    @property
    def _touches_tests(self) -> bool:
        return bool(self._changed_test_files) or self._assessment.settings.lists_cases

    @cached_property
    def _changed_test_files(self) -> set[str]:
        files = set()
        for path, units in self._changed_units.items():
            if any(unit.role == "test" for unit in units):
                files.add(path)
        return files

    @cached_property
    def _changed_files(self) -> list[str]:
        now = self._now.snapshot.tree.paths
        then = self._change.before.tree.paths
        return [path for path in self._change.changed_paths if path in now or path in then]

    @cached_property
    def _changed_units(self) -> dict[str, list[Unit]]:
        """The old units that differ now, with those of the same file that use them."""
        if not self._has_untracked_entries():
            return {}
        old_paths = [path for path in self._changed_files if path in self._change.before.tree.paths]
        self._then.codebase.load(old_paths)
        self._now.codebase.load([self._new_paths.get(path, path) for path in old_paths])
        changed_units = {}
        for old_path in old_paths:
            path = self._new_paths.get(old_path, old_path)
            old_file = self._then.codebase.file(old_path)
            if old_file is None:
                continue
            units = _differing(old_file, self._now.codebase.file(path))
            if units:
                changed_units[path] = _with_callers(units, old_file)
        return changed_units

    def _has_untracked_entries(self) -> bool:
        if not self._assessment.is_whole:
            return True
        tally = self._now.count(self._assessment.digests)
        return self._assessment.block_entries > tally.tracked - tally.in_pages


def _name_in_use(unit: Unit) -> str:
    """A constructor is used by the name of its type."""
    if unit.is_implicit:
        return unit.parent.partition(".")[0]
    return unit.short_name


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
