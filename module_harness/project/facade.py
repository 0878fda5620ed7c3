"""# Module: project.facade

The one way into the library, for programs as for the commands, the hook and the servers.

## Spec
- `Project(start, cache, jobs, confined, on_warning, on_progress)` is the project that holds `start`, at `Project.root`.
- `Project.check` runs the gate. `Project.coverage` and `Project.inventory` list the evals with and without their tests,
  and `Project.verify` with the results of a run.
- `Project.review` lists the entries in doubt, `Project.confirm` puts entries on record, and `Project.claims_on` lists
  those that rest on a file.
- `Project.context`, `Project.compare`, `Project.report_data` and `Project.history` present the same assessment for an
  agent, across a change, for the HTML report and at past commits.
- `Project.parse`, `Project.score_file`, `Project.compare_names`, `Project.check_file` and `Project.check_evidence`
  answer for one file without listing the project, unless they are given `follow_names`. `Project.diff` always follows
  names.
- `Project.format`, `Project.fix`, `Project.strip` and `Project.scaffold` give rewrites that are not yet saved.
- `Project.languages` gives the built-in languages and the project's own.

## Agentic Contracts
- A `Project` takes paths as a command line does: from the working folder, or absolute. Empty `paths` mean the whole
  project, but an empty `new` confirms nothing.
- Every call of a `Project` sees the files and settings as they are then. One instance is for one thread.
- Each method of `Project` imports what it needs: the hook and `parse` must not pay for scans, writing or git.

## Evals
- library_gives_what_the_commands_print: `parse`, `inventory` and `check` → the command's JSON
- one_project_sees_later_edits: second call after an edit → the new answer
- glob_that_finds_nothing_confirms_nothing: `new` is an empty generator → no entry, and no record
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from module_harness.model.errors import HarnessError, syntax_warning
from module_harness.workspace.files import Overlay, naming
from module_harness.workspace.root import RECORD_FOLDER, find_root, owner_of, relative_to, shown_path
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
    """A folder of source files with its settings, found from any path inside it.

    Paths are as on a command line: from the working folder, or absolute. Where `paths` is left out or empty, it
    means the whole project. Each call sees the files and settings as they are then. An instance is for one thread.

    Any method raises `HarnessError`, with a message of one line, for settings that cannot be read. One that takes
    `paths` also does so if it is given a single path and that does not exist; among several, it only warns.

    Example:
        for finding in Project(".").check().findings:
            print(finding.file, finding.line, finding.message)

    Attributes:
        root: The project's top folder, as an absolute path.
    """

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
        """Find the project's root. No source file is read yet.

        Args:
            start: Any path in the project.
            cache: True for the user's cache folder, False for memory only, or a folder.
            jobs: The number of worker processes; 0 is one a core. With None they are used only where a plain fork is
                safe, so a script needs no `__main__` guard.
            confined: Scans pass over symlinks that leave the root.
            on_warning: Called with each warning, as one line of text. The library never prints.
            on_progress: Called with the number of files that are done, and the total.
        """
        self.root = find_root(os.fspath(start))
        self._cache = cache
        self._jobs = jobs
        self._confined = confined
        self._warn = on_warning
        self._progress = on_progress
        self._index: Index | None = None

    def parse(self, path: _Path, *, data: bytes | None = None, language: str | None = None) -> Harness:
        """Read one file's block.

        Args:
            path: The file.
            data: Bytes that stand in for the file's own.
            language: The name of its language, if the path does not tell.

        Returns:
            The block's title, prose and entries. All are empty for a file that has no block.

        Raises:
            HarnessError: The file cannot be read as text, or its language is not known.
        """
        from module_harness.markup.export import to_harness
        from module_harness.syntax.reading import read_block

        path = os.fspath(path)
        with naming(path):
            data, its_language = self._workspace_of(path).read(path, data, language)
            block, error_line = read_block(data, its_language)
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

                facts, _ = with_declared_access(
                    workspace, own_path, data, facts, read_facts, {}, confined=self._confined
                )
        self._warn_about(path, facts.block, facts.error_line)
        names = compare_names(own_path, facts, language, workspace.settings.levels)
        if follow_names and names.open_quotes:
            return names.with_faults(self._far_faults(path, data))
        return names

    def diff(self, path: _Path, *, data: bytes | None = None) -> Drift:
        """Hold one file's Spec against its code.

        Args:
            path: The file.
            data: Bytes that stand in for the file's own.

        Returns:
            Its public symbols and whether the Spec mentions each, the stale names, its tests and its drift score.

        Raises:
            HarnessError: The file cannot be read as text, or its language is not known.
        """
        from module_harness.analysis.file_drift import drift_of

        names = self.compare_names(path, data=data, follow_names=True)
        return drift_of(os.fspath(path), names)

    def score_file(self, path: _Path, values: Mapping[str, object]) -> list[Score]:
        """Score measured values against a file's typed evals.

        Args:
            path: The file whose block has the evals.
            values: A number, a boolean or the text of either, by the name of an eval. A name that is no typed eval's
                draws a warning.

        Returns:
            A score from 0 to 1 for each typed eval that has a value, in the order of the block.

        Raises:
            HarnessError: The file cannot be read, or a value is not a finite number or a boolean.
        """
        from module_harness.analysis.scoring import score_evals

        return score_evals(self.parse(path).evals, values, self._warn)

    def check_file(self, path: _Path, *, data: bytes | None = None, follow_names: bool = False) -> list[Verdict]:
        """Give the findings of one file that need no search of the project, but with `follow_names` for a lost name."""
        from module_harness.project.digest import open_workspace
        from module_harness.project.one_file import check_alone

        path = os.fspath(path)
        workspace = open_workspace(owner_of(path, self.root))
        look_further = partial(self._far_faults, path, data) if follow_names else None
        with naming(path):
            return check_alone(workspace, path, data, look_further)

    def check_evidence(self, path: _Path) -> list[Verdict] | None:
        """Give the findings about entries that rest on one file, or None if it takes `check` to tell."""
        if not os.path.exists(os.path.join(self.root, RECORD_FOLDER)):
            return []
        from module_harness.project.digest import open_workspace
        from module_harness.project.touched import check_evidence

        return check_evidence(open_workspace(self.root), relative_to(self.root, os.path.realpath(path)))

    def inventory(self, paths: Iterable[_Path] = (), *, extensions: Iterable[str] = ()) -> list[InventoryItem]:
        """List the evals of some files, without looking for their tests.

        Args:
            paths: Files and folders; by default the whole project.
            extensions: Only the files that have one of these, such as `["py", "rs"]`.

        Returns:
            Each eval, with its file, module and line.
        """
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
        """Find the test of each eval. No test is run.

        Args:
            paths: Files and folders; by default the whole project.
            extensions: Only the files that have one of these, such as `["py", "rs"]`.
            suggest: Give an eval that has no test the name of the nearest one.
            unsaved: Bytes that stand in for some files, by path.

        Returns:
            Each module's evals with their tests, the modules that have no harness, and the metrics.
        """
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
        """Run the gate. A failed check is a verdict, and raises nothing.

        Args:
            paths: Files and folders; by default the whole project.
            since: A git revision. Only what is new since the merge base with it is reported.
            staged: Check the files as git's index has them, as before a commit.
            strict: Warnings fail too.
            update_baseline: First write the findings to the baseline, which then accepts them.
            min_coverage: The least share of evals that have a test. Each of the four limits is from 0 to 1, and
                replaces the settings' own.
            max_drift: The greatest drift score.
            min_completeness: The least share of modules that have a harness.
            min_confirmed: The least share of entries that are confirmed.
            unsaved: Bytes that stand in for some files, by path. They are not used with `staged`.
            expect_other_files: Do not warn of a named file that is in no known language.
            needs_notes: If false, `since` may leave out findings that are only notes, which is faster.

        Returns:
            The findings by file and line, the metrics, and the verdict: `pass`, `fail` or `nothing-checked`.

        Raises:
            HarnessError: A limit is out of range, `staged` comes with `since` or `update_baseline`, git lacks the
                revision, or the baseline or the record is damaged.
        """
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
        """List the entries that are suspect or unreviewed, with the code that it takes to judge them.

        Args:
            paths: Files and folders; by default the whole project. A Markdown page is read if it is tracked or named.
                Or else entries, each as `FILE:LINE`.
            since: A git revision. Only what the change since the merge base with it put in doubt is listed.
            include_confirmed: Add the confirmed entries.
            include_uncited: Add those confirmed entries whose evidence was only inferred.

        Returns:
            The entries, the likeliest to be false first, and each piece of code that they refer to.

        Raises:
            HarnessError: Git lacks the revision, or the record is damaged.
        """
        from module_harness.project.review import gather_review

        with self._scan() as scan:
            return gather_review(
                scan, self._typed(paths), since, include_confirmed=include_confirmed, include_uncited=include_uncited
            )

    def confirm(self, entries: Iterable[Confirmation] = (), *, new: Iterable[_Path] = ()) -> Confirmed:
        """Write to the record that some entries hold for the code as it is now.

        Args:
            entries: Those that you have read against the code, each named by its text or its line. One with no
                `evidence` keeps what it had, or else has it inferred.
            new: Files and folders whose unreviewed entries go on record unread, with inferred evidence. This clears
                no suspect entry. If it is empty, it means none.

        Returns:
            The entries that went on record, with their evidence, and how many of the same files still need a look.

        Raises:
            HarnessError: An entry or a place does not exist, or the record is damaged or cannot be written. Then
                nothing is written.
        """
        from module_harness.project.confirm import try_to_confirm

        confirmations = list(entries)
        new_paths = _as_list(new)
        while True:
            # Each try that fails means that another run has succeeded.
            with self._scan() as scan:
                confirmed = try_to_confirm(scan, confirmations, new_paths)
            if confirmed is not None:
                return confirmed

    def claims_on(self, path: _Path, *, unsaved: Mapping[str, bytes] | None = None) -> list[RestingClaim]:
        """List the entries on record that rest on one file, wherever their blocks are.

        Args:
            path: The file, in any language or none.
            unsaved: Bytes that stand in for some files, by path.

        Returns:
            Each entry with its state and the definitions here that it rests on. Those with cited evidence come first.

        Raises:
            HarnessError: The path is a folder or does not exist, or the record is damaged.
        """
        from module_harness.project.assess import assess_silently
        from module_harness.project.resting import claims_on

        path = os.fspath(path)
        if os.path.isdir(path):
            raise HarnessError(f"{path}: is a folder; name one file")
        with self._scan(partial(_unsaved_in, unsaved or {})) as scan:
            (part,) = scan.parts([path], expect_other_files=True)
            # Evidence is on record under the target of a symlink.
            target = relative_to(part.snapshot.workspace.root, os.path.realpath(path))
            return claims_on(assess_silently(part), target)

    def verify(self, reports: Iterable[_Path], paths: Iterable[_Path] = (), *, strict: bool = False) -> Verification:
        """Say which evals passed in a test run that is over.

        Args:
            reports: The run's JUnit XML files.
            paths: Files and folders; by default the whole project.
            strict: Also fail if an eval that needs a test did not pass, as when that was skipped.

        Returns:
            The status of each eval, and the verdict: `pass`, `fail` or `incomplete`.

        Raises:
            HarnessError: A report is missing, or is not JUnit XML.
        """
        from module_harness.project.verify import verify

        with self._scan() as scan:
            return verify(scan, self._parts(scan, paths), _as_list(reports), strict=strict)

    def compare(self, since: str, paths: Iterable[_Path] = ()) -> Comparison:
        """Say what a change did to the entries.

        Args:
            since: A git revision. The change runs from the merge base with it to the files on disk.
            paths: Files and folders; by default the whole project.

        Returns:
            The entries that were added, removed, reworded or confirmed, and the metrics on both sides.

        Raises:
            HarnessError: There is no git repository, or it lacks the revision.
        """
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
        """Give the blocks that an agent should read before it edits some files.

        Args:
            paths: Files and folders; by default the whole project.

        Returns:
            For each module its entries, each with the reason not to trust it if there is one, its unmentioned
            symbols, and the entries of other files that rest on it.
        """
        from module_harness.project.context import gather_context

        with self._scan() as scan:
            return gather_context(self._parts(scan, paths))

    def format(
        self, path: _Path, update: HarnessUpdate, *, language: str | None = None, data: bytes | None = None
    ) -> Rewrite:
        """Plan to write one file's block, in the comment style of its language.

        Args:
            path: The file.
            update: What to write. A part that is None keeps what the file has.
            language: The name of its language, if the path does not tell.
            data: Bytes that stand in for the file's own.

        Returns:
            A rewrite, which writes nothing until it is saved.

        Raises:
            HarnessError: The file cannot be read, its language is not known, or the block cannot be written without
                changing the code.
        """
        from module_harness.project.editing import plan_format

        path = os.fspath(path)
        return plan_format(self._workspace_of(path), path, update, language, data)

    def fix(self, findings: Iterable[Finding]) -> list[Rewrite]:
        """Plan to mend the quoted names, defaults and values for which `check` knows the right ones.

        Args:
            findings: From a report of `check`. Those that have no `fix` are passed over.

        Returns:
            An unsaved rewrite for each file that has a fix. One that could not be planned has `error`.
        """
        from module_harness.project.fixing import plan_fixes

        return plan_fixes(self.root, findings)

    def strip(self, paths: Iterable[_Path], *, language: str | None = None) -> list[Rewrite]:
        """Plan to remove blocks, and leave the code as it is.

        Args:
            paths: Files and folders; if it is empty, the whole project.
            language: The name of a language to read them in. Then each path must be a file.

        Returns:
            An unsaved rewrite for each file that has a block. One that could not be planned has `error`.
        """
        from module_harness.project.editing import plan_strip, plan_strip_as

        if language is not None:
            return plan_strip_as(load_workspace(self.root), self._typed(paths), language)
        rewrites = []
        with self._scan() as scan:
            for part in self._parts(scan, paths):
                rewrites += plan_strip(part)
        return rewrites

    def scaffold(self, paths: Iterable[_Path]) -> list[Rewrite]:
        """Plan to give each module a skeleton block, or the entries that its block lacks.

        Args:
            paths: Files and folders; if it is empty, the whole project. A folder's test, generated, empty and data
                files are left out.

        Returns:
            An unsaved rewrite for each file, also if nothing changes. One that could not be planned has `error`.
        """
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
        unsaved = {} if data is None else {path: data}
        with self._scan(partial(_unsaved_in, unsaved)) as scan:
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
        return _as_list(paths) or [shown_path(self.root)]

    def _parts(self, scan: Scan, paths: Iterable[_Path], extensions: Iterable[str] = ()) -> list[Part]:
        extensions = _as_list(extensions)
        parts = scan.parts(self._typed(paths))
        return [part._replace(selection=part.selection.with_extensions(extensions)) for part in parts]

    def _warn_about(self, path: str, block: Block | None, error_line: int | None) -> None:
        if error_line:
            self._warn(syntax_warning(path, error_line))
        if block:
            for problem in block.problems:
                self._warn(f"{path}:{problem.line}: {problem.message}")


def _as_list(given: Iterable[_Path]) -> list[str]:
    """One string is iterable too, but is never meant as its letters."""
    if isinstance(given, str | os.PathLike):
        return [os.fspath(given)]
    return [os.fspath(item) for item in given]


def _unsaved_in(unsaved: Mapping[str, bytes], root: str) -> Overlay:
    return {relative_to(root, path): data for path, data in unsaved.items()}
