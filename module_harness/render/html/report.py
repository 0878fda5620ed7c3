"""# Module: render.html.report

Builds the page that says which of a project's claims can be trusted.

## Spec
- `render_report(report_data, history, verification)` is the report page. An eval that `verification` shows to have
  failed is listed with its messages, and its entry is at best `failed`.

## Agentic Contracts
- `render_report` puts the project's figures and history in the HTML. The modules travel as JSON, for the scripts.
- `render_report` adds no clock time and no absolute path, so the same input gives the same bytes.

## Evals
- report_is_offline_and_repeatable: two runs → the same bytes, and no address to fetch
- failed_evals_are_listed_with_their_messages: JUnit report → a list that leads to the module, which is not green
- project_with_no_blocks_says_what_to_do: no harness, then no record → the first step of each
- ten_thousand_modules_draw_few_rows: large project → one page of rows, and any module found by the filter
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import to_builtins

from module_harness.model.verification import EvalResult, Verification
from module_harness.project.history import MeasuredCommit
from module_harness.project.report_data import ModuleSheet, ReportData
from module_harness.project.report_entries import TRUST_ORDER
from module_harness.render.badges import gauges
from module_harness.render.html.page import render_page
from module_harness.render.html.trends import fine_percent, trends_of
from module_harness.render.text import counted

_MOST_FAILURES_LISTED = 50


class _Look(NamedTuple):
    """How the page shows a state. The sign tells it apart where colour does not."""

    sign: str
    title: str
    meaning: str


_LOOKS = {
    "false": _Look("✕", "False", "The code refutes what it quotes"),
    "suspect": _Look("?", "Suspect", "Its evidence has changed"),
    "failed": _Look("!", "Failed", "The eval's test failed"),
    "unmentioned": _Look("+", "Unmentioned", "Public symbols that no Spec names"),
    "untested": _Look("∅", "Untested", "The eval has no test that runs"),
    "unreviewed": _Look("○", "Unreviewed", "Never confirmed in these words"),
    "inferred": _Look("≈", "Inferred", "On record, but nobody cited evidence"),
    "confirmed": _Look("✓", "Confirmed", "Its cited evidence is unchanged"),
    "bare": _Look("", "No harness", "It claims nothing"),
}


def render_report(
    report_data: ReportData, history: Sequence[MeasuredCommit] = (), verification: Verification | None = None
) -> str:
    findings = report_data.report.findings
    results = verification.evals if verification else ()
    outcomes = _outcomes(results)
    failed = [result for result in results if result.status == "failed"]
    failed_places = {(result.file, result.line) for result in failed}
    modules = []
    states: Counter[str] = Counter()
    for sheet in report_data.modules:
        sheet = _with_failures(sheet, failed_places)
        counts = _count_states(sheet)
        states.update(counts)
        modules.append(to_builtins(sheet) | {"counts": counts})
    data = {
        "name": report_data.name,
        "modules": modules,
        "outcomes": outcomes,
        "states": [*TRUST_ORDER, "bare"],
        "looks": {state: look._asdict() for state, look in _LOOKS.items()},
    }
    return render_page(
        Path(__file__).with_name("report.html"),
        project=report_data,
        states={state: states[state] for state in TRUST_ORDER},
        looks=_LOOKS,
        gauges=gauges(report_data.report.totals),
        history=history,
        trends=trends_of(history),
        severities=Counter(finding.severity for finding in findings),
        rules=Counter(finding.rule for finding in findings).most_common(),
        verification=verification,
        statuses=Counter(result.status for result in results),
        failed=failed[:_MOST_FAILURES_LISTED],
        data=data,
        counted=counted,
        fine_percent=fine_percent,
    )


def _outcomes(results: Sequence[EvalResult]) -> dict[str, dict[int, object]]:
    """By the file and line of an eval."""
    outcomes: dict[str, dict[int, object]] = {}
    for result in results:
        outcome = {"status": result.status, "failures": result.failures, "messages": result.messages}
        outcomes.setdefault(result.file, {})[result.line] = outcome
    return outcomes


def _with_failures(sheet: ModuleSheet, failed_places: set[tuple[str, int]]) -> ModuleSheet:
    evals = []
    for sheet_eval in sheet.evals:
        if (sheet.file, sheet_eval.line) in failed_places:
            sheet_eval = replace(sheet_eval, entry=sheet_eval.entry.at_best("failed"))
        evals.append(sheet_eval)
    return replace(sheet, evals=tuple(evals))


def _count_states(sheet: ModuleSheet) -> Counter[str]:
    entries = [*sheet.spec, *sheet.contracts, *sheet.passages]
    entries += [sheet_eval.entry for sheet_eval in sheet.evals]
    counts: Counter[str] = Counter(entry.state for entry in entries if entry.state)
    for symbol in sheet.symbols:
        if sheet.has_harness and not symbol.mentioned and not symbol.excused:
            counts["unmentioned"] += 1
    return counts
