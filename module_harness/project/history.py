"""# Module: project.history

Measures a project at its last commits, for `report --history`.

## Spec
- `measure_history(scan, parts, commits)` gives a `MeasuredCommit` for each of the last commits that changed something
  under the asked paths, oldest first. Each has the totals of `check`, and counts the false and the suspect entries.

## Agentic Contracts
- `measure_history` follows first parents, so a merged branch is one step. Every commit is measured under the present
  settings, and against its own record.
- `measure_history` leaves the work tree and git's index alone.

## Evals
- history_equals_a_checkout_of_each_commit: adds, edits, renames and a dirty tree → what `check` gave then
- history_counts_false_and_suspect_entries: a constant changed, then a function removed → suspect, then false
- history_needs_commits: no repository, or no commit → one line that says so
"""

from collections.abc import Sequence
from dataclasses import dataclass

from module_harness.analysis.metrics import add_up
from module_harness.model.errors import HarnessError
from module_harness.model.results import Totals
from module_harness.project.assess import Assessment
from module_harness.project.scan import Part, Scan
from module_harness.rules.quote_rules import QUOTE_RULES
from module_harness.workspace.revisions import Commit, Repository
from module_harness.workspace.root import repository_top


@dataclass(frozen=True)
class MeasuredCommit:
    """A commit, and the counts of the project as it left it."""

    commit: str
    date: str
    subject: str
    totals: Totals
    false_entries: int
    suspect_entries: int
    """Without those that are also false."""


def measure_history(scan: Scan, parts: Sequence[Part], commits: int) -> list[MeasuredCommit]:
    outermost = Repository(parts[0].snapshot.workspace.root)
    if outermost.git.head() is None:
        raise HarnessError("the repository has no commit yet, so it has no history")
    # A submodule has other commits.
    top = repository_top(outermost.git.folder)
    parts = [part for part in parts if repository_top(part.snapshot.workspace.root) == top]
    repositories = [Repository(part.snapshot.workspace.root) for part in parts]
    typed_paths: list[str] = []
    for part in parts:
        typed_paths += part.selection.typed_paths
    listed = outermost.commits(typed_paths, commits)
    measured = []
    for done, commit in enumerate(listed):
        scan.options.progress(done, len(listed))
        assessments = []
        for part, repository in zip(parts, repositories, strict=True):
            past = scan.earlier(part.snapshot, repository.at(commit.id), part.snapshot.workspace)
            paths = filter(part.selection.covers, past.tree.paths)
            assessments.append(Assessment(past, paths, part.prefix, part.selection))
        measured.append(_measure(commit, assessments))
    measured.reverse()
    return measured


def _measure(commit: Commit, assessments: Sequence[Assessment]) -> MeasuredCommit:
    false_entries = 0
    suspect_entries = 0
    for assessment in assessments:
        false_places = _false_places(assessment)
        false_entries += len(false_places)
        for standing in assessment.in_doubt:
            is_false = (standing.file, standing.entry.line) in false_places
            if standing.state == "suspect" and assessment.covers(standing.file) and not is_false:
                suspect_entries += 1
    totals = add_up([assessment.totals for assessment in assessments])
    return MeasuredCommit(commit.id, commit.date, commit.subject, totals, false_entries, suspect_entries)


def _false_places(assessment: Assessment) -> set[tuple[str, int]]:
    """The file and line of each false entry, from what the index holds, so that no file is parsed for it."""
    places = set()
    for path, digest in assessment.digests.items():
        if digest.summary is None:
            continue
        for complaint in assessment.snapshot.complaints(path):
            if complaint.rule in QUOTE_RULES.rules:
                places.add((path, complaint.line))
        for fault in assessment.far_faults.get(path, ()):
            places.add((path, fault.line))
        for assessed in assessment.evals.get(path, ()):
            if assessed.state == "dead-link":
                places.add((path, assessed.written.line))
    return places
