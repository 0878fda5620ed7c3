"""# Module: trials.backtest.page

## Spec
- `report_page(report)` is one HTML file with the verdicts, the arms, and a plot of the differences by task.

## Agentic Contracts
- The plot is inline SVG on a fixed scale of ±100 points, so two runs can be laid side by side.

## Evals
- page_plots_each_task: a win, a tie and a loss → a mark each, right of, on and left of zero
- task_names_stay_text: markup in a task's name → escaped
"""

from pathlib import Path

from module_harness.render.html.page import render_page
from module_harness.trials.backtest import text_report
from module_harness.trials.backtest.summary import BacktestReport


def report_page(report: BacktestReport) -> str:
    plots = [
        sorted(((task, (task.b - task.a) / task.pairs) for task in comparison.tasks), key=lambda row: -row[1])
        for comparison in report.comparisons
    ]
    return render_page(Path(__file__).with_name("page.html"), report=report, plots=plots, text_report=text_report)
