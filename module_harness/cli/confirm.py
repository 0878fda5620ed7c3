"""# Module: cli.confirm

The `confirm` command, by which a reader vouches for entries.

## Spec
- `command` vouches for the named entries, or with `--new` puts unreviewed ones on record.

## Agentic Contracts
- `command` takes one form in a run: entries, `--input` or `--new`. It refuses a mix before it opens the project.

## Evals
- bad_request_is_one_line_and_writes_nothing: forms mixed, or none → exit 2
  (test: test_bad_request_is_one_line_and_writes_nothing)
"""

from typing import Annotated

import typer

from module_harness.cli.options import AsJson, CacheDir, Jobs, NoCache, expand_wildcards, open_project, read_json_input
from module_harness.model.errors import HarnessError
from module_harness.model.review import Confirmation
from module_harness.project.confirm import read_confirmation
from module_harness.render.bulk_json import print_bulk_json
from module_harness.render.review import render_confirmed


def command(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE:LINE]...",
            callback=expand_wildcards,
            help="Entries, by any of their lines. With --new, files or folders.",
        ),
    ] = None,
    evidence: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLACE", help="What makes the entry true: path::Type.name, path:12, path:12-18 or path. Repeatable."
        ),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--input", metavar="JSON_FILE", help='Read a list of {"file", "entry", "evidence"}; - is stdin.'),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Put unreviewed entries on record, with inferred evidence.")
    ] = False,
    as_json: AsJson = False,
    no_cache: NoCache = False,
    cache_dir: CacheDir = None,
    jobs: Jobs = 0,
) -> None:
    """Record that entries hold for the code as it is now. From then on, a change to that code fails `check`.

    An entry is one bullet of a harness, and its evidence is the code that makes it true. Confirm only what you have
    read against that code. --new never clears a suspect entry, which must be named. A Markdown page is tracked once you
    name it here. The record is in .module-harness/record; commit it.

    \b
    Examples:
      module-harness confirm --new .
      module-harness confirm --new AGENTS.md
      module-harness confirm src/cart.py:5
      module-harness confirm src/cart.py:5 --evidence src/cart.py::total --evidence src/limits.py:3
    """
    arguments = arguments or []
    if arguments == ["-"] and source is None:
        arguments = []
        source = "-"
    _check_form(arguments, has_evidence=bool(evidence), has_input=source is not None, new=new)
    if new:
        with open_project(arguments, no_cache, cache_dir, jobs) as project:
            confirmed = project.confirm(new=arguments or ["."])
    else:
        entries = _named_entries(source, arguments, evidence or [])
        with open_project([entry.file for entry in entries], no_cache, cache_dir, jobs) as project:
            confirmed = project.confirm(entries)
    if as_json:
        print_bulk_json(confirmed)
    else:
        print(render_confirmed(confirmed, project.root))


def _check_form(arguments: list[str], *, has_evidence: bool, has_input: bool, new: bool) -> None:
    if has_input and (arguments or has_evidence or new):
        raise HarnessError("`--input` names the entries and their evidence, so it goes with nothing else")
    if new and has_evidence:
        raise HarnessError("`--new` infers the evidence; to cite it, name the entry as FILE:LINE")
    if not arguments and not has_input and not new:
        raise HarnessError("name an entry as FILE:LINE, give `--input`, or adopt the unreviewed ones with `--new .`")


def _named_entries(source: str | None, lines: list[str], evidence: list[str]) -> list[Confirmation]:
    if source:
        return read_json_input(source, list[Confirmation], 'a list of {"file": …, "entry": …, "evidence": […]}')
    return [read_confirmation(line, evidence) for line in lines]
