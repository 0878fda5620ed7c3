"""# Module: project.report_data

Presents assessments as the data of the HTML report.

## Spec
- `gather_report_data(scan, parts)` gives the `ReportData`: the report of `check`, and a `ModuleSheet` for each module
  and for any other file that has a block or a finding.
- A sheet has the block's entries as `SheetEntry` values, and its evals with their tests as `SheetEval` values.

## Agentic Contracts
- Metrics and findings are those of `check`. The baseline hides a finding, but no mark on a symbol or an entry.
- Paths are from the project root, so the data says nothing of the machine.

## Evals
- report_data_agrees_with_check: drifted project → the same metrics and findings
- baseline_hides_findings_but_not_drift: all accepted → no findings, and the same marks
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from module_harness.analysis.drift import NameComparison
from module_harness.analysis.file_drift import drift_of
from module_harness.markup.export import to_harness
from module_harness.model.block import Entry
from module_harness.model.digest import AssessedEval, EvalState
from module_harness.model.drift import SymbolStatus
from module_harness.model.results import CheckReport, Finding, MatchedTest
from module_harness.project.assess import Assessment, assess_silently
from module_harness.project.check import CheckOptions, report_on
from module_harness.project.scan import Part, Scan


@dataclass(frozen=True)
class SheetEntry:
    """An entry, with the names in it that the code lacks."""

    text: str
    stale: tuple[str, ...]


@dataclass(frozen=True)
class SheetEval:
    """An eval, with its test."""

    name: str
    description: str
    line: int
    annotation: str
    aspirational: bool
    test: MatchedTest | None
    state: EvalState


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
    findings: dict[str, list[Finding]] = {}
    for finding in report.findings:
        findings.setdefault(finding.file, []).append(finding)
    sheets = []
    for part, assessment in assessed:
        for path, digest in assessment.digests.items():
            own_findings = tuple(findings.get(part.prefix + path, ()))
            if digest.role == "module" or digest.summary or own_findings or path in assessment.required:
                sheets.append(_sheet(assessment, path, own_findings))
    sheets.sort(key=lambda sheet: sheet.file)
    return ReportData(os.path.basename(scan.root), report, tuple(sheets))


def _sheet(assessment: Assessment, path: str, findings: tuple[Finding, ...]) -> ModuleSheet:
    file = assessment.prefix + path
    digest = assessment.digests[path]
    names = assessment.names(path) if digest.summary else None
    if names is None or names.facts.block is None:
        return ModuleSheet(file, digest.lines, findings=findings)
    block = names.facts.block
    return ModuleSheet(
        file=file,
        lines=digest.lines,
        has_harness=block.is_harness,
        drift=names.drift_score if block.is_harness else None,
        prose=to_harness(block).prose,
        spec=_sheet_entries(block.passages("spec"), names),
        contracts=_sheet_entries(block.passages("contracts"), names),
        evals=tuple(_sheet_eval(assessment, assessed) for assessed in assessment.evals.get(path, ())),
        symbols=drift_of(file, names).symbols,
        findings=findings,
    )


def _sheet_entries(entries: list[Entry], names: NameComparison) -> tuple[SheetEntry, ...]:
    rows = []
    for entry in sorted(entries, key=lambda entry: entry.row):
        stale_names = tuple(stale.subject for stale in names.stale if stale.line == entry.line)
        rows.append(SheetEntry(entry.text, stale_names))
    return tuple(rows)


def _sheet_eval(assessment: Assessment, assessed: AssessedEval) -> SheetEval:
    written = assessed.written
    test = assessment.matched_test(assessed)
    return SheetEval(
        written.name, written.description, written.line, written.annotation, written.aspirational, test, assessed.state
    )
