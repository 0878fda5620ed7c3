"""# Module: cli.run

## Spec
- `command` runs a suite, prints a row for each case, and exits 1 unless every case passed.

## Agentic Contracts
- Stdout holds the rows, or the JSON, and nothing else.

## Evals
- each_case_gets_one_row: a pass and a subject's own grade → two rows with their columns, exit 1
- example_suite_passes: the documented suite, with its real server → every case passes
"""

import sys
import threading
import time
from pathlib import Path
from typing import Annotated

import typer

from module_harness.cli import trial_options as shared
from module_harness.cli.console import complain, progress
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.render.json import to_json
from module_harness.trials.runner.ports import DEFAULT_PORT_BASE
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.trials.suite.execution import SuiteOptions, SuiteRun
from module_harness.trials.suite.reader import read_suite, select_cases
from module_harness.trials.suite.report import case_json, case_notes, totals
from module_harness.trials.suite.rows import format_row
from module_harness.workspace.root import find_root, relative_to

_Cases = Annotated[list[str] | None, typer.Option("--case", metavar="ID", help="Run only this case. Repeatable.")]
_PortBase = Annotated[
    int,
    typer.Option(*shared.spellings("port-base"), min=1024, max=65535, metavar="PORT", help="Lease from here up."),
]
_PrepareOnly = Annotated[
    bool,
    typer.Option(*shared.spellings("prepare-only"), help="Prepare and keep the folders; launch nothing."),
]
_CheckStem = Annotated[
    bool, typer.Option(*shared.spellings("check-stem"), help="Run the bare stem first, and stop if it fails.")
]


def command(
    suite_file: Annotated[Path, typer.Argument(metavar="SUITE.toml", help="The suite.", show_default=False)],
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
      module-harness run suite.toml --jobs 4
      module-harness run suite.toml --case slow_link --keep-workdirs
    """
    root, clock = Path(find_root(str(suite_file))), time.monotonic()
    suite = read_suite(suite_file, root)
    cases = select_cases(suite, case or [])
    if check_stem and not suite.command:
        raise HarnessError(f"{suite_file}: --check-stem needs a `command` at the top of the suite")
    grants = shared.grants_from(no_sandbox, allow_network, mount, pass_env)
    name = relative_to(str(root), str(suite_file))
    options = SuiteOptions(name, jobs, port_base, max_time, keep_workdirs, prepare_only, check_stem)
    rerun = [
        str(suite_file),
        *([f"--max-time={max_time:g}"] if max_time else []),
        *shared.grant_arguments(grants),
    ]
    printing = threading.Lock()

    def report(result: Result) -> None:
        with printing:
            if not as_json:
                print(format_row(result), flush=True)
            for note in case_notes(result, rerun):
                print(note, file=sys.stderr)

    with RunFolder(Sandbox(root, grants), "run", vars(options)) as run, progress("Running cases") as advance:
        suite_run = SuiteRun(suite, run, options)
        readme = suite_run.check_readme()
        # On a terminal the rows are the progress.
        results = suite_run.cases(cases, report, advance if as_json or not sys.stdout.isatty() else lambda *_: None)
    summed = totals(results, time.monotonic() - clock, suite.simulated_time)
    if readme and readme.failed:
        complain(f"{suite.readme} {readme.message}")
    if as_json:
        shown = [case_json(result, rerun) for result in results]
        print(to_json({"run": run.summary(), "totals": summed, "cases": shown, "readme": readme}))
    print(summed.line(), file=sys.stderr)
    shared.announce(run, junit)
    raise typer.Exit(ExitCode.FINDINGS if run.summary()["counts"]["failed"] else ExitCode.OK)
