"""# Module: project.assess

Makes the one judgement of a set of files, which every command only presents.

## Spec
- `assess(part)` assesses the asked files of one project, and warns of those that were not read whole.
  `assess_silently(part)` and `warn_about(assessment, paths, reported)` are its two halves.
- `Assessment(snapshot, paths, prefix, selection, tests)` has `Assessment.digests` for the files that exist, and works
  out the rest when it is first asked for: `Assessment.evals` with their states, the `Assessment.required` files, and
  `Assessment.far_faults`, the false quotes that it took other files to show.
- `Assessment.complaints` are the rules' complaints by file, also about the listed suites and manuals that it covers.
  `Assessment.complaints_of(paths)` leaves out those about other source files.
  `complaints_about_settings(snapshot, files)` are added if the whole project was asked about.
- `Assessment.ledger` holds the record against the code. `Assessment.in_doubt` are the suspect and unreviewed entries of
  tracked files, and are empty unless `Assessment.has_record`.
- `Assessment.totals_of_names` are `Assessment.totals` without the record, and `Assessment.block_entries` is one of them
  that needs no search for tests.
- `Assessment.covers(path)` says whether a path was asked about, even if it is gone. `Assessment.pages` are the tracked
  pages among those, and `Assessment.named_pages` the pages that were named one by one.
- `Assessment.names(path)` compares one file's Spec with its symbols, and is None for a file that cannot be read.
- `Assessment.matched_test(assessed)` and `Assessment.confirmed_entry(file, entry, recorded, changed)` give a test and
  an entry as results show them, with paths from the scan's root.

## Agentic Contracts
- What `Assessment.complaints` says of a source file does not depend on which other files were asked about.

## Evals
- every_command_shows_one_state_for_an_eval: random projects → `check`, `coverage`, `context`, `verify` and the report
  agree
"""

from collections.abc import Container, Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from module_harness.analysis.drift import NameComparison, compare_names
from module_harness.analysis.metrics import count
from module_harness.claims.entries import EXISTS
from module_harness.evals.finder import TestFinder
from module_harness.index.facts import FACTS, answer
from module_harness.index.search import DefinitionSearch
from module_harness.index.snapshot import Snapshot
from module_harness.markup.page import is_page
from module_harness.model.digest import AssessedEval, Complaint, Digest
from module_harness.model.errors import syntax_warning
from module_harness.model.outline import Fault
from module_harness.model.results import ConfirmedEntry, EvidencePlace, MatchedTest, Totals
from module_harness.project.digest import complaints_about, required_files
from module_harness.project.scan import Part
from module_harness.rules.catalog import enabled
from module_harness.rules.module_rules import AssessedFile
from module_harness.rules.quote_rules import QUOTE_RULES
from module_harness.rules.rule import Lookup
from module_harness.rules.settings_rules import SETTINGS_RULES, SettingsInUse
from module_harness.workspace.files import read_if_present
from module_harness.workspace.root import RECORD_FOLDER
from module_harness.workspace.selection import Selection

if TYPE_CHECKING:
    from module_harness.claims.entries import WrittenEntry
    from module_harness.claims.ledger import Ledger, Standing
    from module_harness.claims.record import RecordedEntry
    from module_harness.claims.units import Ref


