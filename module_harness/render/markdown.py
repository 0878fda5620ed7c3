"""# Module: render.markdown

Words the result of `check` as a comment on a pull request.

## Spec
- `render(report, root)` gives the verdict, the summary, the findings by file and what the change
  confirmed, for a pull request.

## Agentic Contracts
- In what `render` gives, text from a file is plain words or a code span: it makes no link, tag, mention or reference to
  an issue.
- `render` fits a GitHub comment. Files with errors come first, and a line counts what was left out.

## Evals
- markdown_keeps_text_as_text: any name or path → only text and code when rendered
- long_markdown_fits_a_comment: 5,000 findings → under 65,536 characters, with the error first
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from module_harness.model.results import CheckReport, ConfirmedEntry, Finding
from module_harness.render.annotations import GATE_FAULTS, annotations
from module_harness.render.printable import printable
from module_harness.render.text import counted, headline, summary_lines, why_confirmed

_VERDICTS = {"pass": "passed", "fail": "failed", "nothing-checked": "checked nothing"}
_MOST_CHARACTERS = 60_000
_MOST_QUOTES = 20
_LONGEST_TEXT = 600
_CHUNK = re.compile(r"(?:`[^`]+`|\S)+")
_HARMLESS = re.compile(r"\(?(?:`[^`]+`|[A-Za-z0-9']+|→)[,;:.?)]*")


def render(report: CheckReport, root: str) -> str:
    findings = [finding for finding in annotations(report, root) if finding.rule not in GATE_FAULTS]
    failing = {finding.file for finding in findings if finding.severity == "error"}
    findings.sort(key=lambda finding: finding.file not in failing)
    title = f"## module-harness {_VERDICTS[report.verdict]}"
    lines = ["\n\n".join([title, *summary_lines(report)])]
    vouched = _fitting(map(_confirmed_item, report.confirmed), _MOST_CHARACTERS // 3)
    shown = _fitting(_finding_items(findings), _MOST_CHARACTERS - len("\n".join(vouched)))
    lines += shown
    if len(shown) < len(findings):
        lines.append(f"\nNot shown: {counted(len(findings) - len(shown), 'finding')}. Run `module-harness check`.")
    if report.confirmed:
        lines += ["\n### Confirmed by this change\n", *vouched]
    if len(vouched) < len(report.confirmed):
        left_out = counted(len(report.confirmed) - len(vouched), "entry", "entries")
        lines.append(f"\nNot shown: {left_out}. Run `module-harness diff --since REV`.")
    return "\n".join(lines)


def _fitting(items: Iterable[str], room: int) -> list[str]:
    kept = []
    for item in items:
        room -= len(item) + 1
        if room < 0:
            break
        kept.append(item)
    return kept


def _finding_items(findings: list[Finding]) -> Iterator[str]:
    for file, group in groupby(findings, key=lambda finding: finding.file):
        heading = f"\n### {_code(printable(file))}\n\n"
        for finding in group:
            label = f"**{finding.severity}** `{finding.rule}`, line {finding.line}"
            lines = [f"{heading}- {label}: {_text(headline(finding))}"]
            for entry in finding.entries[:_MOST_QUOTES]:
                lines.append(f"  - {_place(entry.file, entry.line)}: {_text(entry.text)}")
            if len(finding.entries) > _MOST_QUOTES:
                lines.append(f"  - and {len(finding.entries) - _MOST_QUOTES} more")
            lines.append(f"  - help: {_text(finding.help)}")
            yield "\n".join(lines)
            heading = ""


def _confirmed_item(entry: ConfirmedEntry) -> str:
    text = " ".join(entry.text.split())
    return f"- {_place(entry.file, entry.line)}, {_text(why_confirmed(entry))}: {_text(text)}"


def _place(file: str, line: int) -> str:
    return _code(printable(f"{file}:{line}"))


def _text(text: str) -> str:
    # A backslash does not stop a host from linking `@name` or `#1`; a code span does.
    chunks = _CHUNK.findall(printable(text[:_LONGEST_TEXT]))
    return " ".join(chunk if _HARMLESS.fullmatch(chunk) else _code(chunk) for chunk in chunks)


def _code(text: str) -> str:
    if "`" not in text:
        return f"`{text}`"
    longest_run = max(re.findall("`+", text), key=len)
    fence = longest_run + "`"
    return f"{fence} {text} {fence}"
