"""# Module: cli.review

The `review` command, which gives a reader the entries to look at again.

## Spec
- `command` lists the entries that need a look, as text or JSON.

## Agentic Contracts
- `command` reports and never gates: the status is 0 whatever it lists.

## Evals
- review_lists_suspects_with_their_changes: cited constant changed → that entry, and exit 0
  (test: test_review_lists_suspects_with_their_changes)
"""

from typing import Annotated

import typer

from module_harness.cli.console import wants_colour
from module_harness.cli.options import AsJson, CacheDir, Jobs, NoCache, Paths, open_project
from module_harness.render.bulk_json import print_bulk_json
from module_harness.render.review import render_review


def command(
    paths: Paths = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="REV", help="List only what the change since the merge base with REV put in doubt."),
    ] = None,
    include_confirmed: Annotated[bool, typer.Option("--all", help="List the confirmed entries too.")] = False,
    include_uncited: Annotated[
        bool, typer.Option("--uncited", help="List confirmed entries whose evidence was only inferred too.")
    ] = False,
    as_json: AsJson = False,
    no_cache: NoCache = False,
    cache_dir: CacheDir = None,
    jobs: Jobs = 0,
) -> None:
    """List the entries that need a look, the likeliest to be false first, each with the code that changed.

    An entry is suspect when code that it rests on has changed since it was confirmed. Correct it if it is false, and
    then vouch for it with `confirm`. With --since this works before anything is on record. A Markdown page is read
    once it is tracked, or when you name it.

    \b
    Examples:
      module-harness review
      module-harness review AGENTS.md
      module-harness review src/cart.py:5
      module-harness review src --since origin/main
    """
    with open_project(paths, no_cache, cache_dir, jobs) as project:
        review = project.review(
            paths or ["."], since=since, include_confirmed=include_confirmed, include_uncited=include_uncited
        )
    if as_json:
        print_bulk_json(review)
    else:
        print(render_review(review, project.root, colour=wants_colour()))