class Assessment:
    """Some files of one project, judged."""

    def __init__(
        self,
        snapshot: Snapshot,
        paths: Iterable[str],
        prefix: str = "",
        selection: Selection | None = None,
        tests: TestFinder | None = None,
    ) -> None:
        self.snapshot = snapshot
        self.settings = snapshot.workspace.settings
        self.prefix = prefix
        self.digests = snapshot.digests(paths)
        self.lookup = Lookup(tests or TestFinder(snapshot), DefinitionSearch(snapshot), prefix)
        self.is_whole = selection is not None and selection.is_whole
        self._selection = selection

    def covers(self, path: str) -> bool:
        """Also for a file that is gone, or that is not source."""
        return path in self.digests or (self._selection is not None and self._selection.covers(path))

    @cached_property
    def evals(self) -> dict[str, tuple[AssessedEval, ...]]:
        return self.lookup.tests.assess([path for path, digest in self.digests.items() if digest.summary])

    @cached_property
    def required(self) -> set[str]:
        return required_files(self.settings, self.digests)

    @cached_property
    def block_entries(self) -> int:
        return sum(len(digest.summary.entry_ids) for digest in self.digests.values() if digest.summary)

    @cached_property
    def totals_of_names(self) -> Totals:
        return count(self.digests, self.evals, self.required)

    @cached_property
    def totals(self) -> Totals:
        totals = self.totals_of_names
        if not self.has_record:
            return totals
        tally = self.ledger.count({*self.digests, *self.pages} if self.pages else self.digests)
        return replace(
            totals,
            files=totals.files + sum(page not in self.digests for page in self.pages),
            pages=len(self.pages),
            entries=totals.entries + tally.in_pages,
            entries_tracked=tally.tracked,
            entries_confirmed=tally.confirmed,
        )

    @cached_property
    def pages(self) -> list[str]:
        if not self.has_record:
            return []
        return self.ledger.tracked_pages(self.covers)

    @property
    def named_pages(self) -> list[str]:
        if self._selection is None:
            return []
        return [path for path in self._selection.named if is_page(path)]

    @cached_property
    def has_record(self) -> bool:
        return self.snapshot.tree.exists(RECORD_FOLDER)

    @cached_property
    def ledger(self) -> "Ledger":
        # A project with no record does not pay for importing this.
        from module_harness.claims.ledger import Ledger

        return Ledger(self.snapshot, self.lookup.tests)

    @cached_property
    def in_doubt(self) -> "list[Standing]":
        """The suspect and unreviewed entries of tracked files, among the asked ones or because of them."""
        if not self.has_record:
            return []
        inner_projects = self._selection.left_out if self._selection else ()
        standings = []
        for file in sorted(self.ledger.unsettled(self.covers)):
            # Its cards here are from before its folder had settings, and `confirm` no longer writes them.
            if file.startswith(inner_projects):
                continue
            if (file in self.snapshot.tree.paths or is_page(file)) and self.ledger.is_tracked(file):
                standings += [standing for standing in self.ledger.standings(file) if standing.state != "confirmed"]
        return [standing for standing in standings if standing.basis == "record"]

    @cached_property
    def complaints(self) -> dict[str, list[Complaint]]:
        return self.complaints_of(self.digests)

    def complaints_of(self, paths: Iterable[str]) -> dict[str, list[Complaint]]:
        """With those about the settings and the listed cases."""
        evals = self.evals
        required = self.required
        exists = self.snapshot.tree.exists
        far_faults = self.far_faults
        found = {}
        for path in paths:
            digest = self.digests[path]
            if digest.summary or digest.error or digest.misplaced_block_line or path in required:
                file = AssessedFile(path, digest, evals.get(path, ()), path in required, exists, self.prefix)
                own = self.snapshot.complaints(path)
                if far_faults.get(path):
                    own += QUOTE_RULES.apply(far_faults[path])
                complaints = complaints_about(file, own, self.settings)
                if complaints:
                    found[path] = complaints
        for path, complaints in self._complaints_about_cases().items():
            found[path] = found.get(path, []) + complaints
        if self.is_whole:
            settings_file = self.snapshot.workspace.settings_file
            complaints = complaints_about_settings(self.snapshot, self.digests)
            if complaints:
                found[settings_file] = found.get(settings_file, []) + complaints
        return found

    def _complaints_about_cases(self) -> dict[str, list[Complaint]]:
        cases = self.lookup.tests.cases
        if cases is None:
            return {}
        found = {}
        for path, case_file in cases.files.items():
            # With no selection this is an earlier revision, and its manuals are not among the source files.
            if self._selection is None or self.covers(path):
                digest = Digest("unknown", error=case_file.error)
                dead = cases.dead_references(path)
                file = AssessedFile(path, digest, (), False, self.snapshot.tree.exists, self.prefix, dead)
                found[path] = complaints_about(file, (), self.settings)
        return {path: complaints for path, complaints in found.items() if complaints}

    def names(self, path: str) -> NameComparison | None:
        facts = self.snapshot.facts(path)
        language = self.snapshot.tree.language(path)
        if facts is None or language is None:
            return None
        if language.includes:
            from module_harness.project.includes import with_declared_access

            read_facts = partial(answer, self.snapshot.tables.store, FACTS)
            tree = self.snapshot.tree
            facts, _ = with_declared_access(
                tree.workspace, path, tree.read(path), facts, read_facts, tree.overlay, confined=tree.options.confined
            )
        names = compare_names(path, facts, language, self.settings.levels)
        return names.with_faults(self.far_faults.get(path, ()))

    @cached_property
    def far_faults(self) -> dict[str, tuple[Fault, ...]]:
        quotes = {}
        for path, digest in self.digests.items():
            if digest.summary and digest.summary.open_quotes:
                quotes[path] = digest.summary.open_quotes
        if not quotes:
            return {}
        from module_harness.project.far_quotes import FarQuotes

        return FarQuotes(self.snapshot, self.lookup.definitions).faults(quotes)

    def matched_test(self, assessed: AssessedEval) -> MatchedTest | None:
        match = assessed.match
        if match is None:
            return None
        return MatchedTest(self.prefix + match.file, match.test.name, match.test.line, match.rule)

    def confirmed_entry(
        self, file: str, entry: "WrittenEntry", recorded: "RecordedEntry", changed: "Iterable[Ref]"
    ) -> ConfirmedEntry:
        places = []
        for ref in recorded.evidence:
            unit = self.ledger.codebase.unit(ref)
            places.append(EvidencePlace(self.prefix + ref.file, ref.name, unit.line if unit else 1))
        places += [EvidencePlace(self.prefix + pointer.path, EXISTS, 1) for pointer in recorded.pointers]
        names = [ref.name if ref.is_named else self.prefix + ref.file for ref in changed]
        return ConfirmedEntry(
            self.prefix + file, entry.line, entry.section, entry.text, recorded.is_cited, tuple(places), tuple(names)
        )


