"""# Module: trials.manual.update

Writes the real output into a page, in place of the stale.

## Spec
- `update_document(reading, allow_network)` replaces the shown output of each failed step that has a rewrite, and marks
  it `updated`.

## Agentic Contracts
- `update_document` changes only the stale lines: patterns that still hold, margins, line endings and a BOM stay.
- `update_document` reads the new text again before it writes. Output that would close its fence or read as a command is
  not written, and its step still fails.
- `update_document` leaves alone a file that was edited during the run, and its write is all or nothing.

## Evals
- update_changes_only_stale_lines: nested, CRLF and reStructuredText manuals → exact new bytes, then a pass
- update_refuses_output_that_breaks_the_page: output has a fence or a prompt → that step is unchanged and fails
- update_rewrites_a_cram_file: stale line, new status and misplaced output → a file that passes
- update_refuses_output_that_reads_as_a_broken_directive: a fence, then an unknown directive → a warning, and other
  steps are updated
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from module_harness.markup.manuals.pages import split_lines
from module_harness.model.errors import HarnessError
from module_harness.trials.manual.documents import parse_document
from module_harness.trials.manual.model import Document
from module_harness.trials.manual.reading import Reading
from module_harness.trials.manual.verdicts import StepVerdict
from module_harness.workspace.files import write_atomically


def update_document(reading: Reading, allow_network: bool) -> None:
    document = reading.document
    stale = [verdict for verdict in reading.verdicts if verdict.status == "fail" and verdict.rewrite is not None]
    if stale and not _reads_back(document, stale, allow_network):
        stale = _those_that_read_back(reading, stale, allow_network)
    if not stale:
        return
    old_bytes = document.text.encode(errors="surrogateescape")
    new_bytes = _rewritten(document, stale).encode(errors="surrogateescape")
    try:
        write_atomically(document.path, new_bytes, expected=old_bytes)
    except HarnessError as error:
        reading.warnings.append(str(error))
        return
    updated_lines = {verdict.step.line for verdict in stale}
    for position, verdict in enumerate(reading.verdicts):
        if verdict.step.line in updated_lines:
            reading.verdicts[position] = replace(verdict, status="updated", compared=verdict.compared_after_rewrite)


def _those_that_read_back(reading: Reading, stale: list[StepVerdict], allow_network: bool) -> list[StepVerdict]:
    sound = []
    for verdict in stale:
        if _reads_back(reading.document, [verdict], allow_network):
            sound.append(verdict)
        else:
            place = f"{reading.document.path}:{verdict.step.line}"
            reading.warnings.append(f"{place}: not updated: it would read as markup or a command")
    return sound


def _reads_back(document: Document, stale: Sequence[StepVerdict], allow_network: bool) -> bool:
    try:
        new_document = parse_document(document.path, _rewritten(document, stale), allow_network)
    except HarnessError:
        # The output closes its fence, and goes on with what reads as a broken directive.
        return False
    if len(new_document.items) != len(document.items) or len(new_document.steps) != len(document.steps):
        return False
    rewrites = {verdict.step.line: verdict.rewrite or () for verdict in stale}
    for old, new in zip(document.steps, new_document.steps, strict=True):
        wanted = _content(rewrites.get(old.line, old.expected + old.remarks), document)
        with_or_without_remarks = (_content(new.expected + new.remarks, document), _content(new.expected, document))
        if new.command != old.command or wanted not in with_or_without_remarks:
            return False
    return True


def _content(lines: Sequence[str], document: Document) -> list[str]:
    if document.dialect == "cram":
        return list(lines)
    return [line.rstrip() for line in lines]


def _rewritten(document: Document, stale: Sequence[StepVerdict]) -> str:
    lines, ending = _lines_and_ending(document)
    was_unended = not lines[-1].endswith(("\r", "\n"))
    if was_unended:
        lines[-1] += ending
    # Every line keeps its place in the list until the end, so the order of the edits is free.
    for verdict in stale:
        place = verdict.step.place
        new_output = _output_text(verdict, lines[place.start : place.end], ending, document)
        for index in range(place.start, place.end):
            lines[index] = ""
        for number in verdict.step.misplaced:
            lines[number - 1] = ""
        lines[place.start - 1] += new_output
    text = "".join(lines)
    return text.removesuffix(ending) if was_unended else text


def _lines_and_ending(document: Document) -> tuple[list[str], str]:
    if document.dialect == "cram":
        return re.findall(r"[^\n]*\n|[^\n]+", document.text), "\n"
    lines = split_lines(document.text)
    for ending in ("\r\n", "\r"):
        if lines[0].endswith(ending):
            return lines, ending
    return lines, "\n"


def _output_text(verdict: StepVerdict, old_lines: list[str], ending: str, document: Document) -> str:
    margin = verdict.step.place.margin
    as_they_stand = dict(zip(_content(verdict.step.expected, document), old_lines, strict=True))
    text = ""
    for line in verdict.rewrite or ():
        if line in as_they_stand:
            text += as_they_stand[line]
        elif line or document.dialect == "cram":
            text += margin + line + ending
        else:
            text += margin.rstrip() + ending
    return text
