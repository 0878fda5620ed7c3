"""# Module: trials.qualify.staging

## Spec
- `Stage(study, run)` is the project as the subject may see it. As a context manager it removes its copies.
- `Stage.case_folder(name)` gives a filled case folder, `Stage.home` is the workflow's folder in it, and
  `Stage.changed_files(before)` lists what a subject added, changed or deleted there since that state.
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
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.changed_files import FolderState
from module_harness.trials.runner.project_copy import ProjectCopy, list_files
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.workspace.root import relative_to

PACKETS = "packets"

_LARGEST_SEARCHED = 64 << 20
_SHEET_SUFFIXES = (".csv", ".jsonl", ".xlsx", ".xls", ".ods", ".numbers")


class Stage:
    """The project as a subject may see it."""

    def __init__(self, study: Study, run: RunFolder) -> None:
        self._run = run
        self._folder = study.folder
        self._hashes = {fingerprint.encode() for fingerprint in study.hashes.values()}
        private = ("cases.jsonl", RECORDED, PACKETS, *(case.fixture for case in study.cases.values()))
        self._private = {PurePosixPath(os.path.normpath(name)) for name in private if name}
        place = relative_to(str(run.sandbox.project), str(study.folder))
        names = self._visible_files(run.sandbox.project, place)
        if run.sandbox.container:
            self._project = ProjectCopy(run.sandbox, names, place, run.path / "project")
            self.home = "."
        else:
            self._project = ProjectCopy(run.sandbox, names)
            self.home = place

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._project.close()

    def case_folder(self, name: str) -> CaseFolder:
        return self._project.case_folder(self._run.case_path(name))

    def changed_files(self, before: FolderState) -> list[str]:
        return [name for name in before.changed_files() if _differs(self._folder / name, before.folder / name)]

    def _visible_files(self, root: Path, place: str) -> list[str]:
        own = list_files(root / place)
        if not own:
            raise HarnessError(f"git ignores every file in {root / place}, so none is copied: `git add -f` them")
        names = [os.path.normpath(f"{place}/{name}") for name in own if not self._is_private(name)]
        if place != ".":
            names += [name for name in list_files(root) if not name.startswith(f"{place}/")]
        return [name for name in names if self._is_blind(root / name)]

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
