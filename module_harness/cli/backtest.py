"""# Module: cli.backtest

The `backtest` commands, which measure whether harnesses help an agent on this repository.

## Spec
- `app` has four commands: `init` writes the experiment, `mine` makes tasks from history, `run` tries them in each arm,
  and `report` shows a run again.

## Agentic Contracts
- Every verdict exits 0, since it is an answer and not a failure. No task, or a run that is incomplete, exits 3.
- Where no progress bar can be drawn, stderr gets a line for each commit or trial as it ends.

## Evals
- history_without_a_task_exits_three: no commit changes source and tests → reasons, and exit 3
- documented_example_reaches_its_verdict: the scripted example → `better`, and a page
"""

import sys
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from module_harness.cli import trial_options as shared
from module_harness.cli.console import progress, warn
from module_harness.cli.extras import require_extra
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.render.json import to_json
from module_harness.render.printable import printable
from module_harness.render.text import counted
from module_harness.trials.backtest import mining
from module_harness.trials.backtest.agents import PRESETS
from module_harness.trials.backtest.cluster import Cluster
from module_harness.trials.backtest.config import Config, check_test_command, load_config
from module_harness.trials.backtest.expectations import NO_DIFFERENCE
from module_harness.trials.backtest.experiment import Experiment, Listener
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.page import report_page
from module_harness.trials.backtest.planning import Forecast
from module_harness.trials.backtest.records import Trial, find_run, read_record
from module_harness.trials.backtest.report import forecast_text, plan_text, report_text
from module_harness.trials.backtest.starter import write_experiment
from module_harness.trials.backtest.summary import summarize
from module_harness.trials.backtest.tasks import task_folders
from module_harness.trials.backtest.testbed import Testbed, TestCommand
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.workspace.files import write_atomically

app = typer.Typer(
    rich_markup_mode=None,
    help="""Measure whether harnesses make an agent better on this repository.

    \b
    Examples:
      module-harness backtest init --agent claude
      module-harness backtest mine --limit 30
      module-harness backtest run --dry-run
      module-harness backtest report --html backtest.html
    """,
)

_DEFAULT_FILE = Path("backtest.toml")

_File = Annotated[Path, typer.Argument(metavar="[FILE]", help="The experiment's settings.")]
_Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also write a page with a plot.")]
_Test = Annotated[
    str | None, typer.Option(metavar="COMMAND", help="A command that runs the tests and writes JUnit XML to {junit}.")
]
_Agent = Annotated[
    str, typer.Option(metavar="NAME", help=f"One of {', '.join(PRESETS)}, or a command with {{prompt_file}}.")
]
_Protect = Annotated[
    list[str] | None, typer.Option(metavar="PATTERN", help="More files that belong to the tests. Repeatable.")
]
_MaxCost = Annotated[
    float | None, typer.Option(callback=shared.above_zero, metavar="AMOUNT", help="Stop short of this cost.")
]
_Effect = Annotated[
    float | None, typer.Option(min=1, max=100, metavar="POINTS", help="Say how many trials would show this gain.")
]
_Resume = Annotated[
    bool | None,
    typer.Option("--resume/--fresh", help="Insist on the last run, or on a new one. [default: resume if unfinished]"),
]
_Insist = Annotated[bool, typer.Option("--insist", help="Start a run even if it can reach no verdict.")]


@app.command()
def init(
    file: _File = _DEFAULT_FILE,
    agent: _Agent = "claude",
    model: Annotated[str | None, typer.Option(metavar="NAME", help="The model that the agent should use.")] = None,
    test: _Test = None,
) -> None:
    """Write an experiment: no harnesses, against harnesses that the agent writes by the skill.

    Without --test, the test command is guessed from the project's files.

    \b
    Examples:
      module-harness backtest init
      module-harness backtest init --agent codex --test 'pytest --junitxml={junit}'
    """
    print("\n".join(write_experiment(file, agent, test, model)))


@app.command()
def mine(
    file: _File = _DEFAULT_FILE,
    test: _Test = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where the tasks go. [default: tasks]")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop at this many tasks.")] = None,
    rev: Annotated[str, typer.Option(metavar="RANGE", help="The commits to try, as for git log.")] = "HEAD",
    runs: Annotated[int, typer.Option(min=1, metavar="N", help="How many runs of the tests must agree.")] = 3,
    test_seconds: Annotated[int | None, typer.Option(min=1, metavar="SECONDS", help="Time for one test run.")] = None,
    protect: _Protect = None,
    jobs: shared.Jobs = 0,
    as_json: shared.AsJson = False,
    no_sandbox: shared.NoSandbox = False,
    mount: shared.Mounts = None,
) -> None:
    """Turn commits into tasks whose tests fail before and pass after.

    Without --test, the test command and the folder are the experiment's. Exits 3 when no commit makes a task.

    \b
    Examples:
      module-harness backtest mine --limit 30
      module-harness backtest mine --test 'pytest --junitxml={junit}' --out tasks --limit 20
    """
    config = _mining_settings(file, test)
    out = out or Path(config.tasks)
    tests = TestCommand(config.test, test_seconds or config.test_seconds, (*config.protect, *(protect or ())))
    grants = shared.grants_from(no_sandbox, False, mount, None)
    history = History(Path())
    testbed = Testbed(history, grants, tests, [file.resolve(), *task_folders(out.resolve())])
    options = mining.MiningOptions(out, rev, limit, runs, jobs)
    with RunFolder(Sandbox(history.root, grants), "mine", {"test": tests.text}) as logs, progress("Mining") as advance:
        candidates = mining.mine(testbed, logs, options, advance, lambda candidate: _tell(candidate.line))
    shared.announce(logs)
    kept = [candidate for candidate in candidates if candidate.task]
    if not kept and any(NO_DIFFERENCE in str(candidate.reason) for candidate in candidates):
        warn("no fix changed what the tests do: if they import an installed copy, install this project as editable")
    if as_json:
        dropped = [candidate for candidate in candidates if not candidate.task]
        print(to_json({"kept": kept, "dropped": dropped}))
    else:
        for candidate in candidates:
            print(candidate.line)
        print(printable(f"{counted(len(kept), 'task')} in {_shown(out)}, from {counted(len(candidates), 'commit')}."))
    raise typer.Exit(ExitCode.OK if kept else ExitCode.NOTHING_CHECKED)


