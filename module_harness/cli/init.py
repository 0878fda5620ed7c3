"""# Module: cli.init

## Spec
- `command` writes the settings and the integrations that are asked for, then says what to run next.

## Agentic Contracts
- The source is settled first, so a bad one stops the command before anything is written.

## Evals
- init_says_what_to_run_next: bare repository → settings, and the commands that adopt the gate
- init_tells_how_to_adopt_old_headers: blocks with no record → `confirm --new`, with their count
- job_with_a_local_source_says_so: a folder outside the repository → a warning that CI cannot reach it
"""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from module_harness.cli.console import warn
from module_harness.install.init import add_github_job, add_gitlab_job, add_pre_commit, write_settings
from module_harness.install.source import find_source
from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project
from module_harness.render.table import aligned
from module_harness.render.text import counted
from module_harness.workspace.root import find_root, repository_top


def command(
    folder: Annotated[
        str | None, typer.Argument(metavar="[DIR]", help="Make this folder a project; by default the present one.")
    ] = None,
    pre_commit: Annotated[bool, typer.Option("--pre-commit", help="Add a hook to .pre-commit-config.yaml.")] = False,
    github: Annotated[bool, typer.Option("--github", help="Write a GitHub Actions workflow.")] = False,
    gitlab: Annotated[bool, typer.Option("--gitlab", help="Write a GitLab CI job.")] = False,
    source: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where those install module-harness from; by default, where this copy did."),
    ] = None,
) -> None:
    """Write settings, and on request a pre-commit entry or a CI job. No file is overwritten.

    \b
    Examples:
      module-harness init
      module-harness init --github --pre-commit
      module-harness init apps/web --gitlab --source git+https://example.com/module-harness.git@v0.3.0
    """
    if folder and not os.path.isdir(folder):
        raise HarnessError(f"{folder}: no such folder")
    root = os.path.realpath(folder) if folder else find_root()
    choices = {add_pre_commit: pre_commit, add_github_job: github, add_gitlab_job: gitlab}
    wanted = [add for add, is_wanted in choices.items() if is_wanted]
    origin = find_source(source) if wanted else ""
    print(write_settings(root).line)
    outcomes = [add(root, origin) for add in wanted]
    for outcome in outcomes:
        print(outcome.line)
    is_local = "file://" in origin or (os.path.isabs(origin) and not Path(origin).is_relative_to(repository_top(root)))
    if is_local and any(each.action != "kept" for each in outcomes):
        warn(f"these install from {origin}, which other machines may lack; put a URL there, as --source does")
    _print_next(root, pre_commit=pre_commit)


def _print_next(root: str, *, pre_commit: bool) -> None:
    folder = shlex.quote(os.path.relpath(root))
    check = "module-harness check" if folder == "." else f"module-harness check {folder}"
    steps = {
        check: "see what disagrees today",
        f"{check} --update-baseline": "accept that, so that only new drift fails",
    }
    unrecorded = _entries_not_on_record(root)
    if unrecorded:
        entries = counted(unrecorded, "entry", "entries")
        steps[f"module-harness confirm --new {folder}"] = f"put {entries} on record, to notice when their code changes"
    steps["module-harness skill install --hook"] = "let your agent write the missing blocks"
    if pre_commit:
        steps["pre-commit install"] = "check each commit"
    print("\nNext:", *aligned([(f"  {step}", f"# {why}") for step, why in steps.items()]), sep="\n")


def _entries_not_on_record(root: str) -> int:
    try:
        totals = Project(root, jobs=0).check([root]).totals
    except HarnessError:
        # The first step that is printed will say what is wrong.
        return 0
    return totals.entries - totals.entries_tracked
