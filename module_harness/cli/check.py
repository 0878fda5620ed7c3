"""# Module: cli.check

The `check` command, which is the gate for commits and CI.

## Spec
- `command` runs the gate and prints its report in the chosen format. With `--fix` it first applies the findings' fixes.

## Agentic Contracts
- The status of `command` comes from the report's verdict, so every format gives the same one. `--allow-empty` turns a
  3 into 0.

## Evals
- clean_project_passes: true harness with a test → no findings and exit 0
- allow_empty_passes_with_no_files: only excluded files named → exit 0, where it would be 3
"""

import sys
from importlib import import_module
from typing import Annotated, Literal

import typer

from module_harness.cli.console import complain, wants_colour
from module_harness.cli.options import CacheDir, Jobs, NoCache, Paths, open_project
from module_harness.cli.verdicts import EXIT_CODES
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.model.results import CheckReport
from module_harness.project.baseline import BASELINE_FILE
from module_harness.project.facade import Project

_Format = Literal["text", "json", "github", "sarif", "gitlab", "markdown"]


def command(
    paths: Paths = None,
    output: Annotated[_Format, typer.Option("--format", help="How to print the findings.")] = "text",
    since: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Report only findings that are new since the merge base with REV."),
    ] = None,
    staged: Annotated[
        bool, typer.Option("--staged", help="Check what is staged for a commit, and what that breaks elsewhere.")
    ] = False,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Accept the present findings, so that only new ones fail.")
    ] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="Rewrite quoted defaults, values and names that have changed, then check.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    min_coverage: Annotated[
        float | None, typer.Option(metavar="RATIO", help="Fail if a smaller share of evals has a test.")
    ] = None,
    max_drift: Annotated[
        float | None, typer.Option(metavar="RATIO", help="Fail if a larger share of public symbols is in no Spec.")
    ] = None,
    min_completeness: Annotated[
        float | None, typer.Option(metavar="RATIO", help="Fail if a smaller share of modules has a harness.")
    ] = None,
    min_confirmed: Annotated[
        float | None, typer.Option(metavar="RATIO", help="Fail if a smaller share of entries is confirmed.")
    ] = None,
    allow_empty: Annotated[
        bool,
        typer.Option("--allow-empty", help="Pass when there is nothing to check, as a commit hook must."),
    ] = False,
    no_cache: NoCache = False,
    cache_dir: CacheDir = None,
    jobs: Jobs = 0,
) -> None:
    """Fail when a harness and its code disagree.

    Exits 1 on an error or a missed threshold, and 3 when there was nothing to check. Ratios are from 0 to 1.
    `module-harness rule NAME` explains a finding.

    \b
    Examples:
      module-harness check
      module-harness check --update-baseline
      module-harness check --since origin/main --format github
    """
    paths = paths or ["."]
    with open_project(paths, no_cache, cache_dir, jobs) as project:
        if fix:
            _fix(project, paths, since, staged=staged, expect_other_files=allow_empty)
        report = project.check(
            paths,
            since=since,
            staged=staged,
            strict=strict,
            update_baseline=update_baseline,
            min_coverage=min_coverage,
            max_drift=max_drift,
            min_completeness=min_completeness,
            min_confirmed=min_confirmed,
            expect_other_files=allow_empty,
        )
    if update_baseline and report.verdict != "nothing-checked":
        print(f"Wrote {BASELINE_FILE}; commit it.", file=sys.stderr)
    _print(report, output, project.root)
    if allow_empty and report.verdict == "nothing-checked":
        raise typer.Exit(ExitCode.OK)
    raise typer.Exit(EXIT_CODES[report.verdict])


def _fix(project: Project, paths: list[str], since: str | None, *, staged: bool, expect_other_files: bool) -> None:
    if staged:
        raise HarnessError("`--fix` writes to the work tree, so it does not go with `--staged`")
    findings = project.check(paths, since=since, expect_other_files=expect_other_files).findings
    for rewrite in project.fix(findings):
        if rewrite.error:
            complain(rewrite.error)
        elif rewrite.changed:
            rewrite.save()
            print(f"Fixed {rewrite.path}; read its changed entries again.", file=sys.stderr)


def _print(report: CheckReport, output: _Format, root: str) -> None:
    if output == "json":
        from module_harness.render.bulk_json import print_bulk_json

        print_bulk_json(report)
    elif output == "text":
        from module_harness.render.findings import render_check

        sys.stdout.writelines(render_check(report, root, colour=wants_colour()))
    else:
        print(import_module(f"module_harness.render.{output}").render(report, root))
