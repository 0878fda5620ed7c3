"""# Module: servers.doubts

Shows in the editor which entries are in doubt, and lets the user confirm them there.

## Spec
- `is_on_record(path)` is true for a file that has entries on record, or that entries rest on.
- `findings_in(file, findings)` are the findings to show in one file, with one added at each of its suspect entries.
- `confirm_actions(params, findings)` offers to confirm each entry in doubt on the chosen lines. The editor then sends
  `CONFIRM_COMMAND`, which `confirm_entry(editor, uri, text)` carries out.

## Agentic Contracts
- `confirm_entry` confirms one entry, named by its words, so an entry that was reworded meanwhile is not confirmed.
- The record is made from the files on disk. So `confirm_entry` confirms nothing while an open file that could be
  evidence differs from its copy there.

## Evals
- suspect_entry_is_marked_at_the_entry: constant changed in another buffer → one diagnostic at the entry
- confirm_action_clears_one_entry: two suspects, one confirmed → the other stays, also for `check`
- unsaved_code_is_never_vouched_for: evidence or entry differs from the disk → a message, and the record as it was
- corrected_entry_is_confirmed_in_the_editor: reworded and saved → the action; with its old words → an error
- passage_of_a_page_is_confirmed_in_the_editor: tracked `AGENTS.md` → the diagnostic, the hover and the action
"""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from functools import partial

from lsprotocol import types as lsp

from module_harness.claims.cards import card_path
from module_harness.model.errors import HarnessError
from module_harness.model.results import Finding
from module_harness.model.review import Confirmation
from module_harness.project.facade import Project
from module_harness.rules.claim_rules import CLAIM_RULES, reason_in
from module_harness.servers.buffer import Buffer, lines_of
from module_harness.servers.editor import Editor
from module_harness.workspace.files import read_if_present
from module_harness.workspace.root import find_root, is_inside, relative_to

CONFIRM_COMMAND = "module-harness.confirm"
_MOST_CHANGES = 5
_LONGEST_TITLE = 60
_REMEDY = "read it against the code, correct it if it is false, and then confirm it"


def is_on_record(path: str) -> bool:
    root = find_root(path)
    file = relative_to(root, os.path.realpath(path))
    return os.path.exists(os.path.join(root, card_path(file)))


def findings_in(file: str, findings: Iterable[Finding]) -> list[Finding]:
    shown = []
    changes_by_entry: dict[tuple[int, str], list[Finding]] = {}
    for finding in findings:
        for entry in finding.entries:
            if entry.file == file:
                changes_by_entry.setdefault((entry.line, entry.text), []).append(finding)
        if finding.file == file and not _stands_at_an_entry(finding):
            shown.append(finding)
    for (line, text), changes in changes_by_entry.items():
        shown.append(_at_the_entry(file, line, text, changes))
    return shown


def confirm_actions(params: lsp.CodeActionParams, findings: Sequence[Finding]) -> list[lsp.CodeAction]:
    actions = []
    for finding in findings:
        # The other findings of these rules are at a definition, and quote its entries.
        is_about_one_entry = finding.rule in CLAIM_RULES.rules and not finding.entries
        if not is_about_one_entry or finding.line not in lines_of(params.range):
            continue
        text = finding.subject
        title = f"Confirm that this holds: {_shortened(text)}"
        settled = [shown for shown in params.context.diagnostics if (shown.code, shown.data) == (finding.rule, text)]
        command = lsp.Command(title, CONFIRM_COMMAND, arguments=[params.text_document.uri, text])
        actions.append(lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, settled, command=command))
    return actions


async def confirm_entry(editor: Editor, uri: str, text: str) -> None:
    buffer = editor.buffer(uri)
    try:
        if buffer is None:
            raise HarnessError("the entry's file is no longer open")
        root = find_root(buffer.path)
        # Evidence can be in a project inside this one, too.
        open_files = [other for other in editor.buffers().values() if is_inside(root, other.path)]
        await editor.scanning(root, partial(_confirm_if_saved, buffer.path, text, open_files))
    except HarnessError as error:
        editor.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, f"Nothing was confirmed: {error}"))


def _stands_at_an_entry(finding: Finding) -> bool:
    """As the finding about a definition that is gone does."""
    return any((entry.file, entry.line) == (finding.file, finding.line) for entry in finding.entries)


def _at_the_entry(file: str, line: int, text: str, changes: list[Finding]) -> Finding:
    reasons = []
    for change in changes[:_MOST_CHANGES]:
        place = "" if _stands_at_an_entry(change) else f" ({change.file}:{change.line})"
        reasons.append(reason_in(change.message) + place)
    if len(changes) > _MOST_CHANGES:
        reasons.append(f"and {len(changes) - _MOST_CHANGES} more")
    message = f"this entry is suspect: {'; '.join(reasons)}"
    gravest = min(changes, key=lambda change: ("error", "warning", "note").index(change.severity))
    return Finding(gravest.rule, gravest.severity, file, line, text, message, _REMEDY)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TITLE else text[:_LONGEST_TITLE] + "…"


def _confirm_if_saved(path: str, text: str, open_files: list[Buffer], project: Project) -> None:
    languages = project.languages()
    for buffer in open_files:
        # Confirming can add code that the entry did not rest on before, so every source file counts.
        could_be_evidence = is_on_record(buffer.path) or languages.for_path(buffer.path) is not None
        if (could_be_evidence or buffer.path == path) and not _is_saved(buffer):
            raise HarnessError(f"{relative_to(project.root, buffer.path)} differs from the file on disk; save it first")
    project.confirm([Confirmation(path, entry=text)])


def _is_saved(buffer: Buffer) -> bool:
    on_disk = read_if_present("", buffer.path, {})
    if on_disk is None:
        return False
    # An editor hides a byte order mark, and may even out the line ends.
    return on_disk.removeprefix(BOM_UTF8).splitlines() == buffer.data.removeprefix(BOM_UTF8).splitlines()
