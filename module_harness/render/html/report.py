"""# Module: render.html.report

## Spec
- `render_report(report_data, history, verification)` is the report page.

## Agentic Contracts
- The figures and their plots are in the HTML. The modules travel as JSON, and the page draws only those in view.
- The same project gives the same bytes: the page has no clock time and no absolute path.

## Evals
- report_is_offline_and_repeatable: two runs → the same bytes, and no address to fetch
- history_is_plotted_in_order: three commits → three points and rows, with a gap where nothing was measured
- verify_results_are_shown: JUnit report → each eval's status, the failed case, and any doubt
- ten_thousand_modules_draw_few_rows: large project → one page of rows, and any module found by the filter
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import to_builtins

from module_harness.model.verification import Verification
from module_harness.project.history import MeasuredCommit
from module_harness.project.report_data import ReportData
from module_harness.render.badges import gauges
from module_harness.render.html.page import render_page
from module_harness.render.text import counted


def render_report(
    report_data: ReportData, history: Sequence[MeasuredCommit] = (), verification: Verification | None = None
) -> str:
    findings, results = report_data.report.findings, verification.evals if verification else ()
    outcomes: dict[str, dict[int, object]] = defaultdict(dict)
    for each in results:
        outcomes[each.file][each.line] = {"status": each.status, "failures": each.failures}
    return render_page(
        Path(__file__).with_name("report.html"),
        project=report_data,
        gauges=gauges(report_data.report.totals),
        history=[(each, gauges(each.totals)) for each in history],
        severities=Counter(each.severity for each in findings),
        rules=Counter(each.rule for each in findings).most_common(),
        verification=verification,
        data={"name": report_data.name, "modules": to_builtins(report_data.modules), "outcomes": outcomes},
        statuses=Counter(each.status for each in results),
        counted=counted,
    )
