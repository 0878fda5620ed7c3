"""# Module: project.history

Measures a project at its last commits, for `report --history`.

## Spec
- `measure_history(scan, parts, commits)` gives a `MeasuredCommit` for each of the last commits that changed something
  under the asked paths, oldest first.

## Agentic Contracts
- It follows first parents, so a merged branch is one step. Every commit is measured under the present settings.
- The work tree and git's index are left alone. A file is parsed only where its bytes are new.

## Evals
- history_equals_a_checkout_of_each_commit: adds, edits, renames and a dirty tree → what `check` gave then
- history_needs_commits: no repository, or no commit → one line that says so
"""

from collections.abc import Sequence
from dataclasses import dataclass

from module_harness.analysis.metrics import add_up
from module_harness.model.errors import HarnessError
from module_harness.model.results import Totals
from module_harness.project.assess import Assessment
from module_harness.project.scan import Part, Scan
from module_harness.workspace.revisions import Repository
from module_harness.workspace.root import repository_top


@dataclass(frozen=True)
class MeasuredCommit:
    """A commit, and the counts of the project as it left it."""

    commit: str
    date: str
    subject: str
    totals: Totals


def measure_history(scan: Scan, parts: Sequence[Part], commits: int) -> list[MeasuredCommit]:
    outermost = Repository(parts[0].snapshot.workspace.root)
    if outermost.head() is None:
        raise HarnessError("the repository has no commit yet, so it has no history")
    # A submodule has other commits.
    top = repository_top(outermost.git.folder)
    parts = [part for part in parts if repository_top(part.snapshot.workspace.root) == top]
    repositories = [Repository(part.snapshot.workspace.root) for part in parts]
    listed = outermost.commits([typed for part in parts for typed in part.selection.typed_paths], commits)
    measured = []
    for done, commit in enumerate(listed):
        scan.options.progress(done, len(listed))
        totals = []
        for part, repository in zip(parts, repositories, strict=True):
            past = scan.earlier(part.snapshot, repository.at(commit.id), part.snapshot.workspace)
            totals.append(Assessment(past, filter(part.selection.covers, past.tree.paths)).totals)
        measured.append(MeasuredCommit(commit.id, commit.date, commit.subject, add_up(totals)))
    measured.reverse()
    return measured
