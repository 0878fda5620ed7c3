"""# Module: hook.findings

Gathers the findings that a coding agent's work has caused.

## Spec
- `findings_of_file(project, path)` gives each `Finding` that an edit of one file shows.
- `findings_of_own_work(root, start)` gives those of what is uncommitted and of the commits since the start, with the
  `review` command that shows their entries. `REVIEW` is that command with no arguments.

## Agentic Contracts
- A note is no `Finding`.
- `findings_of_own_work` does not take commits that came by a pull, a merge or a checkout for the agent's. If the agent
  committed before one of those, it gives the findings in the files that it changed, and after a merge or a rebase any
  other that their side did not have.
- With no start, `findings_of_own_work` also gives every entry on record that is in doubt.

## Evals
- stop_reports_edits_made_through_the_shell: deleted test → the eval
  (test: tests/hook/test_news.py::test_stop_reports_edits_made_through_the_shell)
- stop_covers_what_the_agent_committed: drift committed during the session → told; from before it → not
  (test: tests/hook/test_news.py::test_stop_covers_what_the_agent_committed)
- stop_leaves_out_what_a_merge_brought: another branch's drift merged in → silence
  (test: tests/hook/test_news.py::test_stop_leaves_out_what_a_merge_brought)
- stop_covers_commits_before_a_merge: evidence or a test changed, then another branch merged → told, and not their drift
  (test: tests/hook/test_news.py::test_stop_covers_commits_before_a_merge)
- stop_leaves_out_a_test_that_a_merge_deleted: a commit, then such a merge → silence
  (test: tests/hook/test_news.py::test_stop_leaves_out_a_test_that_a_merge_deleted)
"""

import os
from typing import TYPE_CHECKING, NamedTuple

from module_harness.model.digest import Quote
from module_harness.project.facade import Project
from module_harness.rules.claim_rules import CLAIM_RULES
from module_harness.workspace.root import relative_to

if TYPE_CHECKING:
    from module_harness.model.results import CheckReport

REVIEW = "module-harness review"


class Finding(NamedTuple):
    """What the hook needs of a finding."""

    file: str
    line: int
    rule: str
    subject: str
    message: str
    quotes: tuple[Quote, ...]


def findings_of_file(project: Project, path: str) -> list[Finding]:
    # This comes first since the definitions that it finds hold the symbols, which then need no query of their own.
    on_evidence = project.check_evidence(path)
    verdicts = project.check_file(path, follow_names=True) if os.path.exists(path) else []
    findings = []
    file = relative_to(project.root, os.path.realpath(path))
    for severity, complaint in verdicts + (on_evidence or []):
        if severity != "note":
            findings.append(
                Finding(file, complaint.line, complaint.rule, complaint.subject, complaint.message, complaint.quotes)
            )
    if on_evidence is None:
        # A file that is gone cannot be named to `check`.
        report = project.check([path] if os.path.exists(path) else [], expect_other_files=True)
        findings += [finding for finding in _findings_of(report) if finding.quotes]
    return findings


def findings_of_own_work(root: str, start: tuple[str, int] | None) -> tuple[list[Finding], str]:
    from module_harness.workspace.reflog import Start, own_work

    project = Project(root)
    work = own_work(root, Start(*start) if start else None)
    # With no repository or no commit at the start, all of it is new.
    report = project.check(since=work.base, needs_notes=False)
    findings = _findings_of(report)
    if work.base is None:
        return findings, REVIEW
    if start is None and report.totals.entries_confirmed < report.totals.entries_tracked:
        # Any commit may be the agent's, and the record still shows what it left in doubt.
        findings += [finding for finding in _findings_of(project.check()) if finding.rule in CLAIM_RULES.rules]
        return findings, REVIEW
    if start is None or not work.earlier_files:
        return findings, f"{REVIEW} --since {work.base[:12]}"
    first_commit, _ = start
    elsewhere = []
    for finding in _findings_of(project.check(since=first_commit, needs_notes=False)):
        if _concerns(finding, work.earlier_files):
            findings.append(finding)
        else:
            elsewhere.append(finding)
    if elsewhere and work.their_commit:
        # A finding may stand in a file that the agent did not change, as when it deleted a test.
        not_theirs = set(_findings_of(project.check(since=work.their_commit, needs_notes=False)))
        findings += [finding for finding in elsewhere if finding in not_theirs]
    return list(dict.fromkeys(findings)), f"{REVIEW} --since {first_commit[:12]}"


def _concerns(finding: Finding, files: frozenset[str]) -> bool:
    return finding.file in files or any(quote.file in files for quote in finding.quotes)


def _findings_of(report: "CheckReport") -> list[Finding]:
    findings = []
    for found in report.findings:
        if found.severity != "note":
            quotes = tuple(Quote(entry.file, entry.line, entry.text, entry.against) for entry in found.entries)
            findings.append(Finding(found.file, found.line, found.rule, found.subject, found.message, quotes))
    return findings
