"""# Module: cli.verify

The `verify` command, which says after a test run which evals passed.

## Spec
- `command` joins JUnit reports to the project's evals, and prints what became of each.

## Agentic Contracts
- `command` finds the project from the working folder or `--path`, never from where a report lies.

## Evals
- strict_verify_needs_every_eval_to_pass: one eval not run → exit 1, unless it is aspirational
"""

from typing import Annotated

import typer

from module_harness.cli.options import AsJson, CacheDir, Jobs, NoCache, expand_wildcards, open_project
from module_harness.cli.verdicts import EXIT_CODES
from module_harness.render.bulk_json import print_bulk_json
from module_harness.render.verification import render_verification


def command(
    reports: Annotated[
        list[str],
        typer.Argument(metavar="JUNIT_XML...", callback=expand_wildcards, help="Test reports, or folders of them."),
    ],
    paths: Annotated[
        list[str] | None,
        typer.Option("--path", metavar="PATH", help="Only the evals here; by default the working folder. Repeatable."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail unless every eval passed, aspirational and typed ones aside.")
    ] = False,
    as_json: AsJson = False,
    no_cache: NoCache = False,
    cache_dir: CacheDir = None,
    jobs: Jobs = 0,
) -> None:
    """Show which evals passed, from JUnit XML.

    Exits 1 if an eval failed. Exits 3 if no eval ran, or if a failure that cannot be traced to a test could
    be an eval's.

    \b
    Examples:
      pytest --junitxml=report.xml; module-harness verify report.xml
      module-harness verify target/surefire-reports --strict
    """
    with open_project(paths, no_cache, cache_dir, jobs) as project:
        verification = project.verify(reports, paths or ["."], strict=strict)
    if as_json:
        print_bulk_json(verification)
    else:
        print(render_verification(verification, project.root))
    raise typer.Exit(EXIT_CODES[verification.verdict])
