"""# Module: hook.news

Decides what a coding agent hears about its own edits.

## Spec
- `after_an_edit(paths, session)` tells what is now untrue in those files, and quotes the entries in doubt that rest on
  them.
- `at_the_end_of_a_turn(session)` does so for the agent's work in the projects of the `Session`'s folders, and in those
  with a record where it has edited a file.
- `at_the_start_of_a_session(session)` notes where it began. What is uncommitted then is not the agent's work.
  `at_the_end_of_an_extra_turn(session)` tells nothing, and notes which findings were mended.

## Agentic Contracts
- `after_an_edit` and `at_the_end_of_a_turn` give an empty text when they have nothing to tell. They quote an entry once
  to each agent of a session, until its evidence changes again. If it is still unconfirmed at the end of a turn, its
  place is named once more.
- `at_the_end_of_a_turn` gives the agent another turn, so it tells each finding once too, even if its line has moved.
  One that it has seen mended is news when it comes back.
- `at_the_end_of_a_turn` tells once of a `HarnessError` that stops the check, such as for a damaged record.

## Evals
- hook_reports_what_an_edit_made_untrue: new public function → its name in `additionalContext`
- hook_is_silent_when_all_is_well: true block, or no block → no output
- hook_quotes_the_entries_that_rest_on_the_edit: constant in a file with no block → the entry and its place
- entry_is_told_once_until_its_evidence_changes_again: same code, then a new value → silence, then the entry
- change_that_is_made_again_is_told_again: undone by an edit, or by the shell in any turn, and redone → the entry
- entry_that_did_not_fit_is_quoted_later: 30 entries → 20 after the edit, and the other 10 at Stop
- entry_that_a_subagent_heard_is_quoted_to_its_parent: an edit with `agent_id`, then Stop → its words
- stop_tells_each_finding_once: second Stop of a session → only what is new
- stop_leaves_out_what_was_uncommitted_at_the_start: a dirty tree → silence, until the agent changes it further
- stop_covers_other_work_trees: one that the agent made and entered, or edited from outside → its findings, and its path
- inner_project_is_told_once: an edit there, then Stop from within it → no repeat, and no older doubt
- stop_says_that_it_cannot_check: conflict markers in the record → the cause, once
- command_that_the_hook_offers_works: edited or deleted file with a space in its name → a `review` command that shows
  the entry
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from module_harness.hook import wording
from module_harness.hook.findings import REVIEW, Finding, findings_of_file, findings_of_own_work
from module_harness.hook.notes import OLDER, Notes
from module_harness.hook.wording import Doubt
from module_harness.model.digest import Quote
from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project
from module_harness.rules.claim_rules import CLAIM_RULES, reason_in
from module_harness.workspace.root import RECORD_FOLDER, find_root, is_inside, nearest_root, relative_to, repository_top

_MOST_PATHS_IN_A_COMMAND = 5


class Session(NamedTuple):
    """Who hears the news."""

    id: str
    folders: Sequence[str]
    """Where it works, with the folder where it began first."""
    subagent: str = ""


class _Reason(NamedTuple):
    """Why one entry needs reading."""

    entry: Quote
    words: str
    key: str
    """It stays the same when code moves, and changes with the evidence."""


def at_the_start_of_a_session(session: Session) -> None:
    teller = _Teller(session)
    # A session that is resumed or compacted starts once more.
    if teller.notes.starts:
        return
    for root in _roots_of(session.folders):
        teller.notes.note_the_start(root)
        with suppress(HarnessError):
            teller.pass_over_uncommitted_work(root)


def after_an_edit(paths: Sequence[str], session: Session) -> str:
    teller = _Teller(session)
    teller.notes.note_the_start(teller.home)
    paths_by_root: dict[str, list[str]] = {}
    for path in paths:
        if not os.path.isdir(path):
            paths_by_root.setdefault(find_root(path), []).append(path)
    texts = []
    for root, edited in paths_by_root.items():
        if os.path.isdir(os.path.join(root, RECORD_FOLDER)):
            teller.notes.note_the_start(root)
        texts += teller.news_of_files(root, edited)
    return wording.joined(texts)


def at_the_end_of_a_turn(session: Session) -> str:
    teller = _Teller(session)
    has_seen_the_start = bool(teller.notes.starts)
    texts = []
    for root in _roots_to_check(session, teller.notes):
        teller.notes.note_the_start(root)
        start = teller.notes.starts[root] if has_seen_the_start else None
        texts += teller.news_of_project(root, start)
    return wording.joined(texts)


def at_the_end_of_an_extra_turn(session: Session) -> None:
    notes = _Teller(session).notes
    for root in _roots_to_check(session, notes):
        if root in notes.starts:
            with suppress(HarnessError):
                findings, _ = findings_of_own_work(root, notes.starts[root])
                notes.see(_keys_of(findings, root), root)


class _Teller:
    """Tells one agent what it has not heard."""

    def __init__(self, session: Session) -> None:
        self.home = _roots_of(session.folders)[0]
        self.notes = Notes(self.home, session.id)
        # The marks of what this agent has had quoted, and of what has already cost it another turn.
        self._quoted = f"quoted to {session.subagent}"
        self._ended_a_turn = f"ended a turn of {session.subagent}"

    def pass_over_uncommitted_work(self, root: str) -> None:
        from module_harness.workspace.git import Git

        if Git(root).answer("status", "--porcelain", "."):
            findings, _ = findings_of_own_work(root, self.notes.starts.get(root))
            self.notes.mark(_keys_of(findings, root), OLDER)

    def news_of_files(self, root: str, paths: list[str]) -> list[str]:
        project = Project(root)
        findings = []
        for path in paths:
            of_this_file = findings_of_file(project, path)
            self.notes.see({reason.key for reason in _reasons(of_this_file, root)}, os.path.realpath(path))
            findings += of_this_file
        texts = [wording.faults_text(_faults(findings))]
        unquoted = self._unquoted(_reasons(findings, root))
        if unquoted:
            texts.append(self._quote(unquoted, _review_command(root, paths), root))
        return self._with_their_folder(texts, root)

    def news_of_project(self, root: str, start: tuple[str, int] | None) -> list[str]:
        try:
            findings, review = findings_of_own_work(root, start)
        except HarnessError as error:
            return self._news_of_failure(str(error))
        new_keys = self._take_new(findings, root)
        faults = _faults([finding for finding in findings if _key_of(finding, root) in new_keys])
        reasons = [reason for reason in _reasons(findings, root) if reason.key in new_keys]
        unquoted = self._unquoted(reasons)
        to_quote = {doubt.place for doubt in _doubts(unquoted)}
        quoted_earlier = [doubt.place for doubt in _doubts(reasons) if doubt.place not in to_quote]
        texts = [
            wording.faults_text(faults),
            self._quote(unquoted, review, root),
            wording.reminder_text(quoted_earlier, review),
        ]
        return self._with_their_folder(texts, root)

    def _news_of_failure(self, cause: str) -> list[str]:
        """The agent does not see stderr, and would take silence for a pass."""
        if not self.notes.without([cause], self._ended_a_turn):
            return []
        self.notes.mark([cause], self._ended_a_turn)
        return [wording.failure_text(cause)]

    def _take_new(self, findings: list[Finding], root: str) -> set[str]:
        """The keys that have not yet ended a turn, and now do."""
        keys = _keys_of(findings, root)
        self.notes.see(keys, root)
        own_keys = self.notes.without(keys, OLDER)
        new_keys = self.notes.without(own_keys, self._ended_a_turn)
        self.notes.mark(new_keys, self._ended_a_turn)
        return new_keys

    def _unquoted(self, reasons: list[_Reason]) -> list[_Reason]:
        keys = self.notes.without((reason.key for reason in reasons), self._quoted)
        return [reason for reason in reasons if reason.key in keys]

    def _quote(self, reasons: list[_Reason], review: str, root: str) -> str:
        doubts = _doubts(reasons)
        places = {doubt.place for doubt in wording.those_that_fit(doubts)}
        keys = [reason.key for reason in reasons if _place_of(reason.entry) in places]
        self.notes.mark(keys, self._quoted)
        return wording.doubts_text(doubts, review, root)

    def _with_their_folder(self, texts: list[str], root: str) -> list[str]:
        if root == self.home or not any(texts):
            return texts
        return [wording.folder_text(root), *texts]


def _review_command(root: str, paths: list[str]) -> str:
    import shlex

    # A file that is gone cannot be named to `review`.
    if len(paths) > _MOST_PATHS_IN_A_COMMAND or not all(map(os.path.exists, paths)):
        return REVIEW
    return f"{REVIEW} " + shlex.join(relative_to(root, path) for path in paths)


def _keys_of(findings: list[Finding], root: str) -> set[str]:
    keys = {_key_of(finding, root) for finding in findings if finding.rule not in CLAIM_RULES.rules}
    keys.update(reason.key for reason in _reasons(findings, root))
    return keys


def _key_of(finding: Finding, root: str) -> str:
    """Without its line numbers, a finding stays the same when code moves."""
    message = re.sub(r"(?::|line )\d+", "", finding.message)
    return f"{_full_path(root, finding.file)} {finding.subject} {message}"


def _full_path(root: str, file: str) -> str:
    """It is the same from an outer project and from an inner one."""
    return os.path.normpath(os.path.join(root, file))


def _faults(findings: list[Finding]) -> list[str]:
    faults = []
    for finding in findings:
        if finding.rule not in CLAIM_RULES.rules:
            faults.append(f"{finding.file}:{finding.line}: {finding.message}")
    return faults


def _reasons(findings: list[Finding], root: str) -> list[_Reason]:
    reasons = []
    for finding in findings:
        if finding.rule not in CLAIM_RULES.rules:
            continue
        if not finding.quotes:
            entry = Quote(finding.file, finding.line, finding.subject)
            reasons.append(_Reason(entry, "new or reworded", f"{_full_path(root, entry.file)} {entry.text}"))
        for entry in finding.quotes:
            words = reason_in(finding.message)
            if finding.file != entry.file and finding.file not in words:
                words += f", in {finding.file}"
            key = f"{_full_path(root, entry.file)} {entry.text} {finding.subject} {entry.against}"
            reasons.append(_Reason(entry, words, key))
    return reasons


def _doubts(reasons: list[_Reason]) -> list[Doubt]:
    doubts: dict[str, Doubt] = {}
    for reason in sorted(set(reasons)):
        place = _place_of(reason.entry)
        doubt = doubts.setdefault(place, Doubt(place, reason.entry.text, []))
        doubt.reasons.append(reason.words)
    return list(doubts.values())


def _place_of(entry: Quote) -> str:
    return f"{entry.file}:{entry.line}"


def _roots_of(folders: Sequence[str]) -> list[str]:
    roots = []
    for folder in folders:
        root = nearest_root(folder)
        if root is not None and root not in roots:
            roots.append(root)
    return roots or [find_root(folders[0])]


def _roots_to_check(session: Session, notes: Notes) -> list[str]:
    roots = _roots_of(session.folders)
    for root in notes.starts:
        is_still_there = nearest_root(root) == root
        if is_still_there and not any(_covers(other, root) for other in roots):
            roots.append(root)
    return roots


def _covers(outer_root: str, root: str) -> bool:
    """A check of the outer project takes in the inner ones of its own repository."""
    return is_inside(outer_root, root) and repository_top(outer_root) == repository_top(root)
