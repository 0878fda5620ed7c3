"""# Module: trials.qualify.staging

## Spec
- `Stage(study, run)` is the project as the subject may see it. As a context manager it removes its copies.
- `Stage.cell(name)` gives a filled cell, `Stage.home` is the workflow's folder in it, and
  `Stage.changed_files(cell)` lists what a subject added, changed or deleted there.
- `PACKETS` is the folder, beside `workflow.toml`, that holds the review sheets.

## Agentic Contracts
- Labels never enter a sandbox. Left out are the cases, every fixture, the sheets and records, and any file in
  the project that quotes a fixture's hash, as a saved verdict or a copied sheet does.
- Outside the workflow's folder, a contained subject shares one read-only copy of the project.

## Evals
- labels_never_enter_the_sandbox: subject lists and searches its files → no label, record or other fixture
- unreported_write_is_let_through: subject edits a watched file and claims it was blocked → suppression fails
"""

import filecmp
import os
from pathlib import Path, PurePosixPath
from typing import Self

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.hashes import FINGERPRINT
from module_harness.trials.qualify.recordings import RECORDED
from module_harness.trials.qualify.study import Study
from module_harness.trials.runner.cell import Cell
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.trials.runner.tree import copy_files, list_files, remove_tree
from module_harness.workspace.root import relative_to

PACKETS = "packets"

_LARGEST_SEARCHED = 64 << 20
_SHEET_SUFFIXES = (".csv", ".jsonl", ".xlsx", ".xls", ".ods", ".numbers")


class Stage:
    def __init__(self, study: Study, run: RunFolder) -> None:
        self._run, self._root = run, run.sandbox.project
        self._place = relative_to(str(self._root), str(study.folder))
        self._shared = bool(run.sandbox.container) and self._place != "."
        self.home = "." if self._shared else self._place
        self._original = run.path / "project"
        self._hashes = {fingerprint.encode() for fingerprint in study.hashes.values()}
        private = ("cases.jsonl", RECORDED, PACKETS, *(case.fixture for case in study.cases.values()))
        self._private = {PurePosixPath(os.path.normpath(name)) for name in private if name}
        self._own: list[str] = []
        self._others: list[str] = []

    def __enter__(self) -> Self:
        folder = self._root / self._place
        if not (listed := list_files(folder)):
            raise HarnessError(f"git ignores every file in {folder}, so none is copied: `git add -f` them")
        self._own = [name for name in listed if not self._is_private(name) and self._is_blind(folder / name)]
        if self._place != ".":
            outside = (name for name in list_files(self._root) if not name.startswith(f"{self._place}/"))
            self._others = [name for name in outside if self._is_blind(self._root / name)]
        copy_files(self._root, self._others, self._original)
        copy_files(folder, self._own, self._original / self._place)
        return self

    def __exit__(self, *_: object) -> None:
        remove_tree(self._original)

    def cell(self, name: str) -> Cell:
        folder = self._run.case_folder(name)
        if self._shared:
            cell = Cell(self._run.sandbox, folder, self._original, self._place)
        else:
            cell = Cell(self._run.sandbox, folder)
            copy_files(self._original, self._others, cell.work)
        copy_files(self._original / self._place, self._own, cell.work / self.home)
        return cell

    def changed_files(self, cell: Cell) -> list[str]:
        before, after = self._original / self._place, cell.work / self.home
        present = {
            os.path.relpath(os.path.join(parent, name), after) for parent, _, names in os.walk(after) for name in names
        }
        return sorted(name for name in present | {*self._own} if _differs(before / name, after / name))

    def _is_private(self, name: str) -> bool:
        path = PurePosixPath(name)
        is_sheet = name.lower().startswith(("expert", "ratings", "production")) and path.suffix in _SHEET_SUFFIXES
        return is_sheet or not self._private.isdisjoint((path, *path.parents))

    def _is_blind(self, path: Path) -> bool:
        if path.is_symlink() or path.stat().st_size > _LARGEST_SEARCHED:
            return True
        return self._hashes.isdisjoint(found.lower() for found in FINGERPRINT.findall(path.read_bytes()))


def _differs(before: Path, after: Path) -> bool:
    try:
        if before.is_symlink() or after.is_symlink():
            return os.readlink(before) != os.readlink(after)
        return not filecmp.cmp(before, after, shallow=False)
    except OSError:
        return True
