"""# Module: hook.news

Decides what a coding agent hears about its own edits.

## Spec
- `after_an_edit(paths, session)` tells what is now untrue in those files, and quotes the entries that rest on what
  changed in them.
- `at_the_end_of_a_turn(folders, session)` does so for what is uncommitted in the projects of those folders, and for the
  session's commits. `at_the_start_of_a_session(folders, session)` only notes where the session began.

## Agentic Contracts
- `after_an_edit` and `at_the_end_of_a_turn` give an empty text when they have nothing to tell. They quote an entry once
  in a session, until its evidence changes again. If it is still unconfirmed at the end of a turn, its place is named
  once more.
- `at_the_end_of_a_turn` gives the agent another turn, so it tells each finding once too, even if its line has moved.
- `at_the_end_of_a_turn` does not take commits that came by a pull, a merge or a checkout for the agent's. Of the
  agent's commits before one of those, it tells the findings that stand in or quote the files that they changed.
- `at_the_end_of_a_turn` tells once of a `HarnessError` that stops the check, such as for a damaged record.

## Evals
- hook_reports_what_an_edit_made_untrue: new public function → its name in `additionalContext`
- hook_is_silent_when_all_is_well: true block, or no block → no output
- hook_quotes_the_entries_that_rest_on_the_edit: constant in a file with no block → the entry and its place
- entry_is_told_once_until_its_evidence_changes_again: same code, then a new value → silence, then the entry
- stop_tells_each_finding_once: second Stop of a session → only what is new
- stop_reports_edits_made_through_the_shell: deleted test → the eval
- stop_covers_what_the_agent_committed: drift committed during the session → told; from before it → not
- stop_leaves_out_what_a_merge_brought: another branch's drift merged in → silence
- stop_covers_commits_before_a_merge: evidence committed, then another branch merged → the entry, and not their drift
- stop_says_that_it_cannot_check: conflict markers in the record → the cause, once
- command_that_the_hook_offers_works: edited or deleted file with a space in its name → a `review` command that shows
  the entry
"""

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from module_harness.hook.notes import Notes
from module_harness.hook.wording import Doubt, doubts_text, failure_text, faults_text, joined, reminder_text
from module_harness.model.digest import Quote
from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project
from module_harness.rules.claim_rules import CLAIM_RULES, reason_in
from module_harness.workspace.root import find_root, nearest_root, relative_to

if TYPE_CHECKING:
    from module_harness.model.results import CheckReport

_REVIEW = "module-harness review"
_MOST_PATHS_IN_A_COMMAND = 5


class _Finding(NamedTuple):
    """What the hook needs of a finding."""

    file: str
    line: int
    rule: str
    subject: str
    message: str
    quotes: tuple[Quote, ...]


class _Reason(NamedTuple):
    """Why one entry needs reading."""

    entry: Quote
    words: str
    key: str
    """It stays the same when code moves, and changes with the evidence."""


def at_the_start_of_a_session(folders: Sequence[str], session: str) -> None:
    for root in _roots_of(folders):
        Notes(root, session).note_the_start()


def after_an_edit(paths: Sequence[str], session: str) -> str:
    paths_by_root: dict[str, list[str]] = {}
    for path in paths:
        if not os.path.isdir(path):
            paths_by_root.setdefault(find_root(path), []).append(path)
    texts = []
    for root, edited in paths_by_root.items():
        texts += _news_of_files(root, edited, session)
    return joined(texts)


def at_the_end_of_a_turn(folders: Sequence[str], session: str) -> str:
    texts = []
    for root in _roots_of(folders):
        texts += _news_of_project(root, session)
    return joined(texts)


def _news_of_files(root: str, paths: list[str], session: str) -> list[str]:
    notes = Notes(root, session)
    notes.note_the_start()
    project = Project(root)
    findings = []
    for path in paths:
        findings += _check_one_file(project, path)
    reasons = _reasons(findings)
    new_keys = notes.first_told(reason.key for reason in reasons)
    doubts = _doubts([reason for reason in reasons if reason.key in new_keys])
    texts = [faults_text(_faults(findings))]
    if doubts:
        texts.append(doubts_text(doubts, _review_command(root, paths), root))
    return texts


def _review_command(root: str, paths: list[str]) -> str:
    import shlex

    # A file that is gone cannot be named to `review`.
    if len(paths) > _MOST_PATHS_IN_A_COMMAND or not all(map(os.path.exists, paths)):
        return _REVIEW
    return f"{_REVIEW} " + shlex.join(relative_to(root, path) for path in paths)


