"""# Module: cli.run

The `run` command, which runs suites of cases in isolation.

## Spec
- `command` runs the named suite, or else those that the settings list, and prints a row for each case. It exits 1
  if a case failed, or the check of a suite's README did.

## Agentic Contracts
- `command` prints the rows, or the JSON, on stdout. Notes and totals go to stderr.
- Each suite has a run folder of its own, since two may have cases of one id. `--junit` gets the cases of all.

## Evals
- each_case_gets_one_row: a pass and a subject's own grade → two rows with their columns, exit 1
- example_suite_passes: the documented suite, with its real server → every case passes
- listed_suites_run_without_arguments: two suites with one id → both rows, one total and one report; `--case` picks
"""

import sys
import threading
import time
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from module_harness.cli import trial_options as shared
from module_harness.cli.console import complain, progress, warn
from module_harness.junit.writing import junit_xml
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.render.json import to_json
from module_harness.trials.runner.ports import DEFAULT_PORT_BASE
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.trials.suite.execution import SuiteOptions, SuiteRun
from module_harness.trials.suite.model import Suite, SuiteCase
from module_harness.trials.suite.reader import read_suite, select_cases
from module_harness.trials.suite.report import SuiteTotals, case_json, case_notes, totals
from module_harness.trials.suite.rows import format_row
from module_harness.workspace.listed import listed_in
from module_harness.workspace.root import find_root, relative_to, shown_path
from module_harness.workspace.workspace import load_workspace

_SuiteFile = Annotated[
    Path | None, typer.Argument(metavar="[SUITE.toml]", help="The suite. The default is `suites` in the settings.")
]
_Cases = Annotated[list[str] | None, typer.Option("--case", metavar="ID", help="Run only this case. Repeatable.")]
_PortBase = Annotated[
    int,
    typer.Option(
        *shared.spellings("port-base"), min=1024, max=65535, metavar="PORT", help="Give cases ports from this one up."
    ),
]
_PrepareOnly = Annotated[
    bool,
    typer.Option(*shared.spellings("prepare-only"), help="Prepare and keep the folders; launch nothing."),
]
_CheckStem = Annotated[
    bool,
    typer.Option(
        *shared.spellings("check-stem"), help="First run the suite's shared folder unchanged; stop if it fails."
    ),
]


class _Chosen(NamedTuple):
    """A suite, with its project's root and the cases that were asked for."""

    path: Path
    root: Path
    suite: Suite
    cases: list[SuiteCase]


class _Finished(NamedTuple):
    """A suite that has run."""

    name: str
    run: RunFolder
    cases: list[dict[str, Any]]
    """As `--json` shows them."""
    readme: Result | None
    totals: SuiteTotals


def command(
    suite_file: _SuiteFile = None,
    case: _Cases = None,
    jobs: shared.Jobs = 0,
    port_base: _PortBase = DEFAULT_PORT_BASE,
    max_time: shared.MaxTime = None,
    keep_workdirs: shared.KeepWorkdirs = False,
    prepare_only: _PrepareOnly = False,
    check_stem: _CheckStem = False,
    as_json: shared.AsJson = False,
    junit: shared.Junit = None,
    no_sandbox: shared.NoSandbox = False,
    allow_network: shared.AllowNetwork = False,
    mount: shared.Mounts = None,
    pass_env: shared.PassEnv = None,
) -> None:
    """Run a suite of cases, each in its own sandbox, folder and block of ports.

    Prints one `case=ID grade=G ...` row a case. Exits 1 on any grade but `pass`.

    \b
    Examples:
      module-harness run
      module-harness run suite.toml --jobs 4
      module-harness run suite.toml --case slow_link --keep-workdirs
    """
    clock = time.monotonic()
    grants = shared.grants_from(no_sandbox, allow_network, mount, pass_env)
    chosen = _choose([suite_file] if suite_file else _listed_suites(), case or [], check_stem=check_stem)
    rerun_options = shared.grant_arguments(grants)
    if max_time:
        rerun_options.insert(0, f"--max-time={max_time:g}")
    finished = []
    for path, root, suite, cases in chosen:
        if len(chosen) > 1:
            print(f"Suite {path}", file=sys.stderr)
        name = relative_to(str(root), str(path))
        options = SuiteOptions(name, jobs, port_base, max_time, keep_workdirs, prepare_only, check_stem)
        rerun = [str(path), *rerun_options]
        with RunFolder(Sandbox(root, grants), "run", vars(options)) as run:
            suite_run = SuiteRun(suite, run, options)
            readme = suite_run.check_readme()
            results = _run_cases(suite_run, cases, rerun, as_json=as_json)
        if readme and readme.failed:
            complain(f"{suite.readme} {readme.message}")
        summed = totals(results, time.monotonic() - clock, suite.simulated_time)
        shown_cases = [case_json(result, rerun) for result in results]
        finished.append(_Finished(name, run, shown_cases, readme, summed))
    _report(finished, junit, as_json=as_json)
    has_failure = any(suite.run.summary()["counts"]["failed"] for suite in finished)
    raise typer.Exit(ExitCode.FINDINGS if has_failure else ExitCode.OK)


