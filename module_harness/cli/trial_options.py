"""# Module: cli.trial_options

The options that `run`, `manual`, `backtest` and `qualify` have in common.

## Spec
- `Jobs`, `AsJson`, `Junit`, `MaxTime`, `KeepWorkdirs`, `NoSandbox`, `AllowNetwork`, `Mounts` and `PassEnv` annotate the
  options that several trials take.
- `spellings(name)` gives an option's name with hyphens and with underscores, and `above_zero` checks its number.
- `grants_from(...)` turns the four containment options into `Grants`, and `grant_arguments(grants)` turns them back.
- `announce(run, junit)` says where a finished run is stored, and copies its JUnit XML if that was asked for.

## Agentic Contracts
- `grants_from` makes each mount absolute, and refuses an empty one, which would show the working folder.

## Evals
- rerun_command_repeats_the_failure: failed case under grants → the printed command fails in the same way
- mistaken_options_are_one_line: empty `--mount`, a loop of links → exit 2 and the cause
- junit_is_copied_on_request: `--junit FILE` → that file names the case's evals
"""

import math
import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.run_folder import RunFolder


def spellings(name: str) -> list[str]:
    return [f"--{name}", f"--{name.replace('-', '_')}"]


def above_zero(number: float | None) -> float | None:
    if number is not None and not 0 < number < math.inf:
        raise typer.BadParameter("give a number above zero")
    return number


Jobs = Annotated[
    int, typer.Option("--jobs", "-j", min=0, metavar="N", help="How many run at once; 0 suits your cores.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Junit = Annotated[Path | None, typer.Option("--junit", metavar="FILE", help="Also write JUnit XML here.")]
MaxTime = Annotated[
    float | None,
    typer.Option(
        *spellings("max-time"),
        callback=above_zero,
        metavar="SECONDS",
        help="Use this time limit in place of the usual one.",
    ),
]
KeepWorkdirs = Annotated[
    bool, typer.Option(*spellings("keep-workdirs"), help="Keep the folders that the commands ran in.")
]
NoSandbox = Annotated[
    bool, typer.Option("--no-sandbox", help="Run uncontained, with your own access to files and the network.")
]
AllowNetwork = Annotated[bool, typer.Option("--allow-network", help="Share this machine's network.")]
Mounts = Annotated[
    list[str] | None, typer.Option("--mount", metavar="PATH", help="Let the sandbox read this path. Repeatable.")
]
PassEnv = Annotated[
    list[str] | None,
    typer.Option("--pass-env", metavar="NAME", help="Pass this variable, and redact its value. Repeatable."),
]


def grants_from(no_sandbox: bool, allow_network: bool, mounts: list[str] | None, pass_env: list[str] | None) -> Grants:
    if "" in (mounts or ()):
        # It is most likely an unset variable, and would show the working folder.
        raise HarnessError("--mount needs a path")
    paths = tuple(os.path.abspath(os.path.expanduser(path)) for path in mounts or ())
    return Grants(no_sandbox, allow_network, paths, tuple(pass_env or ()))


def grant_arguments(grants: Grants) -> list[str]:
    arguments = []
    if grants.no_sandbox:
        arguments.append("--no-sandbox")
    if grants.allow_network:
        arguments.append("--allow-network")
    arguments += [f"--mount={path}" for path in grants.mounts]
    arguments += [f"--pass-env={name}" for name in grants.pass_env]
    return arguments


def announce(run: RunFolder, junit: Path | None = None) -> None:
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(run.path / "junit.xml", junit)
    print(f"Results and logs: {os.path.relpath(run.path)}", file=sys.stderr)
