"""# Module: cli.backtest

## Spec
- `app` has three commands: `mine` makes tasks from history, `run` tries them in each arm, and `report` shows
  a run again.

## Agentic Contracts
- Every verdict exits 0, since it is an answer and not a failure. No task, or a run that is incomplete, exits 3.

## Evals
- history_without_a_task_exits_three: no commit changes source and tests → reasons, and exit 3
- documented_example_reaches_its_verdict: the scripted example → `better`, and a page
"""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from module_harness.cli.console import progress, warn
from module_harness.cli.extras import require_extra
from module_harness.cli.trial_options import (
    AllowNetwork,
    AsJson,
    Jobs,
    Junit,
    Mounts,
    NoSandbox,
    PassEnv,
    above_zero,
    announce,
    grants_from,
)
from module_harness.model.errors import ExitCode
from module_harness.render.json import to_json
from module_harness.trials.backtest import mining
from module_harness.trials.backtest.cluster import Cluster
from module_harness.trials.backtest.config import check_test_command, load_config
from module_harness.trials.backtest.experiment import Experiment, Listener
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.records import find_run, read_record
from module_harness.trials.backtest.summary import summarize
from module_harness.trials.backtest.tasks import task_folders
from module_harness.trials.backtest.testbed import Testbed, TestCommand
from module_harness.trials.backtest.text_report import findings_text, plan_text, report_text
from module_harness.workspace.files import write_atomically

app = typer.Typer(
    rich_markup_mode=None,
    help="""Measure whether blocks make an agent better on this repository.

    \b
    Examples:
      module-harness backtest mine --test 'pytest --junitxml={junit}' --limit 20
      module-harness backtest run backtest.toml --dry-run
      module-harness backtest report --html backtest.html
    """,
)

_Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also write a page with a plot.")]


@app.command()
def mine(
    test: Annotated[str, typer.Option(metavar="COMMAND", help="Runs the tests, and writes {junit}.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the tasks go.")] = Path("tasks"),
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop at this many tasks.")] = None,
    rev: Annotated[str, typer.Option(metavar="RANGE", help="The commits to try, as for git log.")] = "HEAD",
    runs: Annotated[int, typer.Option(min=1, metavar="N", help="Test runs that must agree.")] = 3,
    test_seconds: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="Time for one test run.")] = 600,
    protect: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="More files that belong to the tests. Repeatable.")
    ] = None,
    jobs: Jobs = 0,
    as_json: AsJson = False,
    no_sandbox: NoSandbox = False,
    mount: Mounts = None,
) -> None:
    """Turn commits into tasks whose tests fail before and pass after.

    Exits 3 when no commit makes a task.

    \b
    Example:
      module-harness backtest mine --test 'pytest --junitxml={junit}' --out tasks --limit 20
    """
    check_test_command(test)
    tests = TestCommand(test, test_seconds, tuple(protect or ()))
    grants = grants_from(no_sandbox, False, mount, None)
    testbed = Testbed(History(Path()), grants, tests, task_folders(out.resolve()))
    with progress("Mining") as advance:
        findings = mining.mine(testbed, out, mining.MiningOptions(rev, limit, runs, jobs), advance)
    kept, dropped = [each for each in findings if each.task], [each for each in findings if not each.task]
    print(to_json({"kept": kept, "dropped": dropped}) if as_json else findings_text(findings, out))
    raise typer.Exit(ExitCode.OK if kept else ExitCode.NOTHING_CHECKED)


@app.command()
def run(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="The experiment.")] = Path("backtest.toml"),
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check everything, and start no agent.")] = False,
    max_trials: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop at this many trials.")] = None,
    max_cost: Annotated[
        float | None, typer.Option(callback=above_zero, metavar="AMOUNT", help="Stop short of this cost.")
    ] = None,
    resume: Annotated[
        bool | None,
        typer.Option(
            "--resume/--fresh", help="Insist on the last run, or on a new one. [default: resume if unfinished]"
        ),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    html: _Html = None,
    jobs: Jobs = 0,
    as_json: AsJson = False,
    junit: Junit = None,
    no_sandbox: NoSandbox = False,
    allow_network: AllowNetwork = False,
    mount: Mounts = None,
    pass_env: PassEnv = None,
) -> None:
    """Have an agent try each task in each arm, and compare the arms.

    Exits 0 for any verdict, and 3 when the run is incomplete.

    \b
    Examples:
      module-harness backtest run backtest.toml --dry-run
      module-harness backtest run backtest.toml --allow-network --pass-env ANTHROPIC_API_KEY --max-cost 50
    """
    config = load_config(file, max_trials=max_trials, max_cost=max_cost)
    grants = grants_from(no_sandbox, allow_network, mount, pass_env)
    if not dry_run:
        config.chosen_agent.check_grants(grants)
    with ExitStack() as stack:
        with require_extra("distributed"):
            cluster = stack.enter_context(closing(Cluster(scheduler))) if scheduler else None
        jobs = jobs or (cluster.slots if cluster else 0)
        experiment = Experiment(file, config, grants, cluster, Listener(warn, progress))
        print(plan_text(experiment.plan), file=sys.stdout if dry_run and not as_json else sys.stderr, flush=True)
        experiment.check(resume, jobs)
        if experiment.resumed:
            print(f"Going on with run {experiment.resumed.name}; --fresh starts anew.", file=sys.stderr)
        if dry_run:
            print(to_json(experiment.plan) if as_json else "The agent is there, and every task is sound.")
            return
        folder = experiment.run(jobs)
    announce(folder, junit)
    _show(folder.path, as_json, html)


@app.command()
def report(
    name: Annotated[
        str | None, typer.Argument(metavar="[RUN]", help="A run's id or folder. The default is the newest.")
    ] = None,
    html: _Html = None,
    as_json: AsJson = False,
) -> None:
    """Show errors, drift, time, tokens and cost for each arm, and the verdict.

    \b
    Example:
      module-harness backtest report --html backtest.html
    """
    _show(find_run(name), as_json, html)


def _show(folder: Path, as_json: bool, html: Path | None) -> None:
    summary = summarize(read_record(folder))
    print(to_json(summary) if as_json else report_text(summary))
    if html:
        from module_harness.trials.backtest.page import report_page

        write_atomically(str(html), report_page(summary).encode(errors="replace"))
    raise typer.Exit(ExitCode.OK if summary.complete else ExitCode.NOTHING_CHECKED)
