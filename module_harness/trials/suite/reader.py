"""# Module: trials.suite.reader

Reads a suite file, and names any mistake in it before a case runs.

## Spec
- `read_suite(path, root)` reads and checks a suite. The paths of its stem, overlays and README then start at `root`.
- `select_cases(suite, wanted)` gives the named cases in the suite's order, or all of them.

## Agentic Contracts
- `read_suite` raises `HarnessError` for the first mistake, with the key and the case. It does not look whether an
  overlay or the README exists.
- `read_suite` refuses a stem, overlay or README outside the project, or a suite could copy any file into its sandbox.

## Evals
- unknown_case_suggests_a_near_one: misspelt `--case` → exit 2 and the real name
- stem_outside_the_project_is_refused: `..` or a link out → an error that says so
"""

import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from module_harness.markup.manuals.blocks import eval_fault
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.trials.expect.files import leaves_folder
from module_harness.trials.expect.model import Expect
from module_harness.trials.runner.placeholders import placeholder_names
from module_harness.trials.runner.versioned import load_value
from module_harness.trials.suite.model import Suite, SuiteCase
from module_harness.validation import read_toml, validate

_ID = re.compile(r"\w[\w.:/@+-]*")
_NAME = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)


def read_suite(path: Path, root: Path) -> Suite:
    data = read_toml(path)
    tables = data.pop("case", None)
    suite = load_value(Suite, data, str(path))
    _refuse(str(path), _suite_faults(suite))
    if not isinstance(tables, list) or not tables:
        raise HarnessError(f"{path}: no cases: add a [[case]] table with an `id`")
    cases: dict[str, SuiteCase] = {}
    for number, table in enumerate(tables, 1):
        label = table.get("id", number) if isinstance(table, dict) else number
        origin = f"{path}: case {label}"
        case = validate(SuiteCase, table, origin)
        _refuse(origin, _case_faults(case, suite))
        if case.id in cases:
            raise HarnessError(f"{origin}: `id`: another case has the same one")
        if case.overlay:
            case = replace(case, overlay=_from_root(root, path, case.overlay, f"{origin}: `overlay`"))
        cases[case.id] = case
    stem = _from_root(root, path, suite.stem, f"{path}: `stem`")
    if not (root / stem).is_dir():
        raise HarnessError(f"{path}: `stem`: {suite.stem} is not a folder")
    if suite.readme:
        suite = replace(suite, readme=_from_root(root, path, suite.readme, f"{path}: `readme`"))
    return replace(suite, stem=stem, case=tuple(cases.values()))


def select_cases(suite: Suite, wanted: Sequence[str]) -> list[SuiteCase]:
    if not wanted:
        return list(suite.case)
    known = [case.id for case in suite.case]
    names = ",".join(wanted).split(",")
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known) or f"; the first are {', '.join(known[:8])}"
            raise HarnessError(f"no case named `{name}`{hint}")
    return [case for case in suite.case if case.id in names]


def _from_root(root: Path, suite_file: Path, name: str, origin: str) -> str:
    if "\0" in name:
        raise HarnessError(f"{origin}: has a NUL character")
    place = Path(os.path.realpath(suite_file.parent / name))
    if not place.is_relative_to(root):
        raise HarnessError(f"{origin}: {name} is outside the project, {root}")
    return str(place.relative_to(root))


def _refuse(origin: str, faults: Iterator[tuple[str, str]]) -> None:
    for key, fault in faults:
        raise HarnessError(f"{origin}: `{key}`: {fault}")


def _suite_faults(suite: Suite) -> Iterator[tuple[str, str]]:
    yield from _shared_faults(suite, suite)
    yield from _command_faults("prepare", suite.prepare, suite)
    if len(set(suite.ports)) < len(suite.ports) or not all(map(_NAME.fullmatch, suite.ports)):
        yield "ports", "give each port its own name, of letters, digits and underscores"
    if suite.result_file is not None:
        yield from _path_faults("result_file", [suite.result_file])
    for key, patterns in (("logs", suite.logs), ("generated", tuple(suite.generated))):
        yield from _path_faults(key, patterns)
        parts = "/".join(patterns).split("/")
        if any("**" in part and part != "**" for part in parts):
            yield key, "`**` stands for whole folders, as in **/*.log"
    for names in suite.generated.values():
        for name in set(names) - set(suite.ports):
            yield "generated", f"{name} is not in `ports`"
    yield from _pattern_faults("ignore_warnings", suite.ignore_warnings)


def _case_faults(case: SuiteCase, suite: Suite) -> Iterator[tuple[str, str]]:
    if not _ID.fullmatch(case.id):
        yield "id", "use letters, digits and _ . : / @ + -"
    yield from _shared_faults(case, suite)
    for fault in filter(None, map(eval_fault, case.evals)):
        yield "evals", fault
    if case.step and (case.command or case.expect):
        yield "step", "a case with steps has no `command` or `expect` of its own"
    if not (case.step or case.command or suite.command):
        yield "command", "there is none here or at the top, and no [[case.step]]"
    if case.expect:
        yield from _expectation_faults("expect", case.expect, [])
    earlier_names: list[str | None] = []
    for index, step in enumerate(case.step):
        key = f"step[{index}]"
        yield from _command_faults(f"{key}.run", step.run, suite)
        yield from _path_faults(f"{key}.files", list(step.files))
        for name, content in step.files.items():
            if "\0" in content:
                yield f"{key}.files", f"{name} has a NUL character: keep such a file in the stem"
        if step.serve is not None and step.serve not in suite.ports:
            yield f"{key}.serve", f"give the name of a port: `{step.serve}` is not in `ports`"
        if step.serve and (step.expect or step.name):
            yield f"{key}.serve", "a server has no `expect` or `name`: let a later step check it"
        if step.expect:
            yield from _expectation_faults(f"{key}.expect", step.expect, earlier_names)
        earlier_names.append(step.name)


def _expectation_faults(key: str, expect: Expect, earlier_names: list[str | None]) -> Iterator[tuple[str, str]]:
    yield from _path_faults(f"{key}.files", list(expect.files))
    yield from _pattern_faults(f"{key}.matches", expect.matches)
    for name in (expect.same_as, expect.differs_from):
        if name is not None and name not in earlier_names:
            yield key, f"no earlier step has the name {name}"


def _shared_faults(table: Suite | SuiteCase, suite: Suite) -> Iterator[tuple[str, str]]:
    yield from _command_faults("command", table.command, suite)
    if table.max_time is not None and not 0 < table.max_time < math.inf:
        yield "max_time", "give a number of seconds above zero"
    for name, value in table.env.items():
        if not _NAME.fullmatch(name):
            yield "env", f"{name!r} cannot be a variable's name"
        yield from _command_faults(f"env.{name}", [value], suite)


def _command_faults(key: str, command: str | Sequence[str] | None, suite: Suite) -> Iterator[tuple[str, str]]:
    if command is not None and not command:
        yield key, "is empty"
    text = command if isinstance(command, str) else " ".join(command or ())
    if "\0" in text:
        yield key, "has a NUL character"
    for name in placeholder_names(text):
        if name.startswith("port.") and name.removeprefix("port.") not in suite.ports:
            yield key, f"{{{name}}} is not in `ports`"


def _path_faults(key: str, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for name in filter(leaves_folder, names):
        yield key, f"{name!r} is not inside the case's folder"


def _pattern_faults(key: str, pattern: str | None) -> Iterator[tuple[str, str]]:
    try:
        re.compile(pattern or "")
    except (re.error, OverflowError) as error:
        yield key, f"not a regular expression: {error}"
