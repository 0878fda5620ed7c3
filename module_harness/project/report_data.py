"""# Module: project.report_data

Presents assessments as the data of the HTML report.

## Spec
- `gather_report_data(scan, parts)` gives the `ReportData`: the report of `check`, and a `ModuleSheet` for each module,
  each tracked page, and any other file that has a block or a finding, in the order of their paths.
- In a `ModuleSheet`, an entry is `false` if the code refutes a name, a call or a value that it quotes. The entry of a
  `SheetEval` is `false` if its link is dead, and at best `untested` if it needs a test and has none that runs.

## Agentic Contracts
- `gather_report_data` has the metrics and findings of `check`. The baseline hides a finding, but changes no state of a
  symbol or an entry.

## Evals
- report_data_agrees_with_check: drifted project → the same metrics and findings
- baseline_hides_findings_but_not_drift: all accepted → no findings, and the entry is still false
- tracked_page_has_a_sheet: `AGENTS.md` on record, then its constant changed → confirmed, then suspect
- every_finding_has_a_sheet: a pattern in the settings that matches nothing → a sheet for the settings file
"""

import os
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from module_harness.analysis.file_drift import drift_of
from module_harness.markup.export import to_harness
from module_harness.model.block import Entry
from module_harness.model.digest import AssessedEval, EvalState
from module_harness.model.drift import SymbolStatus
from module_harness.model.outline import Fault
from module_harness.model.results import CheckReport, Finding, MatchedTest
from module_harness.project.assess import Assessment, assess_silently
from module_harness.project.check import CheckOptions, report_on
from module_harness.project.report_entries import SheetEntries, SheetEntry
from module_harness.project.scan import Part, Scan


@dataclass(frozen=True)
class SheetEval:
    """An eval, with its test."""

    name: str
    line: int
    annotation: str
    test: MatchedTest | None
    state: EvalState
    entry: SheetEntry
    """Its text is the description."""


@dataclass(frozen=True)
class ModuleSheet:
    """All that the page shows of one file."""

    file: str
    lines: int
    has_harness: bool = False
    drift: float | None = None
    prose: str = ""
    spec: tuple[SheetEntry, ...] = ()
    contracts: tuple[SheetEntry, ...] = ()
    evals: tuple[SheetEval, ...] = ()
    passages: tuple[SheetEntry, ...] = ()
    """The entries of a tracked page."""
    symbols: tuple[SymbolStatus, ...] = ()
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class ReportData:
    """All that the page shows of a project."""

    name: str
    report: CheckReport
    modules: tuple[ModuleSheet, ...]


def gather_report_data(scan: Scan, parts: Sequence[Part]) -> ReportData:
    assessed = [(part, assess_silently(part)) for part in parts]
    report = report_on(scan, assessed, CheckOptions())
    sheets: dict[str, ModuleSheet] = {}
    findings: dict[str, list[Finding]] = {}
    for finding in report.findings:
        findings.setdefault(finding.file, []).append(finding)
    for _, assessment in assessed:
        for sheet in _sheets(assessment, findings):
            sheets[sheet.file] = sheet
    for file, own_findings in findings.items():
        # The settings, a suite or a file outside the asked paths can have a finding too.
        sheet = sheets.get(file, ModuleSheet(file, lines=0))
        sheets[file] = replace(sheet, findings=tuple(own_findings))
    return ReportData(os.path.basename(scan.root), report, tuple(sheets[file] for file in sorted(sheets)))


def _sheets(assessment: Assessment, files_with_findings: Container[str]) -> list[ModuleSheet]:
    entries = SheetEntries(assessment)
    sheets = {}
    for path, digest in assessment.digests.items():
        file = assessment.prefix + path
        if digest.summary:
            sheets[path] = _block_sheet(assessment, path, entries.of(path))
        elif digest.role == "module" or path in assessment.required or file in files_with_findings:
            sheets[path] = ModuleSheet(file, digest.lines)
    for path in assessment.pages:
        lines = len(assessment.snapshot.tree.read(path).splitlines())
        sheet = sheets.get(path, ModuleSheet(assessment.prefix + path, lines))
        by_line = entries.of(path)
        passages = tuple(by_line[passage.line] for passage in assessment.ledger.pages.sort(path).entries)
        sheets[path] = replace(sheet, passages=passages)
    return list(sheets.values())


def _block_sheet(assessment: Assessment, path: str, entries: dict[int, SheetEntry]) -> ModuleSheet:
    file = assessment.prefix + path
    lines = assessment.digests[path].lines
    names = assessment.names(path)
    if names is None or names.facts.block is None:
        return ModuleSheet(file, lines)
    block = names.facts.block
    return ModuleSheet(
        file=file,
        lines=lines,
        has_harness=block.is_harness,
        drift=names.drift_score if block.is_harness else None,
        prose=to_harness(block).prose,
        spec=_section(block.passages("spec"), entries, names.faults) + _stale_excuses(names.faults),
        contracts=_section(block.passages("contracts"), entries, names.faults),
        evals=tuple(_sheet_eval(assessment, assessed, entries) for assessed in assessment.evals.get(path, ())),
        symbols=drift_of(file, names).symbols,
    )


def _section(passages: list[Entry], entries: dict[int, SheetEntry], faults: Sequence[Fault]) -> tuple[SheetEntry, ...]:
    section = []
    for passage in sorted(passages, key=lambda passage: passage.row):
        entry = entries.get(passage.line, SheetEntry(passage.text, passage.line))
        messages = tuple(fault.message for fault in faults if fault.line == passage.line)
        if messages:
            entry = structs.replace(entry, state="false", faults=messages)
        section.append(entry)
    return tuple(section)


def _stale_excuses(faults: Sequence[Fault]) -> tuple[SheetEntry, ...]:
    """An excuse is no entry, but it too can name what the code lacks."""
    rows = []
    for fault in faults:
        if fault.kind == "excuse":
            rows.append(SheetEntry(f"An excuse for `{fault.subject}`", fault.line, "false", (fault.message,)))
    return tuple(rows)


def _sheet_eval(assessment: Assessment, assessed: AssessedEval, entries: dict[int, SheetEntry]) -> SheetEval:
    written = assessed.written
    entry = entries.get(written.line, SheetEntry("", written.line))
    entry = structs.replace(entry, text=written.description)
    if assessed.state == "dead-link":
        entry = structs.replace(entry, state="false", faults=(f"`{written.link}` is not a test",))
    elif assessed.state in ("untested", "skipped") and assessed.needs_test:
        entry = entry.at_best("untested")
    test = assessment.matched_test(assessed)
    return SheetEval(written.name, written.line, written.annotation, test, assessed.state, entry)
