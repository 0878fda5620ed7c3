"""# Module: trials.backtest.page

Shows a backtest as a page on which a reader can see why each task went as it did.

## Spec
- `report_page(report, folder)` is one HTML file with the verdicts, the arms and a plot of the differences by task. A
  task opens to its instruction, and to each trial's outcome, failed tests and patch from the run's folder.

## Agentic Contracts
- `report_page` plots on a fixed scale of ±100 points, so two runs can be laid side by side.
- `report_page` cuts each patch to 20,000 bytes, or to an equal share of 5 MB if that is less, and then names its file.

## Evals
- task_opens: a real run → each of them, as text
  (test: test_task_opens_to_its_instruction_patches_and_failures)
- page_plots_each_task: a win, a tie and a loss → a mark each, right of, on and left of zero
- long_patch_is_cut: a patch of 1 MB → a small page, which says where the rest is
"""

from pathlib import Path
from typing import NamedTuple

from module_harness.trials.backtest.briefing import load_briefing
from module_harness.trials.backtest.records import Trial, trial_of
from module_harness.trials.backtest.report import arm_rows, cautions, explanation, headline, plan_text
from module_harness.trials.backtest.summary import BacktestReport
from module_harness.trials.runner.run_folder import read_run
from module_harness.workspace.root import is_inside

_MOST_BYTES_A_PATCH = 20_000
_MOST_BYTES_IN_ALL = 5_000_000


class _ShownTrial(NamedTuple):
    """A trial, with why it failed and what the agent changed."""

    trial: Trial
    message: str
    patch: str
    note: str
    """Why the patch is not there, or not whole."""


def report_page(report: BacktestReport, folder: Path) -> str:
    # Jinja is slow to load, and most runs write no page.
    from module_harness.render.html.page import render_page

    trials = _trials(folder)
    uncompared = {task for task, _ in trials}
    plots = []
    for comparison in report.comparisons:
        rows = [(task, (task.b - task.a) / task.pairs) for task in comparison.tasks]
        uncompared -= {task.task for task in comparison.tasks}
        if rows:
            plots.append((comparison, sorted(rows, key=lambda row: row[1], reverse=True)))
    return render_page(
        Path(__file__).with_name("page.html"),
        report=report,
        briefing=load_briefing(folder),
        trials=trials,
        plots=plots,
        uncompared=sorted(uncompared),
        plan=plan_text(report.plan),
        table=arm_rows(report),
        cautions=cautions(report),
        headline=headline,
        explanation=explanation,
    )


def _trials(folder: Path) -> dict[tuple[str, str], list[_ShownTrial]]:
    """By task and arm."""
    _, results = read_run(folder, "backtest")
    most_bytes = min(_MOST_BYTES_A_PATCH, _MOST_BYTES_IN_ALL // max(len(results), 1))
    trials: dict[tuple[str, str], list[_ShownTrial]] = {}
    for result in results.values():
        trial = trial_of(result)
        patch, note = _patch(folder, trial, most_bytes)
        trials.setdefault((trial.task, trial.arm), []).append(_ShownTrial(trial, result.message, patch, note))
    for repeats in trials.values():
        repeats.sort(key=lambda shown: shown.trial.repeat)
    return trials


def _patch(folder: Path, trial: Trial, most_bytes: int) -> tuple[str, str]:
    name = f"patches/{trial.id}.diff"
    file = folder / name
    if not file.is_file() or not is_inside(str(folder.resolve()), str(file)):
        return "", "The run's folder has no patch for this trial."
    with file.open("rb") as opened:
        start = opened.read(most_bytes + 1)
    patch = start[:most_bytes].decode(errors="replace")
    if len(start) > most_bytes:
        return patch, f"The rest is in {name}, in the run's folder."
    return patch, "" if patch else "The agent changed nothing."
