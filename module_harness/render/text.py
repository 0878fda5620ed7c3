"""# Module: render.text

## Spec
- `render_check(report, root, colour)` shows each finding with its source line and its remedy, then
  `summary_lines(report)`.
- `render_coverage(coverage)`, `render_drift(drift, harness)` and `render_comparison(comparison)` are the text
  of `coverage`, `diff` and `diff --since`.
- `headline(finding)` is a finding's message without the entries that it quotes, and `why_confirmed(entry)` says on what
  grounds an entry was vouched for.
- `painter(colour)` gives a function that colours text, or leaves it plain.
- `subject_columns(line, subject)` is where a finding's subject stands in its source line.
- `percent(ratio)` and `counted(number, noun, plural)` word figures.

## Agentic Contracts
- The first lines of `coverage` and `diff` are the Rust tool's, letter for letter.

## Evals
- finding_shows_source_line_and_help: unmentioned function → file, line, the code and what to do
- text_starts_as_in_the_rust_tool: `coverage`, `diff` → the same first lines
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from module_harness.model.digest import Quote, with_quotes
from module_harness.model.errors import HarnessError
from module_harness.render.printable import printable
from module_harness.workspace.files import read_source

if TYPE_CHECKING:
    from module_harness.model.drift import Drift
    from module_harness.model.harness import Harness
    from module_harness.model.results import CheckReport, Comparison, ConfirmedEntry, Coverage, Finding, Totals

_COLOURS = {
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "frame": "1;34",
    "strong": "1",
    "added": "32",
    "removed": "31",
}
_LONGEST_LINE = 160
_MOST_WRAPPED = 5


def percent(ratio: float | None) -> str:
    if ratio is None:
        return "not measured"
    # Only all is 100%, and only none is 0%.
    return f"{min(max(ratio, 0.01), 0.99) if 0 < ratio < 1 else ratio:.0%}"


def counted(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number} {plural or noun + 's'}"


def painter(*, colour: bool) -> Callable[[str, str], str]:
    def paint(kind: str, text: str) -> str:
        return f"\x1b[{_COLOURS[kind]}m{text}\x1b[0m" if colour else text

    return paint


def headline(finding: Finding) -> str:
    if not finding.entries:
        return finding.message
    quotes = [Quote(entry.file, entry.line, entry.text) for entry in finding.entries]
    return finding.message.removesuffix(with_quotes("", quotes))


def render_check(report: CheckReport, root: str, *, colour: bool = False) -> str:
    @lru_cache(maxsize=1)
    def opened(path: str) -> tuple[str, list[bytes]]:
        shown = printable(os.path.relpath(full := os.path.join(root, path)))
        try:
            return shown, read_source(full).splitlines()
        except HarnessError:
            return shown, []

    frames = (_frame(each, root, *opened(each.file), colour=colour) for each in report.findings)
    return "\n".join([*frames, *summary_lines(report)])


def summary_lines(report: CheckReport) -> list[str]:
    if report.verdict == "nothing-checked":
        return ["Nothing was checked: there are no source files in the given paths."]
    totals = report.totals
    lines = [f"Threshold missed: {message}." for message in report.missed_thresholds]
    lines.append(_count_of_findings(report))
    if report.baseline_unneeded:
        unneeded = counted(report.baseline_unneeded, "entry", "entries")
        lines.append(
            f"The baseline has {unneeded} that nothing needs now; `check --update-baseline` drops such entries."
        )
    if totals.modules_with_harness or not totals.pages:
        lines.append(_figures(report))
    if totals.entries:
        lines.append(_claims(totals))
    if totals.modules and not totals.modules_with_harness and not totals.pages and not report.findings:
        lines.append(
            "With no harness, no claim was checked. Start one with `module-harness scaffold FILE`, or the skill."
        )
    return lines


def _count_of_findings(report: CheckReport) -> str:
    if not report.findings:
        return f"No findings ({report.baselined} in the baseline)." if report.baselined else "No findings."
    severities = Counter(finding.severity for finding in report.findings)
    found = ", ".join(counted(severities[name], name) for name in ("error", "warning", "note") if severities[name])
    if report.baselined:
        return f"Found {found} ({report.baselined} more in the baseline)."
    return f"Found {found}."


def _claims(totals: Totals) -> str:
    untracked = totals.entries - totals.entries_tracked
    if not totals.entries_tracked:
        return "No entry is on record, so only names were checked. `module-harness confirm --new .` starts the record."
    share = percent(totals.entries_confirmed / totals.entries)
    line = f"Entries confirmed: {totals.entries_confirmed} of {totals.entries} ({share})."
    if totals.pages:
        line += f" {counted(totals.pages, 'page is', 'pages are')} tracked."
    if untracked:
        line += f" Of {untracked} in files that are not on record, only names were checked."
    return line


def _figures(report: CheckReport) -> str:
    totals = report.totals
    metrics = report.metrics
    coverage = percent(metrics.coverage_ratio if totals.evals else None)
    if totals.evals_measured:
        coverage += f" (and {counted(totals.evals_measured, 'typed eval')} with no need of a test)"
    return (
        f"{counted(totals.modules, 'module')}, {totals.modules - totals.modules_with_harness} with no harness. "
        f"Eval coverage {coverage}, drift {percent(metrics.drift_score)}, completeness {percent(metrics.completeness)}."
    )


def render_coverage(coverage: Coverage) -> str:
    lines = [
        f"Module coverage: {coverage.modules_with_harness}/{coverage.modules_total} ({coverage.completeness:.0%})",
        f"Eval coverage:   {coverage.evals_covered}/{coverage.evals_total} ({coverage.coverage_ratio:.0%})",
    ]
    evals = [(module.file, each) for module in coverage.modules for each in module.evals]
    if any(each.aspirational for _, each in evals):
        lines.append(f"  without aspirational evals: {percent(coverage.committed_coverage_ratio)}")
    lines.append(f"Drift:           {percent(coverage.drift_score)}")
    untested = [
        f"  {file}:{each.line}: {each.name}"
        + (" (aspirational)" if each.aspirational else "")
        + (f"; did you mean {each.suggestion}?" if each.suggestion else "")
        for file, each in evals
        if not each.covered
    ]
    return "\n".join(map(printable, lines + (["", "Evals with no test:", *untested] if untested else [])))


def render_drift(drift: Drift, harness: Harness) -> str:
    if harness.module or harness.spec or harness.contracts or harness.evals:
        counts = {"Spec entries": harness.spec, "Contracts": harness.contracts, "Evals": harness.evals}
        lines = [
            f"Module: {harness.module}",
            *(f"{name}: {len(entries)}" for name, entries in counts.items()),
        ]
    else:
        lines = [f"No harness context found in {drift.file}"]
    missing = [each for each in drift.symbols if not each.mentioned and not each.excused]
    share = (
        f" ({len(missing)} of {counted(len(drift.symbols), 'public symbol')} not in the Spec)" if drift.symbols else ""
    )
    lines.append(f"Drift: {percent(drift.drift_score)}{share}")
    lines += [f"  unmentioned: {each.name} ({each.kind}, line {each.line})" for each in missing]
    lines += [f"  stale: {each.name} (line {each.line})" for each in drift.stale]
    return "\n".join(map(printable, lines))


def render_comparison(comparison: Comparison) -> str:
    return "\n".join(map(printable, _comparison_lines(comparison)))


def why_confirmed(entry: ConfirmedEntry) -> str:
    if entry.after_changes_to:
        return "after changes to " + ", ".join(f"`{name}`" for name in entry.after_changes_to)
    return "with cited evidence" if entry.cited else "with inferred evidence"


def _comparison_lines(comparison: Comparison) -> Iterator[str]:
    yield f"Since {comparison.since[:12]}:" + ("" if comparison.entries else " no entry changed")
    for each in comparison.entries:
        yield f"  {each.file}: {each.change} in {each.section}"
        for sign, text in (("-", each.before), ("+", each.after)):
            yield from (f"    {sign} {line}" for line in (text or "").splitlines())
    if comparison.confirmed:
        yield f"Confirmed {counted(len(comparison.confirmed), 'entry', 'entries')}:"
    for entry in comparison.confirmed:
        yield f"  {entry.file}:{entry.line} ({why_confirmed(entry)})"
        yield f"    {' '.join(entry.text.split())}"
    for label, name in (
        ("Eval coverage", "coverage_ratio"),
        ("Drift", "drift_score"),
        ("Completeness", "completeness"),
        ("Confirmed", "confirmed_ratio"),
    ):
        yield f"{label}: {percent(getattr(comparison.before, name))} → {percent(getattr(comparison.after, name))}"


def _frame(finding: Finding, root: str, path: str, lines: list[bytes], *, colour: bool) -> str:
    paint = painter(colour=colour)
    shown = _source_lines(finding, lines)
    margin = " " * len(str(finding.line + max(len(shown) - 1, 0)))
    title = paint(finding.severity, f"{finding.severity}[{finding.rule}]")
    rows = [
        f"{title}: {paint('strong', printable(headline(finding)))}",
        f"{margin}{paint('frame', '-->')} {path}:{finding.line}",
    ]
    rows += [f"{paint('frame', f'{at:>{len(margin)}} |')} {text}" for at, text in enumerate(shown, finding.line)]
    if shown and (columns := subject_columns(shown[-1], finding.subject)) and shown[-1][: columns[1]].isascii():
        carets = paint(finding.severity, "^" * (columns[1] - columns[0]))
        rows.append(f"{paint('frame', f'{margin} |')} {' ' * columns[0]}{carets}")
    for entry in finding.entries:
        place = f"{os.path.relpath(os.path.join(root, entry.file))}:{entry.line}"
        rows.append(f"{margin} {paint('frame', '=')} {printable(place)}: {printable(entry.text)}")
    return "\n".join([*rows, f"{margin} {paint('frame', '=')} help: {printable(finding.help)}", ""])


def _source_lines(finding: Finding, lines: list[bytes]) -> list[str]:
    """The finding's line, and those of a wrapped entry down to the one that has the subject."""
    if not finding.subject:
        return []
    shown = []
    for line in lines[finding.line - 1 : finding.line - 1 + _MOST_WRAPPED]:
        text = printable(line[: _LONGEST_LINE * 4].decode("utf-8-sig", "replace").expandtabs(4))
        shown.append(text[:_LONGEST_LINE].rstrip())
        if subject_columns(shown[-1], finding.subject):
            return shown
    return shown[:1]


def subject_columns(line: str, subject: str) -> tuple[int, int] | None:
    name = subject if subject in line else subject.rpartition(".")[2]
    at = line.find(name) if name else -1
    while at > 0 and (line[at - 1].isalnum() or line[at + len(name) : at + len(name) + 1].isalnum()):
        at = line.find(name, at + 1)
    return (at, at + len(name)) if at >= 0 else None
