"""# Module: render.findings

Shows the findings of `check` in a terminal.

## Spec
- `render_check(report, root, colour)` yields the text in pieces: each finding with its place and its remedy, and then
  the summary.
- `subject_columns(line, subject)` is where a finding's subject stands in its source line.

## Agentic Contracts
- With more than 1,000 findings, `render_check` shows no source lines and opens no file. Nobody reads that many.

## Evals
- finding_shows_source_line_and_help: unmentioned function → file, line, the code and what to do
- many_findings_come_without_source_lines: 1,001 findings → each with its place and remedy, and no code
"""

import os
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter

from module_harness.model.errors import HarnessError
from module_harness.model.results import CheckReport, Finding
from module_harness.render.printable import printable
from module_harness.render.text import headline, painter, summary_lines
from module_harness.workspace.files import read_source
from module_harness.workspace.root import shown_path

_MOST_WITH_SOURCE = 1000
_LONGEST_LINE = 160
_MOST_WRAPPED = 5


def render_check(report: CheckReport, root: str, *, colour: bool = False) -> Iterator[str]:
    frames = _Frames(root, painter(colour=colour))
    for file, findings in groupby(report.findings, key=attrgetter("file")):
        path = frames.shown(file)
        lines = _lines_of(root, file) if len(report.findings) <= _MOST_WITH_SOURCE else []
        yield "".join([frames.of(finding, path, lines) for finding in findings])
    yield "\n".join(summary_lines(report)) + "\n"


def subject_columns(line: str, subject: str) -> tuple[int, int] | None:
    name = subject if subject in line else subject.rpartition(".")[2]
    start = line.find(name) if name else -1
    while start >= 0:
        end = start + len(name)
        is_inside_a_word = line[start - 1 : start].isalnum() or line[end : end + 1].isalnum()
        if start == 0 or not is_inside_a_word:
            return start, end
        start = line.find(name, start + 1)
    return None


class _Frames:
    """Draws findings. What all of them share is painted once."""

    def __init__(self, root: str, paint: Callable[[str, str], str]) -> None:
        self._root = root
        self._is_at_the_root = root == os.path.realpath(".")
        self._paint = paint
        self._arrow = paint("frame", "-->")
        self._equals = paint("frame", "=")

    def shown(self, file: str) -> str:
        if self._is_at_the_root:
            return printable(file)
        return printable(shown_path(self._root, file))

    def of(self, finding: Finding, path: str, lines: list[bytes]) -> str:
        source = _source_lines(finding, lines) if lines else []
        last_line = finding.line + len(source) - 1 if source else finding.line
        margin = " " * len(str(last_line))
        title = self._paint(finding.severity, f"{finding.severity}[{finding.rule}]")
        message = self._paint("strong", printable(headline(finding)))
        details = self._details(finding, source, margin) if source or finding.entries else ""
        return (
            f"{title}: {message}\n"
            f"{margin}{self._arrow} {path}:{finding.line}\n"
            f"{details}{margin} {self._equals} help: {printable(finding.help)}\n\n"
        )

    def _details(self, finding: Finding, source: list[str], margin: str) -> str:
        rows = []
        for number, text in enumerate(source, finding.line):
            gutter = self._paint("frame", f"{number:>{len(margin)}} |")
            rows.append(f"{gutter} {text}\n")
        columns = subject_columns(source[-1], finding.subject) if source else None
        # After a wide character the carets would stand in the wrong place.
        if columns and source[-1][: columns[1]].isascii():
            start, end = columns
            gutter = self._paint("frame", f"{margin} |")
            carets = self._paint(finding.severity, "^" * (end - start))
            rows.append(f"{gutter} {' ' * start}{carets}\n")
        for entry in finding.entries:
            rows.append(f"{margin} {self._equals} {self.shown(entry.file)}:{entry.line}: {printable(entry.text)}\n")
        return "".join(rows)


def _lines_of(root: str, file: str) -> list[bytes]:
    try:
        return read_source(os.path.join(root, file)).splitlines()
    except HarnessError:
        return []


def _source_lines(finding: Finding, lines: list[bytes]) -> list[str]:
    """The finding's line, and those of a wrapped entry down to the one that has the subject."""
    if not finding.subject:
        return []
    shown = []
    first = finding.line - 1
    for line in lines[first : first + _MOST_WRAPPED]:
        # A character has at most four bytes, and a minified line need not be decoded whole.
        start_of_line = line[: _LONGEST_LINE * 4].decode("utf-8-sig", "replace")
        text = printable(start_of_line.expandtabs(4))
        shown.append(text[:_LONGEST_LINE].rstrip())
        if subject_columns(shown[-1], finding.subject):
            return shown
    return shown[:1]
