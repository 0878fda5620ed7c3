"""# Module: project.facade

The way into the library. Every command, the hook and the servers go through it.

## Spec
- `Project(start, cache, jobs, confined, on_warning, on_progress)` is the project that holds `start`, at `Project.root`.
- One file: `Project.parse`, `Project.diff`, `Project.score_file`, `Project.compare_names`, `Project.check_file` and
  `Project.check_evidence`.
- Many files: `Project.inventory`, `Project.coverage`, `Project.check`, `Project.compare`, `Project.context`,
  `Project.report_data`, `Project.history` and `Project.verify`.
- Claims: `Project.review`, `Project.confirm` and `Project.claims_on`.
- Writing: `Project.format`, `Project.fix`, `Project.strip` and `Project.scaffold` each give a rewrite that is not
  yet saved.
- `Project.languages` gives the languages that it knows.

## Agentic Contracts
- Paths are as on a command line: from the working folder, or absolute.
- Every call sees the files and settings as they are then. One instance is for one thread.
- Each method imports what it needs: the hook and `parse` must not pay for scans, writing or git.

## Evals
- library_gives_what_the_commands_print: each method → the command's JSON
- one_project_sees_later_edits: second call after an edit → the new answer
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from module_harness.model.errors import syntax_warning
from module_harness.workspace.files import Overlay, naming
from module_harness.workspace.root import RECORD_FOLDER, find_root, owner_of, relative_to
from module_harness.workspace.settings import Thresholds
from module_harness.workspace.workspace import Workspace, load_workspace

if TYPE_CHECKING:
    from module_harness.analysis.drift import NameComparison
    from module_harness.index.index import Index
    from module_harness.languages.registry import Registry
    from module_harness.model.block import Block
    from module_harness.model.drift import Drift
    from module_harness.model.harness import Harness, HarnessUpdate, Score
    from module_harness.model.outline import Fault
    from module_harness.model.resting import RestingClaim
    from module_harness.model.results import CheckReport, Comparison, Coverage, Finding, InventoryItem
    from module_harness.model.review import Confirmation, Confirmed, Review
    from module_harness.model.verification import Verification
    from module_harness.project.context import ModuleContext
    from module_harness.project.editing import Rewrite
    from module_harness.project.history import MeasuredCommit
    from module_harness.project.one_file import Verdict
    from module_harness.project.report_data import ReportData
    from module_harness.project.scan import Part, Scan

_Path = str | os.PathLike[str]


class Project:
    """A folder of source files with its settings, found from any path inside it."""

    def __init__(
        self,
        start: _Path = ".",
        *,
        cache: bool | _Path = True,
        jobs: int | None = None,
        confined: bool = False,
        on_warning: Callable[[str], None] = lambda _: None,
        on_progress: Callable[[int, int], None] = lambda _done, _total: None,
    ) -> None:
        self.root = find_root(os.fspath(start))
        self._cache = cache
        self._jobs = jobs
        self._confined = confined
        self._warn = on_warning
        self._progress = on_progress
        self._index: Index | None = None

    def parse(self, path: _Path, *, data: bytes | None = None, language: str | None = None) -> Harness:
        """Read one file's block. `data` stands in for the file's bytes."""
        from module_harness.markup.export import to_harness
        from module_harness.syntax.reading import read_block

        path = os.fspath(path)
        with naming(path):
            block, error_line = read_block(*self._workspace_of(path).read(path, data, language))
        self._warn_about(path, block, error_line)
        return to_harness(block)

    def compare_names(self, path: _Path, *, data: bytes | None = None, follow_names: bool = False) -> NameComparison:
        """Hold one file's Spec against its symbols, and with `follow_names` against other files too."""
        from module_harness.analysis.drift import compare_names
        from module_harness.syntax.reading import read_facts

        path = os.fspath(path)
        workspace = self._workspace_of(path)
        own_path = relative_to(workspace.root, path)
        with naming(path):
            data, language = workspace.read(path, data)
            facts = read_facts(data, language)
            if language.includes:
                from module_harness.project.includes import with_declared_access

                facts = with_declared_access(workspace, own_path, data, facts, read_facts, {}).facts
        self._warn_about(path, facts.block, facts.error_line)
        names = compare_names(own_path, facts, language, workspace.settings.levels)
        if follow_names and names.open_quotes:
            return names.with_faults(self._far_faults(path, data))
        return names

    def diff(self, path: _Path, *, data: bytes | None = None) -> Drift:
        """Give one file's symbols, stale names and tests."""
        from module_harness.analysis.file_drift import drift_of

        names = self.compare_names(path, data=data, follow_names=True)
        return drift_of(os.fspath(path), names)

    def score_file(self, path: _Path, values: Mapping[str, object]) -> list[Score]:
        """Score measured values against a file's typed evals."""
        from module_harness.analysis.scoring import score_evals

        return score_evals(self.parse(path).evals, values, self._warn)

    def check_file(self, path: _Path, *, data: bytes | None = None, follow_names: bool = False) -> list[Verdict]:
        """Give the findings of one file that need no search of the project, but with `follow_names` for a lost name."""
        from module_harness.project.digest import open_workspace
        from module_harness.project.one_file import check_alone

        path = os.fspath(path)
        workspace = open_workspace(owner_of(path, self.root))
        with naming(path):
            return check_alone(workspace, path, data, partial(self._far_faults, path, data) if follow_names else None)

    def check_evidence(self, path: _Path) -> list[Verdict] | None:
        """Give the findings about entries that rest on one file, or None if it takes `check` to tell."""
        if not os.path.exists(os.path.join(self.root, RECORD_FOLDER)):
            return []
        from module_harness.project.digest import open_workspace
        from module_harness.project.touched import check_evidence

        return check_evidence(open_workspace(self.root), relative_to(self.root, os.path.realpath(path)))

    def inventory(self, paths: Iterable[_Path] = (), *, extensions: Iterable[str] = ()) -> list[InventoryItem]:
        """List every eval."""
        from module_harness.project.coverage import take_inventory

        with self._scan() as scan:
            return take_inventory(self._parts(scan, paths, extensions))

    def coverage(
        self,
        paths: Iterable[_Path] = (),
        *,
        extensions: Iterable[str] = (),
        suggest: bool = False,
        unsaved: Mapping[str, bytes] | None = None,
    ) -> Coverage:
        """Give each eval's test, and the metrics. With `suggest`, an eval with none gets the nearest."""
        from module_harness.project.coverage import measure_coverage

        with self._scan(partial(_unsaved_in, unsaved or {})) as scan:
            return measure_coverage(self._parts(scan, paths, extensions), suggest=suggest)

    def check(
        self,
        paths: Iterable[_Path] = (),
        *,
        since: str | None = None,
        staged: bool = False,
        strict: bool = False,
        update_baseline: bool = False,
        min_coverage: float | None = None,
        max_drift: float | None = None,
        min_completeness: float | None = None,
        min_confirmed: float | None = None,
        unsaved: Mapping[str, bytes] | None = None,
        expect_other_files: bool = False,
        needs_notes: bool = True,
    ) -> CheckReport:
        """Run the gate. `unsaved` maps paths to bytes that stand in for those files."""
        from module_harness.project.check import CheckOptions, run_check
        from module_harness.workspace.revisions import staged_files

        thresholds = Thresholds(min_coverage, max_drift, min_completeness, min_confirmed)
        options = CheckOptions(since, staged, strict, update_baseline, thresholds, needs_notes)
        overlay_of = staged_files if staged else partial(_unsaved_in, unsaved or {})
        with self._scan(overlay_of) as scan:
            parts = scan.parts(self._typed(paths), expect_other_files=expect_other_files)
            return run_check(scan, parts, options)

    def review(
        self,
        paths: Iterable[_Path] = (),
        *,
        since: str | None = None,
        include_confirmed: bool = False,
        include_uncited: bool = False,
    ) -> Review:
        """List the entries that need a look, the likeliest to be false first."""
        from module_harness.project.review import gather_review

        with self._scan() as scan:
            parts = self._parts(scan, paths)
            return gather_review(
                scan, parts, since, include_confirmed=include_confirmed, include_uncited=include_uncited
            )

    def confirm(self, entries: Iterable[Confirmation] = (), *, new: Iterable[_Path] = ()) -> Confirmed:
        """Record that these entries hold, and put the unreviewed entries under the `new` paths on record."""
        from module_harness.project.confirm import try_to_confirm

        confirmations = list(entries)
        new_paths = self._typed(new) if new else []
        while True:
            # Each try that fails means that another run has succeeded.
            with self._scan() as scan:
                confirmed = try_to_confirm(scan, confirmations, new_paths)
            if confirmed is not None:
                return confirmed

    def claims_on(self, path: _Path, *, unsaved: Mapping[str, bytes] | None = None) -> list[RestingClaim]:
        """List the entries on record that rest on one file, wherever their headers are."""
        from module_harness.project.assess import assess_silently
        from module_harness.project.resting import claims_on

        with self._scan(partial(_unsaved_in, unsaved or {})) as scan:
            (part,) = scan.parts([os.fspath(path)], expect_other_files=True)
            return claims_on(assess_silently(part), relative_to(part.snapshot.workspace.root, os.fspath(path)))

    def verify(self, reports: Iterable[_Path], paths: Iterable[_Path] = (), *, strict: bool = False) -> Verification:
        """Say which evals passed, from JUnit reports."""
        from module_harness.project.verify import verify

        with self._scan() as scan:
            return verify(scan, self._parts(scan, paths), [os.fspath(path) for path in reports], strict=strict)

    def compare(self, since: str, paths: Iterable[_Path] = ()) -> Comparison:
        """List the entries that changed since the merge base with a revision."""
        from module_harness.project.compare import compare

        with self._scan() as scan:
            return compare(scan, self._parts(scan, paths), since)

    def report_data(self, paths: Iterable[_Path] = ()) -> ReportData:
        """Gather what the HTML report shows."""
        from module_harness.project.report_data import gather_report_data

        with self._scan() as scan:
            return gather_report_data(scan, self._parts(scan, paths))

    def history(self, commits: int, paths: Iterable[_Path] = ()) -> list[MeasuredCommit]:
        """Measure the project at each of its last commits."""
        from module_harness.project.history import measure_history

        with self._scan() as scan:
            return measure_history(scan, self._parts(scan, paths), commits)

    def context(self, paths: Iterable[_Path] = ()) -> list[ModuleContext]:
        """Give blocks for an agent to read, with the entries that should not be trusted marked."""
        from module_harness.project.context import gather_context

        with self._scan() as scan:
            return gather_context(self._parts(scan, paths))

    def format(
        self, path: _Path, update: HarnessUpdate, *, language: str | None = None, data: bytes | None = None
    ) -> Rewrite:
        """Plan to write one file's block. Nothing is written until the result is saved."""
        from module_harness.project.editing import plan_format

        path = os.fspath(path)
        return plan_format(self._workspace_of(path), path, update, language, data)

    def fix(self, findings: Iterable[Finding]) -> list[Rewrite]:
        """Plan to apply the fixes that some findings of `check` offer."""
        from module_harness.project.fixing import plan_fixes

        return plan_fixes(self.root, findings)

    def strip(self, paths: Iterable[_Path], *, language: str | None = None) -> list[Rewrite]:
        """Plan to remove the blocks under some paths."""
        from module_harness.project.editing import plan_strip, plan_strip_as

        if language is not None:
            return plan_strip_as(load_workspace(self.root), self._typed(paths), language)
        rewrites = []
        with self._scan() as scan:
            for part in self._parts(scan, paths):
                rewrites += plan_strip(part)
        return rewrites

    def scaffold(self, paths: Iterable[_Path]) -> list[Rewrite]:
        """Plan to add a skeleton block, or the entries that a block lacks, to each module."""
        from module_harness.project.editing import plan_scaffold

        rewrites = []
        with self._scan() as scan:
            for part in self._parts(scan, paths):
                rewrites += plan_scaffold(part)
        return rewrites

    def languages(self) -> Registry:
        """Give the built-in languages and the project's own."""
        return load_workspace(self.root).languages

    @contextmanager
    def _scan(self, overlay_of: Callable[[str], Overlay] = lambda _root: {}) -> Iterator[Scan]:
        from module_harness.index.index import Index
        from module_harness.project.scan import Scan
        from module_harness.workspace.tree import ScanOptions

        if self._index is None:
            self._index = Index(self._cache_folder())
        options = ScanOptions(self._warn, self._progress, self._jobs, self._confined)
        scan = Scan(self.root, self._index, options, overlay_of)
        try:
            yield scan
        finally:
            scan.save()

    def _far_faults(self, path: str, data: bytes | None) -> list[Fault]:
        from module_harness.project.assess import assess_silently

        faults: list[Fault] = []
        with self._scan(partial(_unsaved_in, {} if data is None else {path: data})) as scan:
            for part in scan.parts([path], expect_other_files=True):
                for found in assess_silently(part).far_faults.values():
                    faults += found
        return faults

    def _cache_folder(self) -> str | None:
        from module_harness.index.location import default_folder

        if self._cache is True:
            return default_folder()
        if self._cache is False:
            return None
        return os.fspath(self._cache)

    def _workspace_of(self, path: str) -> Workspace:
        return load_workspace(owner_of(path, self.root))

    def _typed(self, paths: Iterable[_Path]) -> list[str]:
        if isinstance(paths, str | os.PathLike):
            paths = [paths]
        return [os.fspath(path) for path in paths] or [os.path.relpath(self.root)]

    def _parts(self, scan: Scan, paths: Iterable[_Path], extensions: Iterable[str] = ()) -> list[Part]:
        extensions = list(extensions)
        parts = scan.parts(self._typed(paths))
        return [part._replace(selection=part.selection.with_extensions(extensions)) for part in parts]

    def _warn_about(self, path: str, block: Block | None, error_line: int | None) -> None:
        if error_line:
            self._warn(syntax_warning(path, error_line))
        if block:
            for problem in block.problems:
                self._warn(f"{path}:{problem.line}: {problem.message}")


def _unsaved_in(unsaved: Mapping[str, bytes], root: str) -> Overlay:
    return {relative_to(root, path): data for path, data in unsaved.items()}
