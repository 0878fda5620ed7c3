"""# Module: render.text

Words the results of the everyday commands for a terminal.

## Spec
- `summary_lines(report)` end the text of `check`: missed thresholds, the count of findings, the metrics, and how many
  entries are confirmed.
- `render_coverage(coverage)`, `render_drift(drift, harness)` and `render_comparison(comparison)` are the text
  of `coverage`, `diff` and `diff --since`.
- `headline(finding)` is a finding's message without the entries that it quotes, and `why_confirmed(entry)` says on what
  grounds an entry was vouched for.
- `painter(colour)` gives a function that colours text, or leaves it plain.
- `percent(ratio)` is 100% only for all, and 0% only for none. `counted(number, noun, plural)` puts a number before the
  right form of its noun.
- `shown_place(root, file, line)` is from the working folder, so a terminal can open it.

## Agentic Contracts
- Scripts may read the first two lines of `render_coverage` and the counts that open `render_drift`, so their words must
  stay. Those two lines round plainly, unlike `percent`.

## Evals
- text_starts_as_in_the_rust_tool: `coverage`, `diff` → the same first lines
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from module_harness.model.digest import Quote, with_quotes
from module_harness.render.printable import printable
from module_harness.workspace.root import shown_path

if TYPE_CHECKING:
    from module_harness.model.drift import Drift
    from module_harness.model.harness import Harness
    from module_harness.model.results import (
        CheckReport,
        Comparison,
        ConfirmedEntry,
        Coverage,
        EvalCoverage,
        Finding,
        Totals,
    )

_COLOURS = {
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "frame": "1;34",
    "strong": "1",
    "added": "32",
    "removed": "31",
}


def percent(ratio: float | None) -> str:
    if ratio is None:
        return "not measured"
    # Only all is 100%, and only none is 0%.
    if 0 < ratio < 1:
        ratio = min(max(ratio, 0.01), 0.99)
    return f"{ratio:.0%}"


def counted(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number} {plural or noun + 's'}"


def shown_place(root: str, file: str, line: int) -> str:
    return f"{shown_path(root, file)}:{line}"


def painter(*, colour: bool) -> Callable[[str, str], str]:
    def paint(kind: str, text: str) -> str:
        return f"\x1b[{_COLOURS[kind]}m{text}\x1b[0m" if colour else text

    return paint


def headline(finding: Finding) -> str:
    if not finding.entries:
        return finding.message
    quotes = [Quote(entry.file, entry.line, entry.text) for entry in finding.entries]
    return finding.message.removesuffix(with_quotes("", quotes))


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
        return "No entry is on record, so only names were checked. `module-harness confirm --help` says how to start."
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
    has_aspirational = False
    untested = []
    for module in coverage.modules:
        for row in module.evals:
            has_aspirational |= row.aspirational
            if not row.covered:
                untested.append(_untested_line(module.file, row))
    if has_aspirational:
        lines.append(f"  without aspirational evals: {percent(coverage.committed_coverage_ratio)}")
    lines.append(f"Drift:           {percent(coverage.drift_score)}")
    if untested:
        lines += ["", "Evals with no test:", *untested]
    return "\n".join(map(printable, lines))


def _untested_line(file: str, row: EvalCoverage) -> str:
    line = f"  {file}:{row.line}: {row.name}"
    if row.aspirational:
        line += " (aspirational)"
    if row.suggestion:
        line += f"; did you mean {row.suggestion}?"
    return line


def render_drift(drift: Drift, harness: Harness) -> str:
    if harness.module or harness.spec or harness.contracts or harness.evals:
        lines = [
            f"Module: {harness.module}",
            f"Spec entries: {len(harness.spec)}",
            f"Contracts: {len(harness.contracts)}",
            f"Evals: {len(harness.evals)}",
        ]
    else:
        lines = [f"No harness context found in {drift.file}"]
    missing = [symbol for symbol in drift.symbols if not symbol.mentioned and not symbol.excused]
    figures = f"Drift: {percent(drift.drift_score)}"
    if drift.symbols:
        figures += f" ({len(missing)} of {counted(len(drift.symbols), 'public symbol')} not in the Spec)"
    lines.append(figures)
    for symbol in missing:
        lines.append(f"  unmentioned: {symbol.name} ({symbol.kind}, line {symbol.line})")
    for mention in drift.stale:
        lines.append(f"  stale: {mention.name} (line {mention.line})")
    return "\n".join(map(printable, lines))


def render_comparison(comparison: Comparison) -> str:
    return "\n".join(map(printable, _comparison_lines(comparison)))


def why_confirmed(entry: ConfirmedEntry) -> str:
    if entry.after_changes_to:
        return "after changes to " + ", ".join(f"`{name}`" for name in entry.after_changes_to)
    return "with cited evidence" if entry.cited else "with inferred evidence"


def _comparison_lines(comparison: Comparison) -> Iterator[str]:
    heading = f"Since {comparison.since[:12]}:"
    if not comparison.entries:
        heading += " no entry changed"
    yield heading
    for change in comparison.entries:
        yield f"  {change.file}: {change.change} in {change.section}"
        for line in (change.before or "").splitlines():
            yield f"    - {line}"
        for line in (change.after or "").splitlines():
            yield f"    + {line}"
    if comparison.confirmed:
        yield f"Confirmed {counted(len(comparison.confirmed), 'entry', 'entries')}:"
    for entry in comparison.confirmed:
        yield f"  {entry.file}:{entry.line} ({why_confirmed(entry)})"
        yield f"    {' '.join(entry.text.split())}"
    before = comparison.before
    after = comparison.after
    yield f"Eval coverage: {percent(before.coverage_ratio)} → {percent(after.coverage_ratio)}"
    yield f"Drift: {percent(before.drift_score)} → {percent(after.drift_score)}"
    yield f"Completeness: {percent(before.completeness)} → {percent(after.completeness)}"
    yield f"Confirmed: {percent(before.confirmed_ratio)} → {percent(after.confirmed_ratio)}"
