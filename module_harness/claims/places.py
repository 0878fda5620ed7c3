"""# Module: claims.places

Turns the places that a reviewer cites into units of code.

## Spec
- `units_at_place(place, codebase)` reads `path::Type.name`, `path:12`, `path:12-18` or `path`, with the path from the
  working folder.
- `units_on_lines(file, first_line, last_line, codebase)` are the innermost units on some lines. Blank lines and
  top-level comments count only if there is nothing else. The heading of an `if` or an `impl` also stands for the
  first definition under it.

## Agentic Contracts
- `units_at_place` raises a `HarnessError` that names the place if it does not exist, leaves the project, also through a
  symlink, is excluded by the settings, or is a bare name that several types have.

## Evals
- each_form_of_place_is_read: name, line, range and file → the units there
- heading_that_is_cited_is_watched: the line of an `if` round a function, then edited → suspect
- bad_place_is_refused_and_nothing_is_written: unknown, outside, excluded, ambiguous, past the end → an error that says
  which, and no record
"""

import os
import re

from module_harness.claims.code import Codebase
from module_harness.claims.units import IMPORTS, WHOLE_FILE, CodeFile, Unit
from module_harness.markup.comments import is_comment_line
from module_harness.markup.inline import WORD
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.model.fingerprint import TOP
from module_harness.workspace.files import naming
from module_harness.workspace.root import RECORD_FOLDER, is_inside, relative_to
from module_harness.workspace.settings import matching

_LINES = re.compile(r"(.+):(\d{1,9})(?:-(\d{1,9}))?", re.DOTALL)


def units_at_place(place: str, codebase: Codebase) -> list[Unit]:
    with naming(f"evidence `{place}`"):
        if "\0" in place:
            raise HarnessError("no such file")
        if os.path.lexists(place):
            return _file_at(place, codebase).all_units()
        if "::" in place:
            path, _, name = place.partition("::")
            return _named(_file_at(path, codebase), name)
        lines = _LINES.fullmatch(place)
        if lines is None:
            raise HarnessError("no such file")
        first_line = int(lines[2])
        last_line = int(lines[3] or first_line)
        return units_on_lines(_file_at(lines[1], codebase), first_line, last_line, codebase)


def _file_at(typed: str, codebase: Codebase) -> CodeFile:
    workspace = codebase.snapshot.workspace
    if not is_inside(workspace.root, typed):
        raise HarnessError("is outside the project")
    path = relative_to(workspace.root, os.path.realpath(typed))
    if ".git" in path.split("/") or path.startswith(f"{RECORD_FOLDER}/"):
        raise HarnessError("is not a file of the project")
    if matching(workspace.settings.exclude, [path]):
        raise HarnessError("the settings exclude this file")
    file = codebase.file(path)
    if file is None:
        # This raises the error that says why.
        codebase.snapshot.tree.read(path)
        raise HarnessError("cannot be read")
    return file


def _named(file: CodeFile, name: str) -> list[Unit]:
    if WHOLE_FILE in file.units:
        raise HarnessError("the definitions of this file are not read, so cite all of it, by its path alone")
    units = file.named(name) or file.named(name.replace("::", ".").replace("#", "."))
    if not units:
        raise HarnessError(f"the file has no such definition{did_you_mean(name, file.units)}")
    if len({unit.parent for unit in units}) > 1:
        names = " or ".join(f"`{unit.ref.name}`" for unit in units[:3])
        raise HarnessError(f"several definitions have this name; say which, as in {names}")
    if name in file.imports and not file.declares(name):
        return [file.units[IMPORTS]]
    return units


def units_on_lines(file: CodeFile, first_line: int, last_line: int, codebase: Codebase) -> list[Unit]:
    lines = codebase.snapshot.tree.read(file.path).splitlines()
    if last_line < first_line:
        raise HarnessError("the range ends before it starts")
    if first_line < 1 or last_line > len(lines):
        raise HarnessError(f"the file has lines 1 to {len(lines)}")
    language = codebase.snapshot.tree.language(file.path)
    comment_styles = language.comments if language else ()
    units = {}
    for number in range(first_line, last_line + 1):
        text = lines[number - 1].decode(errors="replace").strip()
        holders = file.units_at(number)
        holder = holders[0]
        is_at_the_top = holder.ref.name == TOP
        if not text or (is_at_the_top and is_comment_line(text, comment_styles)):
            continue
        units.update({unit.ref: unit for unit in holders})
        words = set(WORD.findall(text))
        may_import = is_at_the_top or not holder.is_declared_here
        if may_import and not words.isdisjoint(file.imports):
            imports = file.units[IMPORTS]
            units[imports.ref] = imports
        if not holder.is_callable and not holder.is_data:
            units.update({unit.ref: unit for unit in _headed_by(number, words, holder, file)})
    return list(units.values()) or file.units_at(first_line)


def _headed_by(line: int, words: set[str], holder: Unit, file: CodeFile) -> list[Unit]:
    """The heading of an `if` or an `impl` is hashed with the definitions below it, and not where it stands."""
    below = [unit for unit in file.units.values() if unit.spans and unit.line > line]
    if not below:
        return []
    first = min(below, key=lambda unit: unit.line)
    unwatched = words.difference(holder.print.words, file.imports)
    if unwatched.isdisjoint(first.print.words):
        return []
    return [first]