def _news_of_project(root: str, session: str) -> list[str]:
    notes = Notes(root, session)
    start = notes.start
    notes.note_the_start()
    try:
        findings, review = _check_own_work(root, start)
    except HarnessError as error:
        # The agent does not see stderr, and would take silence for a pass.
        return [failure_text(cause) for cause in notes.first_told([str(error)])]
    new_keys = notes.first_told(_key_of(finding) for finding in findings if finding.rule not in CLAIM_RULES.rules)
    faults = _faults([finding for finding in findings if _key_of(finding) in new_keys])
    reasons = _reasons(findings)
    unquoted = notes.first_told(reason.key for reason in reasons)
    unmentioned = notes.first_told(f"turn {reason.key}" for reason in reasons)
    doubts = _doubts([reason for reason in reasons if reason.key in unquoted])
    still_open = _doubts([reason for reason in reasons if f"turn {reason.key}" in unmentioned])
    quoted_now = {doubt.place for doubt in doubts}
    places = [doubt.place for doubt in still_open if doubt.place not in quoted_now]
    return [faults_text(faults), doubts_text(doubts, review, root), reminder_text(places, review)]


def _check_one_file(project: Project, path: str) -> list[_Finding]:
    # This comes first since the definitions that it finds hold the symbols, which then need no query of their own.
    on_evidence = project.check_evidence(path)
    verdicts = project.check_file(path, follow_names=True) if os.path.exists(path) else []
    findings = []
    file = relative_to(project.root, os.path.realpath(path))
    for severity, complaint in verdicts + (on_evidence or []):
        if severity != "note":
            findings.append(
                _Finding(file, complaint.line, complaint.rule, complaint.subject, complaint.message, complaint.quotes)
            )
    if on_evidence is None:
        # A file that is gone cannot be named to `check`.
        report = project.check([path] if os.path.exists(path) else [], expect_other_files=True)
        findings += [finding for finding in _findings_of(report) if finding.quotes]
    return findings


def _check_own_work(root: str, start: tuple[str, int] | None) -> tuple[list[_Finding], str]:
    """Gives the findings, and the command that shows the entries among them."""
    from module_harness.workspace.reflog import Start, own_work

    project = Project(root)
    work = own_work(root, Start(*start) if start else None)
    # With no repository or no commit at the start, all of it is new.
    report = project.check(since=work.base, needs_notes=False)
    findings = _findings_of(report)
    if work.base is None:
        return findings, _REVIEW
    if start is None and report.totals.entries_confirmed < report.totals.entries_tracked:
        # Any commit may be the agent's, and the record still shows what it left in doubt.
        findings += [finding for finding in _findings_of(project.check()) if finding.rule in CLAIM_RULES.rules]
        return findings, _REVIEW
    if start is None or not work.earlier_files:
        return findings, f"{_REVIEW} --since {work.base[:12]}"
    first_commit, _ = start
    earlier = _findings_of(project.check(since=first_commit, needs_notes=False))
    findings += [finding for finding in earlier if _concerns(finding, work.earlier_files)]
    return list(dict.fromkeys(findings)), f"{_REVIEW} --since {first_commit[:12]}"


def _concerns(finding: _Finding, files: frozenset[str]) -> bool:
    return finding.file in files or any(quote.file in files for quote in finding.quotes)


def _findings_of(report: "CheckReport") -> list[_Finding]:
    findings = []
    for found in report.findings:
        if found.severity != "note":
            quotes = tuple(Quote(entry.file, entry.line, entry.text, entry.against) for entry in found.entries)
            findings.append(_Finding(found.file, found.line, found.rule, found.subject, found.message, quotes))
    return findings


def _key_of(finding: _Finding) -> str:
    """Without its line numbers, a finding stays the same when code moves."""
    message = re.sub(r"(?::|line )\d+", "", finding.message)
    return f"{finding.file} {finding.subject} {message}"


def _faults(findings: list[_Finding]) -> list[str]:
    faults = []
    for finding in findings:
        if finding.rule not in CLAIM_RULES.rules:
            faults.append(f"{finding.file}:{finding.line}: {finding.message}")
    return faults


def _reasons(findings: list[_Finding]) -> list[_Reason]:
    reasons = []
    for finding in findings:
        if finding.rule not in CLAIM_RULES.rules:
            continue
        if not finding.quotes:
            entry = Quote(finding.file, finding.line, finding.subject)
            reasons.append(_Reason(entry, "new or reworded", f"{entry.file} {entry.text}"))
        for entry in finding.quotes:
            words = reason_in(finding.message)
            if finding.file != entry.file and finding.file not in words:
                words += f", in {finding.file}"
            reasons.append(_Reason(entry, words, f"{entry.file} {entry.text} {finding.subject} {entry.against}"))
    return reasons


def _doubts(reasons: list[_Reason]) -> list[Doubt]:
    doubts: dict[str, Doubt] = {}
    for reason in sorted(set(reasons)):
        place = f"{reason.entry.file}:{reason.entry.line}"
        doubt = doubts.setdefault(place, Doubt(place, reason.entry.text, []))
        doubt.reasons.append(reason.words)
    return list(doubts.values())


def _roots_of(folders: Sequence[str]) -> list[str]:
    roots = []
    for folder in folders:
        root = nearest_root(folder)
        if root is not None and root not in roots:
            roots.append(root)
    return roots or [find_root(folders[0])]