def assess(part: Part) -> Assessment:
    assessment = assess_silently(part)
    warn_about(assessment, assessment.digests)
    return assessment


def assess_silently(part: Part) -> Assessment:
    return Assessment(part.snapshot, part.selection.files, part.prefix, part.selection)


def warn_about(assessment: Assessment, paths: Iterable[str], reported: Container[str] = ()) -> None:
    """A file whose findings are `reported` is not also warned of what they say."""
    warn = assessment.snapshot.tree.options.warn
    for path in paths:
        digest = assessment.digests[path]
        if digest.error_line:
            warn(syntax_warning(assessment.prefix + path, digest.error_line))
        if path in reported:
            continue
        if digest.error:
            warn(f"{assessment.prefix}{path}: {digest.error}")
        if digest.misplaced_block_line:
            warn(f"{assessment.prefix}{path}:{digest.misplaced_block_line}: a harness below code is not read")
        if digest.summary:
            for problem in digest.summary.problems:
                warn(f"{assessment.prefix}{path}:{problem.line}: {problem.message}")


def complaints_about_settings(snapshot: Snapshot, files: Iterable[str]) -> list[Complaint]:
    workspace = snapshot.workspace
    data = read_if_present(workspace.root, workspace.settings_file, snapshot.tree.overlay) or b""
    in_use = SettingsInUse(workspace.settings, data.decode(errors="replace"), list(files))
    if workspace.settings.lists_cases:
        from module_harness.workspace.listed import Listed

        in_use = in_use._replace(unmatched_listings=Listed(snapshot.tree).unmatched())
    return enabled(SETTINGS_RULES.apply(in_use), workspace.settings_file, workspace.settings)