def _listed_suites() -> list[Path]:
    root = find_root()
    listed = listed_in(load_workspace(root), warn)
    listed.require("suites")
    return [Path(shown_path(root, path)) for path in listed.suites()]


def _choose(paths: list[Path], wanted: list[str], *, check_stem: bool) -> list[_Chosen]:
    """All suites are read before any runs, so a mistake in the last costs no time."""
    suites = []
    every_case: list[SuiteCase] = []
    for path in paths:
        root = Path(find_root(str(path)))
        suite = read_suite(path, root)
        suites.append((path, root, suite))
        every_case += suite.case
    wanted_ids = {case.id for case in select_cases(Suite(case=tuple(every_case)), wanted)}
    chosen = []
    for path, root, suite in suites:
        cases = [case for case in suite.case if case.id in wanted_ids]
        if not cases:
            continue
        if check_stem and not suite.command:
            raise HarnessError(f"{path}: --check-stem needs a `command` at the top of the suite")
        chosen.append(_Chosen(path, root, suite, cases))
    return chosen


def _run_cases(suite_run: SuiteRun, cases: list[SuiteCase], rerun: list[str], *, as_json: bool) -> list[Result]:
    printing = threading.Lock()

    def report(result: Result) -> None:
        with printing:
            if not as_json:
                print(format_row(result), flush=True)
            for note in case_notes(result, rerun):
                print(note, file=sys.stderr)

    if sys.stdout.isatty() and not as_json:
        # The rows are the progress.
        return suite_run.cases(cases, report, lambda _done, _total: None)
    with progress("Running cases") as advance:
        return suite_run.cases(cases, report, advance)


def _report(finished: list[_Finished], junit: Path | None, *, as_json: bool) -> None:
    summed = _added_up([suite.totals for suite in finished])
    if as_json:
        print(to_json(_json_report(finished, summed)))
    print(summed.line(), file=sys.stderr)
    tests = []
    for suite in finished:
        shared.announce(suite.run)
        tests += [result.as_junit("run") for result in suite.run.results.values()]
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_text(junit_xml("run", tests), encoding="utf-8")


def _added_up(all_totals: list[SuiteTotals]) -> SuiteTotals:
    simulated = [summed.simulated_time for summed in all_totals if summed.simulated_time is not None]
    return SuiteTotals(
        passed=sum(summed.passed for summed in all_totals),
        failed=sum(summed.failed for summed in all_totals),
        prepared=sum(summed.prepared for summed in all_totals),
        # Each counts from the start of the command.
        wall_seconds=all_totals[-1].wall_seconds,
        simulated_time=sum(simulated) if simulated else None,
    )


def _json_report(finished: list[_Finished], summed: SuiteTotals) -> dict[str, Any]:
    suites = [{"suite": suite.name, "run": suite.run.summary(), "readme": suite.readme} for suite in finished]
    cases = []
    for suite in finished:
        cases += [{**case, "suite": suite.name} for case in suite.cases]
    report: dict[str, Any] = {"run": None, "totals": summed, "cases": cases, "readme": None, "suites": suites}
    if len(suites) == 1:
        report["run"] = suites[0]["run"]
        report["readme"] = suites[0]["readme"]
    return report
