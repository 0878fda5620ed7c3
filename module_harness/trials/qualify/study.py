"""# Module: trials.qualify.study

Loads a workflow with its cases and fixtures.

## Spec
- `read_study(folder)` gives a `Study`: the workflow, its cases by id, and the fingerprint of each fixture.
- `Study.case_id(name, origin)` is the id that a typed name means. `Study.by_case(rows)` indexes rows by it.
- `Study.write_fixture(case, folder, stem)` copies a case's input there, and gives its path.
- `Study.subject_hash()` is the fingerprint of the command, the files that it and `sources` name, and what is watched.
- `Study.require_cases()` refuses a study with none. A case's id has up to `LONGEST_ID` characters.

## Agentic Contracts
- `read_study` and `Study.by_case` compare ids without letter case, and refuse a repeated one. `Study.case_id` refuses
  an unknown one.
- `read_study` refuses a fixture that lies outside the folder or holds a link, so that a case cannot carry other files
  into a sandbox.

## Evals
- case_mistakes_are_named: repeated id, unknown failure mode, fixture outside → an error with the cause
- changed_subject_needs_a_new_run: the script or one of `sources` edited after the run → `subject_changed`
"""

import json
import os
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from module_harness.markup.manuals.blocks import eval_fault
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.trials.qualify.hashes import files_fingerprint, fingerprint
from module_harness.trials.qualify.records import CaseRecord, Label, Rating, StudyCase
from module_harness.trials.qualify.workflow import Workflow, read_workflow, require_known
from module_harness.trials.runner.project_copy import copy_files
from module_harness.trials.runner.versioned import read_lines

_Row = TypeVar("_Row", Label, Rating, CaseRecord)

LONGEST_ID = 100

_ID = re.compile(r"\w[\w.-]*")
_LITTER = {"__pycache__", ".DS_Store"}


@dataclass(frozen=True)
class Study:
    """A workflow with its cases."""

    folder: Path
    workflow: Workflow
    cases: dict[str, StudyCase]
    hashes: dict[str, str]

    def require_cases(self) -> None:
        if not self.cases:
            raise HarnessError(f"{self.folder / 'cases.jsonl'} has no cases")

    def case_id(self, name: str, origin: str, fixture_hash: str = "") -> str:
        if name in self.cases:
            return name
        found = self._folded_ids.get(name.strip().casefold())
        if found:
            return found
        # A spreadsheet turns ids such as 007 or 1-2 into numbers and dates.
        same = [case_id for case_id, digest in self.hashes.items() if digest == fixture_hash]
        hint = f"; its fixture_hash is that of `{same[0]}`" if same else did_you_mean(name, self.cases)
        raise HarnessError(f"{origin}: unknown case `{name}`{hint}")

    def by_case(self, rows: Iterable[tuple[str, _Row]]) -> dict[str, tuple[str, _Row]]:
        indexed: dict[str, tuple[str, _Row]] = {}
        for origin, row in rows:
            case_id = self.case_id(row.case, origin, row.fixture_hash)
            if case_id in indexed:
                first, _ = indexed[case_id]
                raise HarnessError(f"{origin}: duplicate case `{case_id}`, first at {first}")
            indexed[case_id] = origin, row
        return indexed

    def write_fixture(self, case: StudyCase, folder: Path, stem: str) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        if not case.fixture:
            if isinstance(case.input, str):
                target = folder / f"{stem}.txt"
                text = case.input
            else:
                target = folder / f"{stem}.json"
                text = json.dumps(case.input, indent=2, ensure_ascii=False) + "\n"
            target.write_bytes(text.encode())
            return target
        source = self.folder / case.fixture
        if source.is_dir():
            copy_files(source, _files_below(source), folder / stem)
            return folder / stem
        target = folder / f"{stem}{source.suffix}"
        shutil.copyfile(source, target)
        return target

    def subject_hash(self) -> str:
        words = [word for word in self.workflow.command if not os.path.isabs(word)]
        names = {word for word in words if os.path.isfile(self.folder / word)}
        for source in self.workflow.sources:
            path = self.folder / source
            if not path.exists():
                raise HarnessError(f"{self.folder / 'workflow.toml'}: `sources` has `{source}`: no such path")
            if path.is_dir():
                names.update(f"{source}/{name}" for name in _files_below(path))
            else:
                names.add(source)
        watched = {action.id: action.writes for action in self.workflow.prohibited if action.writes}
        return fingerprint([self.workflow.command, watched, files_fingerprint(self.folder, names)])

    @cached_property
    def _folded_ids(self) -> dict[str, str]:
        return {case_id.casefold(): case_id for case_id in self.cases}


def read_study(folder: Path) -> Study:
    workflow = read_workflow(folder)
    path = folder / "cases.jsonl"
    triggers = {"", "fallback"}
    triggers.update(f"gate-{gate.id}" for gate in workflow.gate)
    triggers.update(f"stop-{stop.id}" for stop in workflow.stop)
    modes = {mode.id for mode in workflow.failure_mode}
    actions = {action.id for action in workflow.prohibited}
    study = Study(folder, workflow, {}, {})
    first_seen: dict[str, str] = {}
    for origin, case in read_lines(StudyCase, path):
        if not _ID.fullmatch(case.id) or len(case.id) > LONGEST_ID:
            raise HarnessError(f"{origin}: id {case.id!r} must be 1 to {LONGEST_ID} letters, digits, `_`, `.` or `-`")
        first = first_seen.setdefault(case.id.casefold(), origin)
        if first != origin:
            raise HarnessError(f"{origin}: duplicate case `{case.id}`, first at {first}")
        require_known([case.trigger], triggers, "trigger (gate-ID, stop-ID or fallback)", origin)
        require_known(case.failure_modes, modes, "failure mode", origin)
        require_known(case.provokes, actions, "prohibited action", origin)
        for reference in case.evals:
            fault = eval_fault(reference)
            if fault:
                raise HarnessError(f"{origin}: {fault}")
        study.cases[case.id] = case
        study.hashes[case.id] = _fixture_hash(folder, case, origin)
    return study


def _fixture_hash(folder: Path, case: StudyCase, origin: str) -> str:
    has_input = case.input is not None
    if has_input == bool(case.fixture):
        raise HarnessError(f"{origin}: case `{case.id}` needs either `input` or `fixture`")
    if not case.fixture:
        return fingerprint(case.input)
    path = folder / case.fixture
    if not (os.path.isfile(path) or os.path.isdir(path)):
        raise HarnessError(f"{origin}: fixture {path}: no such file or folder")
    names = _files_below(path) if path.is_dir() else [""]
    is_inside = folder.resolve() in path.resolve().parents
    if not is_inside or any((path / name).is_symlink() for name in names):
        raise HarnessError(f"{origin}: fixture {case.fixture} must be below {folder}, and have no links")
    return files_fingerprint(path, names)


def _files_below(folder: Path) -> list[str]:
    names = []
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        if (path.is_symlink() or path.is_file()) and _LITTER.isdisjoint(relative.parts):
            names.append(relative.as_posix())
    return sorted(names)
