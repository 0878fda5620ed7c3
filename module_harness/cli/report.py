"""# Module: cli.report

The `report` command, which turns a project's state into files that can be published.

## Spec
- `command` writes the report page, the badges, or both. `--history` and `--junit` need the page.

## Agentic Contracts
- Findings never change the status of `command`: the gate is `check`. With no source file the status is 3.
- `command` gathers everything before it writes anything, so bad input leaves an earlier report as it was.

## Evals
- report_refuses_what_it_cannot_do: no output named, or history with no page → exit 2
- empty_report_says_so: no source files → a page that says so, and exit 3
"""

import os
from typing import Annotated

import typer

from module_harness.cli.options import CacheDir, Jobs, NoCache, Paths, open_project
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.render.badges import gauges, render_badge
from module_harness.workspace.files import write_atomically


def command(
    paths: Paths = None,
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Write the page here.")] = None,
    badges: Annotated[str | None, typer.Option(metavar="DIR", help="Write an SVG badge for each metric here.")] = None,
    history: Annotated[int, typer.Option(metavar="N", min=0, help="Show what changed in the last N commits.")] = 0,
    junit: Annotated[
        list[str] | None,
        typer.Option(metavar="JUNIT_XML", help="Show which evals passed, as `verify` does. Repeatable."),
    ] = None,
    no_cache: NoCache = False,
    cache_dir: CacheDir = None,
    jobs: Jobs = 0,
) -> None:
    """Write one offline HTML page that shows which claims can be trusted, and SVG badges.

    \b
    Examples:
      module-harness report --html report.html
      module-harness report src --html report.html --history 30 --junit results.xml
      module-harness report --badges docs/badges
    """
    if not html and not badges:
        raise HarnessError("name the page with `--html FILE`, or a folder with `--badges DIR`")
    if not html and (history or junit):
        raise HarnessError("name the page with `--html FILE`")
    chosen = paths or ["."]
    files = {}
    with open_project(paths, no_cache, cache_dir, jobs) as project:
        if html:
            from module_harness.render.html.report import render_report

            report_data = project.report_data(chosen)
            verification = project.verify(junit, chosen) if junit else None
            commits = project.history(history, chosen) if history else []
            files[html] = render_report(report_data, commits, verification)
            totals = report_data.report.totals
        else:
            totals = project.check(chosen).totals
    if badges:
        for gauge in gauges(totals):
            files[os.path.join(badges, f"{gauge.name}.svg")] = render_badge(gauge)
    for path, text in files.items():
        write_atomically(path, text.encode(errors="replace"))
        print(f"Wrote {path}")
    raise typer.Exit(ExitCode.OK if totals.files else ExitCode.NOTHING_CHECKED)
