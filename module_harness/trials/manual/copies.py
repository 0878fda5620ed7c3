"""# Module: trials.manual.copies

## Spec
- `Copies(run)` hands out private copies of the project, whose `files` it lists. `Copies.borrow(keep_as)` lends a
  `Copy`, and `Copies.close()` deletes all but those that were kept under a name.
- `Copy` is a `case_folder` with its `fresh` state; `Copy.checkpoint()` remembers its present one.

## Agentic Contracts
- A returned copy is restored and lent again, so a project is copied once a job rather than once a document.

## Evals
- documents_do_not_see_each_other: first document changes files, HOME and /tmp → the second starts clean
"""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from module_harness.trials.manual.checkpoint import Checkpoint
from module_harness.trials.runner.case_folder import CaseFolder, remove_tree
from module_harness.trials.runner.project_copy import ProjectCopy, list_files
from module_harness.trials.runner.run_folder import RunFolder


@dataclass(frozen=True)
class Copy:
    case_folder: CaseFolder
    store: Path
    fresh: Checkpoint

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.case_folder, self.store, self.fresh)


class Copies:
    def __init__(self, run: RunFolder) -> None:
        self.files = list_files(run.sandbox.project)
        self._run = run
        self._project = ProjectCopy(run.sandbox, self.files)
        self._folder = run.path / "copies"
        self._idle: list[Copy] = []
        self._numbers = itertools.count()

    @contextmanager
    def borrow(self, keep_as: str | None = None) -> Iterator[Copy]:
        copy = None if keep_as else self._restored()
        copy = copy or self._new(keep_as)
        yield copy
        if not keep_as:
            self._idle.append(copy)

    def close(self) -> None:
        remove_tree(self._folder)

    def _restored(self) -> Copy | None:
        # A copy that a step made unreadable is given up.
        with suppress(IndexError, OSError):
            copy = self._idle.pop()
            copy.fresh.restore()
            return copy
        return None

    def _new(self, keep_as: str | None) -> Copy:
        folder = self._folder / str(next(self._numbers))
        case_folder = self._project.case_folder(self._run.case_path(keep_as) if keep_as else folder / "case_folder")
        return Copy(case_folder, folder / "store", Checkpoint(case_folder, folder / "store"))
