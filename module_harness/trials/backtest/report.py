"""# Module: trials.backtest.report

Puts a backtest's plan and results into words, for the terminal and for the page.

## Spec
- `plan_text(plan)` says how many trials there are, what they can show, and how many the chosen effect needs.
  `forecast_text(plan, forecast)` says what they will cost, or how to find out.
- `arm_rows(report)` is the table of arms, `headline(comparison)` a verdict, `explanation(comparison)` the
  sentences behind it, and `cautions(report)` what should temper it. `report_text(report)` joins them.
- `report_page(report)` is one HTML file with the same, and a plot of the differences by task.

## Agentic Contracts
- `arm_rows` shows a mean that was not measured as `unknown`. `headline` never words `inconclusive` as "no difference".
- The plot is inline SVG on a fixed scale of ±100 points, so two runs can be laid side by side.

## Evals
- verdict_reads_in_plain_words: a clear gain and a small run → what each does and does not show
- quick_failure_is_no_saving: less time and fewer tasks resolved → a caution
- page_plots_each_task: a win, a tie and a loss → a mark each, right of, on and left of zero
- task_names_stay_text: markup in a task's name → escaped
"""

import math
import shlex
from pathlib import Path

from module_harness.render.printable import printable
from module_harness.render.table import aligned
from module_harness.render.text import counted
from module_harness.trials.backtest.planning import Forecast
from module_harness.trials.backtest.records import Plan
from module_harness.trials.backtest.statistics import fewest_decisive_tasks
from module_harness.trials.backtest.summary import ArmComparison, ArmSummary, BacktestReport, Difference, Effort

_MOST_NAMES = 8
_LONGEST_COMMAND = 100
# The title, the field of an arm's summary, and its format.
_ROWS = (
    ("Broke a passing test", "regressions", "{:,}"),
    ("Agent errors", "agent_errors", "{:,}"),
    ("Timeouts", "timeouts", "{:,}"),
    ("Edited tests or settings", "edited_tests", "{:,}"),
    ("Excluded", "excluded", "{:,}"),
    ("Drift score", "drift_score", "{:.3f}"),
    ("Stale names a trial", "stale", "{:.2f}"),
    ("Seconds a trial", "seconds", "{:,.1f}"),
    ("Tokens a trial", "tokens", "{:,.0f}"),
    ("Cost a trial", "cost", "{:,.3f}"),
    ("Cost in all", "total_cost", "{:,.2f}"),
)
_CHANGES = {
    "regressions": ("Trials that broke a test", "{:+z.0%}"),
    "drift_score": ("Drift", "{:+z.3f}"),
    "seconds": ("Seconds a trial", "{:+z,.1f}"),
    "tokens": ("Tokens a trial", "{:+z,.0f}"),
    "cost": ("Cost a trial", "{:+z,.3f}"),
}
_EFFORTS = {
    "seconds": {"title": "Time", "better": "is faster", "worse": "is slower"},
    "tokens": {"title": "Tokens", "better": "uses fewer", "worse": "uses more"},
}


def plan_text(plan: Plan) -> str:
    factors = (counted(len(plan.tasks), "task"), counted(len(plan.arms), "arm"), counted(plan.repeats, "repeat"))
    lines = [f"{plan.trials} trials: {' × '.join(factors)}."]
    if plan.detectable_effect is None:
        lines.append("Detectable effect: none. With so few tasks no result can reach a verdict.")
    else:
        lines.append(
            f"Detectable effect: {_points(plan.detectable_effect)}. "
            "A gap that large in tasks resolved is found 4 times in 5, a smaller one less often."
        )
    if plan.effect and plan.tasks_needed:
        lines.append(
            f"An effect of {_points(plan.effect)} needs {plan.trials_needed:,} trials: "
            f"{plan.tasks_needed:,} tasks with these arms and repeats."
        )
    for arm, command in plan.other_agents.items():
        lines.append(printable(f"Arm {arm} has its own agent: {shlex.join(command)[:_LONGEST_COMMAND]}"))
    return "\n".join(lines)


def forecast_text(plan: Plan, forecast: Forecast | None) -> str:
    if forecast is None:
        return "The price is not known yet. `--max-trials 1` runs one trial and gives it."
    seen = "The first trial" if forecast.trials_seen == 1 else f"Each of the first {forecast.trials_seen} trials"
    minutes = math.ceil(forecast.seconds_a_trial * plan.trials / 60)
    time = f"This run's trials keep agents busy for {counted(minutes, 'minute')}, shared among the jobs."
    if forecast.cost_a_trial is None:
        return f"{seen} took {forecast.seconds_a_trial:,.0f} s, and reported no cost: give `prices` to get one. {time}"
    price = f"{seen} cost {forecast.cost_a_trial:,.2f}"
    if forecast.generators_a_task:
        price += f", and writing one task's blocks {forecast.generators_a_task:,.2f}"
    return (
        f"{price}. At that price these {plan.trials:,} trials cost {forecast.cost_of_this_run:,.2f}, and the "
        f"{plan.trials_needed:,} that are needed {forecast.cost_of_needed_run:,.2f}. {time}"
    )


def arm_rows(report: BacktestReport) -> list[list[str]]:
    arms = report.arms.values()
    rows = [["", *report.arms], ["Resolved", *map(_resolved, arms)]]
    for title, field, shape in _ROWS:
        rows.append([title, *(_figure(getattr(arm, field), shape) for arm in arms)])
    if any(arm.generator_cost is not None for arm in arms):
        rows.append(["Cost of writing blocks", *(f"{arm.generator_cost or 0:,.2f}" for arm in arms)])
    return rows


