"""# Module: project.since

Compares a project with its earlier self, for `--since` and `--staged`.

## Spec
- `open_change(scan, part, name, meanwhile)` gives the `Change` since the merge base with a revision, and calls
  `meanwhile` while git works. `open_staged_change(scan, part)` gives the one that is staged, or None if nothing is or
  there is no commit yet.
- `Change.old_path(path)` follows a rename backwards, `Change.new_paths` forwards, and `Change.changed_paths` are the
  files that differ.
- `change_complaints(change, assessment)` are those of the rules that compare both sides.
- `old_complaints(change, paths, tests)` are the complaints that those files drew before the change.

## Agentic Contracts
- `old_complaints` judges the earlier side under its own settings, or under today's if those cannot be read.
- `open_change` reads from git only the files that differ from the work tree; the others come from the index.

## Evals
- since_reports_what_two_checks_differ_by: random projects and edits → the new findings, and no others
- deleted_folder_breaks_a_link_since: the target of a Markdown link removed → `broken-link`
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from module_harness.evals.finder import TestFinder
from module_harness.index.snapshot import Snapshot
from module_harness.model.digest import Complaint
from module_harness.model.errors import HarnessError
from module_harness.project.assess import Assessment, complaints_about_settings
from module_harness.project.digest import open_workspace
from module_harness.project.scan import Part, Scan
from module_harness.rules.catalog import enabled
from module_harness.rules.change_rules import CHANGE_RULES, ChangedFile
from module_harness.workspace.revisions import Repository, Revision, hook_index_file


class Change(NamedTuple):
    """What lies between an earlier commit and the files that are checked."""

    part: Part
    repository: Repository
    commit: str
    before: Snapshot
    old_tests: TestFinder
    renamed: dict[str, str]
    changed_paths: Collection[str]
    in_full: Collection[str] = ()
    """Files whose old findings count too."""

    def old_path(self, path: str) -> str:
        return self.renamed.get(path, path)

    @property
    def new_paths(self) -> dict[str, str]:
        return {old_path: path for path, old_path in self.renamed.items()}


def open_change(scan: Scan, part: Part, name: str, meanwhile: Callable[[], object] = lambda: None) -> Change:
    repository = Repository(part.snapshot.workspace.root)
    commit = repository.merge_base(name)
    repository.require_history(part.selection.typed_paths)
    revision = repository.at(commit, meanwhile)
    changed_paths = {*revision, *part.snapshot.tree.overlay}
    before = _snapshot_at(scan, part, revision)
    return Change(part, repository, commit, before, TestFinder(before), revision.renamed, changed_paths)


def open_staged_change(scan: Scan, part: Part) -> Change | None:
    root = part.snapshot.workspace.root
    repository = Repository(root)
    commit = repository.git.head()
    if commit is None:
        return None
    staged = repository.staged_changes(hook_index_file(root))
    if not staged:
        return None
    before = _snapshot_at(scan, part, repository.at(commit))
    renamed = {path: old_path for path, old_path in staged.items() if path != old_path}
    changed_paths = {*staged, *renamed.values()}
    return Change(part, repository, commit, before, TestFinder(before), renamed, changed_paths, in_full=staged)


def change_complaints(change: Change, assessment: Assessment) -> dict[str, list[Complaint]]:
    paths = [path for path in change.changed_paths if path in assessment.digests]
    old_digests = change.before.digests(map(change.old_path, paths))
    found = {}
    for path in paths:
        before = old_digests.get(change.old_path(path))
        if before is not None:
            complaints = CHANGE_RULES.apply(ChangedFile(before, assessment.digests[path]))
            found[path] = enabled(complaints, path, assessment.settings)
    return found


def old_complaints(change: Change, paths: Collection[str], tests: TestFinder) -> dict[str, list[Complaint]]:
    """By each file's present path."""
    before = change.before
    old_paths = [old_path for old_path in map(change.old_path, paths) if old_path in before.tree.paths]
    complaints = Assessment(before, old_paths, tests=tests).complaints
    found = {path: complaints.get(change.old_path(path), []) for path in paths}
    settings_file = change.part.snapshot.workspace.settings_file
    if settings_file in found:
        governed = before.tree.present(filter(change.part.selection.covers, before.tree.paths))
        found[settings_file] = found[settings_file] + complaints_about_settings(before, governed)
    return found


def _snapshot_at(scan: Scan, part: Part, revision: Revision) -> Snapshot:
    try:
        workspace = open_workspace(part.snapshot.workspace.root, revision)
    except HarnessError:
        # The change may be the one that mends the settings.
        workspace = part.snapshot.workspace
    return scan.earlier(part.snapshot, revision, workspace)
