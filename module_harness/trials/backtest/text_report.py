"""# Module: trials.backtest.text_report

## Spec
- `plan_text(plan)` says how many trials there are and what they can show.
- `arm_rows(report)` is the table of arms, `headline(comparison)` a verdict, `explanation(comparison)` the
  sentences behind it, and `cautions(report)` what should temper it. `report_text(report)` joins them.
- `findings_text(findings, out)` says what became of each mined commit.

## Agentic Contracts
- The terminal and the page use these same words. What was not measured reads `unknown`.
- `inconclusive` is never worded as "no difference".

## Evals
- verdict_reads_in_plain_words: a clear gain and a small run → what each does and does not show
"""

from collections.abc import Sequence
from pathlib import Path

from module_harness.render.printable import printable
from module_harness.render.table import aligned
from module_harness.render.text import counted
from module_harness.trials.backtest.mining import Candidate
from module_harness.trials.backtest.records import Plan
from module_harness.trials.backtest.summary import ArmComparison, BacktestReport, Difference

_FEWEST_DECISIVE_TASKS = 6
_MOST_NAMES = 8
_CHANGES = {
    "regressions": ("Trials that broke a test", "{:+z.0%}"),
    "drift_score": ("Drift", "{:+z.3f}"),
    "seconds": ("Seconds a trial", "{:+z,.1f}"),
    "tokens": ("Tokens a trial", "{:+z,.0f}"),
    "cost": ("Cost a trial", "{:+z,.3f}"),
}


def plan_text(plan: Plan) -> str:
    factors = (counted(len(plan.tasks), "task"), counted(len(plan.arms), "arm"), counted(plan.repeats, "repeat"))
    if plan.detectable_effect is None:
        reach = "none. With so few tasks no result can reach a verdict."
    else:
        points = f"{plan.detectable_effect * 100:.0f} points"
        reach = f"{points}. A gap that large in tasks resolved is found 4 times in 5, a smaller one less often."
    return f"{plan.trials} trials: {' × '.join(factors)}.\nDetectable effect: {reach}"


def arm_rows(report: BacktestReport) -> list[list[str]]:
    arms = report.arms.values()

    def row(title: str, field: str, shape: str = "{:,}") -> list[str]:
        values = (getattr(arm, field) for arm in arms)
        return [title, *("unknown" if value is None else shape.format(value) for value in values)]

    rates = (f"{arm.resolved}/{arm.trials} ({arm.resolved / (arm.trials or 1):.0%})" for arm in arms)
    return [
        ["", *report.arms],
        ["Resolved", *rates],
        row("Broke a passing test", "regressions"),
        row("Agent errors", "agent_errors"),
        row("Timeouts", "timeouts"),
        row("Edited tests or settings", "edited_tests"),
        row("Excluded", "excluded"),
        row("Drift score", "drift_score", "{:.3f}"),
        row("Stale names a trial", "stale", "{:.2f}"),
        row("Seconds a trial", "seconds", "{:,.1f}"),
        row("Tokens a trial", "tokens", "{:,.0f}"),
        row("Cost a trial", "cost", "{:,.3f}"),
        row("Cost in all", "total_cost", "{:,.2f}"),
    ]


def headline(comparison: ArmComparison) -> str:
    a, b = comparison.a, comparison.b
    if comparison.verdict == "inconclusive":
        return f"Inconclusive: this run cannot tell whether {b} is better or worse than {a}."
    return f"{b} is {comparison.verdict} than {a}."


def explanation(comparison: ArmComparison) -> list[str]:
    if comparison.difference is None or comparison.interval is None:
        return ["No task was graded in both arms."]
    wins, losses, (low, high) = comparison.wins, comparison.losses, comparison.interval
    lines = [
        f"Tasks resolved: {comparison.difference * 100:+z.0f} points "
        f"(95% interval {low * 100:+z.0f} to {high * 100:+z.0f}; p = {comparison.p:.3g}).",
        f"It did better on {counted(wins, 'task')}, worse on {losses} and the same on "
        f"{len(comparison.tasks) - wins - losses}.",
    ]
    if wins + losses < _FEWEST_DECISIVE_TASKS:
        lines.append(f"A verdict takes at least {_FEWEST_DECISIVE_TASKS} tasks on which the arms differ.")
    if comparison.excluded_pairs:
        lines.append(f"Left out after infrastructure errors: {counted(comparison.excluded_pairs, 'pair')}.")
    return lines + [line for name, change in comparison.changes.items() if (line := _change(*_CHANGES[name], change))]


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
        if arm.leaks:
            names = ", ".join(sorted({each for found in arm.leaks.values() for each in found})[:_MOST_NAMES])
            tasks = counted(len(arm.leaks), "task")
            lines.append(f"In {tasks} the blocks of {name} name what the fix introduces ({names}), which flatters it.")
    return lines


def report_text(report: BacktestReport) -> str:
    table = aligned(arm_rows(report), figures=True)
    verdicts = ["\n  ".join([headline(each), *explanation(each)]) for each in report.comparisons]
    return "\n\n".join(filter(None, ["\n".join(table), *verdicts, "\n".join(cautions(report))]))


def findings_text(findings: Sequence[Candidate], out: Path) -> str:
    lines = [
        f"kept    {each.task}" if each.task else f"dropped {each.commit[:10]} {each.subject[:50]}: {each.reason}"
        for each in findings
    ]
    kept = sum(bool(each.task) for each in findings)
    lines.append(f"{counted(kept, 'task')} in {out}, from {counted(len(findings), 'commit')}.")
    return "\n".join(map(printable, lines))


def _change(title: str, shape: str, change: Difference) -> str:
    if shape.format(change.difference) == shape.format(0.0):
        return ""
    interval = f" ({' to '.join(map(shape.format, change.interval))})" if change.interval else ""
    return f"{title}: {shape.format(change.difference)}{interval}."