def headline(comparison: ArmComparison) -> str:
    if comparison.verdict == "inconclusive":
        return f"Inconclusive: this run cannot tell whether {comparison.b} is better or worse than {comparison.a}."
    return f"{comparison.b} is {comparison.verdict} than {comparison.a}."


def explanation(comparison: ArmComparison) -> list[str]:
    if comparison.difference is None or comparison.interval is None:
        return ["No task was graded in both arms."]
    low, high = comparison.interval
    decisive = comparison.wins + comparison.losses
    lines = [
        f"Tasks resolved: {comparison.difference * 100:+z.0f} points "
        f"(95% interval {low * 100:+z.0f} to {high * 100:+z.0f}; p = {comparison.p:.3g}).",
        f"It did better on {counted(comparison.wins, 'task')}, worse on {comparison.losses} and the same on "
        f"{len(comparison.tasks) - decisive}.",
    ]
    if decisive < fewest_decisive_tasks(1):
        lines.append(f"A verdict on that takes at least {fewest_decisive_tasks(1)} tasks on which the arms differ.")
    if comparison.excluded_pairs:
        lines.append(f"Left out after infrastructure errors: {counted(comparison.excluded_pairs, 'pair')}.")
    for measure, effort in comparison.effort.items():
        lines.append(_effort_line(comparison.b, _EFFORTS[measure], effort))
    for measure, change in comparison.changes.items():
        lines.append(_change_line(*_CHANGES[measure], change))
    return list(filter(None, lines))


def cautions(report: BacktestReport) -> list[str]:
    lines = []
    graded = sum(arm.trials for arm in report.arms.values())
    if not report.complete:
        lines.append(f"Incomplete: {graded} of {report.plan.trials} trials are graded. Run it again to go on.")
    if graded and graded == sum(arm.agent_errors + arm.timeouts for arm in report.arms.values()):
        lines.append("The agent failed or ran out of time in every trial: read its logs.")
    if report.sandbox == "none":
        lines.append("There was no sandbox, so the agent could have read the fix.")
    for name, arm in report.arms.items():
        lines += _arm_cautions(name, arm)
    for comparison in report.comparisons:
        verdicts = {effort.verdict for effort in comparison.effort.values()}
        difference = comparison.difference or 0
        if "better" in verdicts and difference < 0:
            lines.append(f"{comparison.b} saves time or tokens but resolves fewer tasks: it may just give up sooner.")
        if "worse" in verdicts and difference > 0:
            lines.append(f"{comparison.a} saves time or tokens but resolves fewer tasks: it may just give up sooner.")
    return lines


def report_text(report: BacktestReport) -> str:
    parts = ["\n".join(aligned(arm_rows(report), figures=True))]
    for comparison in report.comparisons:
        parts.append("\n  ".join([headline(comparison), *explanation(comparison)]))
    parts.append("\n".join(map(printable, cautions(report))))
    return "\n\n".join(filter(None, parts))


def report_page(report: BacktestReport) -> str:
    # Jinja is slow to load, and most runs write no page.
    from module_harness.render.html.page import render_page

    plots = []
    for comparison in report.comparisons:
        rows = [(task, (task.b - task.a) / task.pairs) for task in comparison.tasks]
        plots.append(sorted(rows, key=lambda row: row[1], reverse=True))
    return render_page(
        Path(__file__).with_name("page.html"),
        report=report,
        plots=plots,
        plan=plan_text(report.plan),
        table=arm_rows(report),
        cautions=cautions(report),
        headline=headline,
        explanation=explanation,
    )


def _points(effect: float) -> str:
    return f"{effect * 100:.0f} points"


def _resolved(arm: ArmSummary) -> str:
    return f"{arm.resolved}/{arm.trials} ({arm.resolved / (arm.trials or 1):.0%})"


def _figure(value: float | None, shape: str) -> str:
    return "unknown" if value is None else shape.format(value)


def _effort_line(arm: str, words: dict[str, str], effort: Effort) -> str:
    verdict = "inconclusive" if effort.verdict == "inconclusive" else f"{arm} {words[effort.verdict]}"
    figures = f"less on {counted(effort.less, 'task')}, more on {effort.more}; p = {effort.p:.3g}"
    if effort.ratio is not None:
        figures = f"{effort.ratio - 1:+z.0%} on the median task; {figures}"
    return f"{words['title']}: {verdict} ({figures})."


def _change_line(title: str, shape: str, change: Difference) -> str:
    shown = shape.format(change.difference)
    if shown == shape.format(0.0):
        return ""
    if change.interval is None:
        return f"{title}: {shown}."
    low, high = change.interval
    return f"{title}: {shown} ({shape.format(low)} to {shape.format(high)})."


def _arm_cautions(name: str, arm: ArmSummary) -> list[str]:
    lines = []
    if arm.leaks:
        names = ", ".join(sorted(set().union(*arm.leaks.values()))[:_MOST_NAMES])
        tasks = counted(len(arm.leaks), "task")
        lines.append(f"In {tasks} the blocks of {name} name what the fix introduces ({names}), which flatters it.")
    if arm.flags:
        trial, flags = next(iter(arm.flags.items()))
        lines.append(
            f"In {counted(len(arm.flags), 'trial')} of {name} the source reaches into the tests. "
            f"Read the patches, starting with {trial}: {flags[0]}."
        )
    return lines
