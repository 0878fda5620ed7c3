"""# Module: cli.init

The `init` command, which sets a project up.

## Spec
- `command` writes the settings and the integrations that are asked for, then says what to run next.

## Agentic Contracts
- `command` settles `--source` first, so a bad one stops it before anything is written.

## Evals
- init_says_what_to_run_next: bare repository → settings, and the commands that adopt the gate
- init_tells_how_to_adopt_old_headers: harnesses with no record → `confirm --new`, with their count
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
from module_harness.workspace.root import find_root, repository_top, shown_path


def command(
    folder: Annotated[
        str | None, typer.Argument(metavar="[DIR]", help="Make this folder a project; by default the one you are in.")
    ] = None,
    pre_commit: Annotated[bool, typer.Option("--pre-commit", help="Add a hook to .pre-commit-config.yaml.")] = False,
    github: Annotated[bool, typer.Option("--github", help="Write a GitHub Actions workflow.")] = False,
    gitlab: Annotated[bool, typer.Option("--gitlab", help="Write a GitLab CI job.")] = False,
    source: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where the hook and the jobs install from; by default, where this copy did."),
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
    origin = find_source(source) if pre_commit or github or gitlab else ""
    print(write_settings(root).line)
    outcomes = []
    if pre_commit:
        outcomes.append(add_pre_commit(root, origin))
    if github:
        outcomes.append(add_github_job(root, origin))
    if gitlab:
        outcomes.append(add_gitlab_job(root, origin))
    for outcome in outcomes:
        print(outcome.line)
    has_written = any(outcome.action != "kept" for outcome in outcomes)
    if has_written and _is_only_on_this_machine(origin, root):
        warn(f"these install from {origin}, which other machines may lack; put a URL there, as --source does")
    _print_next(root, pre_commit=pre_commit)


def _is_only_on_this_machine(source: str, root: str) -> bool:
    if "file://" in source:
        return True
    return os.path.isabs(source) and not Path(source).is_relative_to(repository_top(root))


def _print_next(root: str, *, pre_commit: bool) -> None:
    folder = shlex.quote(shown_path(root))
    check = "module-harness check" if folder == "." else f"module-harness check {folder}"
    steps = {
        check: "see what disagrees today",
        f"{check} --update-baseline": "accept that, so that only new drift fails",
    }
    unrecorded = _entries_not_on_record(root)
    if unrecorded:
        entries = counted(unrecorded, "entry", "entries")
        steps[f"module-harness confirm --new {folder}"] = f"put {entries} on record, to notice when their code changes"
    steps["module-harness skill install --hook"] = "let your agent write the missing harnesses"
    if pre_commit:
        steps["pre-commit install"] = "check each commit"
    rows = [(f"  {step}", f"# {why}") for step, why in steps.items()]
    print("\nNext:", *aligned(rows), sep="\n")


def _entries_not_on_record(root: str) -> int:
    try:
        totals = Project(root, jobs=0).check([root]).totals
    except HarnessError:
        # The first step that is printed will say what is wrong.
        return 0
    return totals.entries - totals.entries_tracked
