"""# Module: trials.manual.update

## Spec
- `update_document(reading, allow_network)` writes the real output over the stale, and marks those steps `updated`.

## Agentic Contracts
- Only the stale lines change: patterns that still hold, margins, line endings and a BOM stay.
- The new text is read again before it is written. Output that would close its fence or read as a command is not
  written, and its step still fails.
- A file that was edited during the run is left alone, and a write is all or nothing.

## Evals
- update_changes_only_stale_lines: nested, CRLF and reStructuredText manuals → exact new bytes, then a pass
- update_refuses_output_that_breaks_the_page: output has a fence or a prompt → that step is unchanged and fails
- update_rewrites_a_cram_file: stale line, new status and misplaced output → a file that passes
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
    if not _is_faithful(document, stale, allow_network):
        sound = [verdict for verdict in stale if _is_faithful(document, [verdict], allow_network)]
        reading.warnings += [
            f"{document.path}:{verdict.step.line}: not updated: it would read as markup or a command"
            for verdict in stale
            if verdict not in sound
        ]
        stale = sound
    if not stale:
        return
    old, new = (text.encode(errors="surrogateescape") for text in (document.text, _rewritten(document, stale)))
    try:
        write_atomically(document.path, new, expected=old)
    except HarnessError as error:
        reading.warnings.append(str(error))
    else:
        reading.verdicts = [replace(each, status="updated") if each in stale else each for each in reading.verdicts]


def _is_faithful(document: Document, stale: Sequence[StepVerdict], allow_network: bool) -> bool:
    new = parse_document(document.path, _rewritten(document, stale), allow_network)
    rewrites = {verdict.step.line: verdict.rewrite for verdict in stale}
    wanted = [(step.command, rewrites.get(step.line, step.expected + step.remarks)) for step in document.steps]
    return len(new.items) == len(document.items) and all(
        step.command == command
        and _content(lines or (), document)
        in (_content(step.expected, document), _content(step.expected + step.remarks, document))
        for step, (command, lines) in zip(new.steps, wanted, strict=True)
    )


def _content(lines: Sequence[str], document: Document) -> list[str]:
    return [line if document.dialect == "cram" else line.rstrip() for line in lines]


def _rewritten(document: Document, stale: Sequence[StepVerdict]) -> str:
    is_cram = document.dialect == "cram"
    lines = re.findall(r"[^\n]*\n|[^\n]+", document.text) if is_cram else split_lines(document.text)
    ending = "\n" if is_cram else next((end for end in ("\r\n", "\r") if lines[0].endswith(end)), "\n")
    was_unended = not lines[-1].endswith(("\r", "\n"))
    lines[-1] += ending if was_unended else ""
    for verdict in stale:
        place = verdict.step.place
        old = dict(zip(_content(verdict.step.expected, document), lines[place.start : place.end], strict=True))
        margined = {
            line: place.margin + line if line or is_cram else place.margin.rstrip() for line in verdict.rewrite or ()
        }
        for number in (*verdict.step.misplaced, *range(place.start + 1, place.end + 1)):
            lines[number - 1] = ""
        # Lines keep their numbers until the end, so the order of the edits is free.
        lines[place.start - 1] += "".join(old.get(line, margined[line] + ending) for line in verdict.rewrite or ())
    text = "".join(lines)
    return text.removesuffix(ending) if was_unended else text
