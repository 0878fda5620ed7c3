"""# Module: cli.options

Gives the commands that read a project the same options, and the same way to open it.

## Spec
- `open_project(paths, no_cache, cache_dir, jobs)` is the project that holds the paths, with warnings and
  progress going to stderr.
- `read_json_input(source, shape, wanted)` reads a JSON file, or with `-` standard input, as that shape.
- `expand_wildcards(paths)` replaces a path that has `*` or `?` with its matches, on Windows only. One that matches
  nothing stays as it is.

## Agentic Contracts
- `open_project` prints each warning once, and refuses paths that are on two drives.

## Evals
- no_cache_writes_nothing: `--no-cache` → an empty cache folder
- wildcards_are_expanded_only_on_windows: `*`, `**`, brackets, no match → matches there, and as typed elsewhere
- paths_on_two_drives_are_refused: `C:` and `Z:` → an error that says so
"""

import functools
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, TypeVar

import typer

from module_harness.cli.console import progress, warn
from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project

_Shape = TypeVar("_Shape")


def expand_wildcards(paths: list[str] | None) -> list[str] | None:
    """Windows' shells leave this to the program. Typer would do it to every argument, patterns and JSON included."""
    if sys.platform != "win32" or not paths:
        return paths
    from glob import glob

    expanded = []
    for path in paths:
        # Brackets are common in real names, as in `[id].tsx`, and no wildcard to these shells.
        matches = glob(path.replace("[", "[[]"), recursive=True) if "*" in path or "?" in path else []
        expanded += sorted(matches) or [path]
    return expanded


File = Annotated[str, typer.Argument(metavar="FILE", help="A source file.", show_default=False)]
Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATH]...", callback=expand_wildcards, help="Files or folders; by default the working folder."
    ),
]
Extensions = Annotated[
    list[str] | None,
    typer.Option("--ext", "-e", metavar="EXT,…", help="Only these extensions, such as rs,py."),
]
Lang = Annotated[str | None, typer.Option(metavar="LANGUAGE", help="The language, if the file's name does not tell.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
CacheDir = Annotated[str | None, typer.Option(metavar="DIR", help="Keep the cache here, where CI can save it.")]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=0, metavar="N", help="Worker processes; 0 uses every core.")]


@contextmanager
def open_project(
    paths: Sequence[str] | None = None,
    no_cache: bool = False,
    cache_dir: str | None = None,
    jobs: int = 0,
) -> Iterator[Project]:
    start = _common_path(paths or ["."])
    cache: str | bool = cache_dir or True
    if no_cache:
        cache = False
    warn_once = functools.cache(warn)
    with progress("Reading") as advance:
        yield Project(start, cache=cache, jobs=jobs, on_warning=warn_once, on_progress=advance)


def _common_path(paths: Sequence[str]) -> str:
    try:
        return os.path.commonpath([os.path.abspath(path) for path in paths])
    except ValueError:
        raise HarnessError("these paths are on different drives; run the command once for each") from None


def read_json_input(source: str, shape: type[_Shape], wanted: str) -> _Shape:
    from module_harness.validation import parse_json, validate

    if source == "-":
        origin = "standard input"
        text = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    else:
        origin = source
        with open(source, "rb") as file:
            text = file.read()
    if not text.strip():
        raise HarnessError(f"{origin} is empty; give {wanted}")
    return validate(shape, parse_json(text, origin), origin)