@app.command()
def run(
    file: _File = _DEFAULT_FILE,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check everything, and start no agent.")] = False,
    effect: _Effect = None,
    max_trials: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop at this many trials.")] = None,
    max_cost: _MaxCost = None,
    insist: _Insist = False,
    resume: _Resume = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    html: _Html = None,
    jobs: shared.Jobs = 0,
    as_json: shared.AsJson = False,
    junit: shared.Junit = None,
    no_sandbox: shared.NoSandbox = False,
    allow_network: shared.AllowNetwork = False,
    mount: shared.Mounts = None,
    pass_env: shared.PassEnv = None,
) -> None:
    """Have an agent try each task in each arm, and compare the arms.

    An arm is one set-up under test, such as with harnesses or without. Exits 0 for any verdict, and 3 when the run
    is incomplete.

    \b
    Examples:
      module-harness backtest run --dry-run --effect 15
      module-harness backtest run backtest.toml --allow-network --pass-env ANTHROPIC_API_KEY --max-cost 50
    """
    config = load_config(file, max_trials=max_trials, max_cost=max_cost, effect=effect)
    grants = shared.grants_from(no_sandbox, allow_network, mount, pass_env)
    if not dry_run:
        for arm in config.arms:
            config.agent_of(arm).check_grants(grants)

    def priced(forecast: Forecast) -> None:
        print(forecast_text(experiment.plan, forecast), file=sys.stderr, flush=True)

    with ExitStack() as stack:
        cluster = None
        if scheduler:
            with require_extra("distributed"):
                cluster = stack.enter_context(closing(Cluster(scheduler)))
            jobs = jobs or cluster.slots
        listener = Listener(warn, progress, _trial_ended, priced)
        experiment = Experiment(file, config, grants, cluster, listener, resume)
        _state_the_plan(experiment, dry_run, as_json)
        if not insist:
            _refuse_a_hopeless_run(experiment, dry_run)
        experiment.check(jobs)
        if experiment.resumed:
            print(f"Going on with run {experiment.resumed.name}; --fresh starts anew.", file=sys.stderr)
        if dry_run:
            plan = asdict(experiment.plan) | {"forecast": experiment.forecast()}
            print(to_json(plan) if as_json else "The agent is there, and every task is sound.")
            return
        folder = experiment.run(jobs)
    shared.announce(folder, junit)
    _show(folder.path, as_json, html)


@app.command()
def report(
    name: Annotated[
        str | None, typer.Argument(metavar="[RUN]", help="A run's id or folder. The default is the newest.")
    ] = None,
    html: _Html = None,
    as_json: shared.AsJson = False,
) -> None:
    """Show errors, drift, time, tokens and cost for each arm, and the verdicts.

    \b
    Example:
      module-harness backtest report --html backtest.html
    """
    _show(find_run(name), as_json, html)


def _mining_settings(file: Path, test: str | None) -> Config:
    if test is not None:
        check_test_command(test)
        return Config(agent=(), test=test, arms={})
    if not file.exists():
        raise HarnessError(f"give --test, or write {file} with `module-harness backtest init`")
    return load_config(file)


def _shown(folder: Path) -> Path:
    if folder.is_relative_to(Path.cwd()):
        return folder.relative_to(Path.cwd())
    return folder


def _tell(line: str) -> None:
    if not sys.stderr.isatty():
        # One write, since several jobs may end at once.
        sys.stderr.write(f"{line}\n")
        sys.stderr.flush()


def _trial_ended(trial: Trial) -> None:
    _tell(printable(f"{trial.outcome:10} {trial.id}"))


def _state_the_plan(experiment: Experiment, dry_run: bool, as_json: bool) -> None:
    stream = sys.stdout if dry_run and not as_json else sys.stderr
    print(plan_text(experiment.plan), file=stream, flush=True)
    forecast = experiment.forecast()
    if forecast or dry_run:
        print(forecast_text(experiment.plan, forecast), file=stream, flush=True)


def _refuse_a_hopeless_run(experiment: Experiment, dry_run: bool) -> None:
    obstacle = experiment.obstacle()
    if not obstacle:
        return
    if dry_run:
        warn(f"with the network on, this run will be refused: {obstacle}")
    elif experiment.may_spend:
        raise HarnessError(f"this run can reach no verdict: {obstacle}; --insist runs it all the same")


def _show(folder: Path, as_json: bool, html: Path | None) -> None:
    summary = summarize(read_record(folder))
    print(to_json(summary) if as_json else report_text(summary))
    if html:
        write_atomically(str(html), report_page(summary, folder).encode(errors="replace"))
    raise typer.Exit(ExitCode.OK if summary.complete else ExitCode.NOTHING_CHECKED)
