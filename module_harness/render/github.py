"""# Module: render.github

Shows findings on the changed lines of a pull request, through the log of GitHub Actions.

## Spec
- `render(report, root)` gives one GitHub Actions annotation for each finding, then the summary.

## Agentic Contracts
- In what `render` gives, no text from a file can start a workflow command of its own.
- `render` repeats the place in each message, since the log does not show it and only ten of a level become annotations.

## Evals
- annotation_escapes_its_properties: `%`, `,`, `:` and a line break in a path → one command that reads back
"""

from module_harness.model.results import CheckReport, Finding
from module_harness.render.annotations import annotations
from module_harness.render.printable import printable
from module_harness.render.text import summary_lines

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: CheckReport, root: str) -> str:
    return "\n".join([*map(_command, annotations(report, root)), *summary_lines(report)])


def _command(finding: Finding) -> str:
    place = f"file={printable(finding.file.translate(_PROPERTY))},line={finding.line}"
    first_line = printable(f"{finding.file}:{finding.line}: {finding.message}")
    message = f"{first_line}\nhelp: {printable(finding.help)}"
    return f"::{_LEVELS[finding.severity]} {place},title={finding.rule}::{message.translate(_MESSAGE)}"
