"""# Module: trials.manual.copies

Lends private copies of the project, and puts their files back between uses.

## Spec
- `Copies(run)` lists the project's `Copies.files`. `Copies.borrow(keep_as)` lends a `Copy`, and `Copies.close()`
  deletes all but those that were kept under a name.
- `Copy.checkpoint()` remembers a copy's files as they are now. `Checkpoint.changes()` gives a hash for each file that
  has been written since. `Checkpoint.restore()` puts files, links and folders back, and deletes new sockets and pipes.

## Agentic Contracts
- `Copies.borrow` restores a returned copy and lends it again, so a project is copied once a job rather than once a
  document.
- A `Checkpoint` saves only the files that differ from the fresh copy. The rest come back from the project, so going
  back costs one `stat` for an unchanged file.

## Evals
- documents_do_not_see_each_other: first document changes files, HOME and /tmp → the second starts clean
- checkpoint_undoes_every_kind_of_change: edits, new and deleted files, links, pipes, modes → the tree as it was
"""

import hashlib
import itertools
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from module_harness.trials.runner.case_folder import CaseFolder, remove_tree
from module_harness.trials.runner.changed_files import FolderState, stamp_of
from module_harness.trials.runner.project_copy import ProjectCopy, copy_files, list_files
from module_harness.trials.runner.run_folder import RunFolder


class Checkpoint:
    """A state of a case's folder that can be gone back to."""

    def __init__(self, case_folder: CaseFolder, store: Path, fresh: "Checkpoint | None" = None) -> None:
        self._case_folder = case_folder
        self._store = store
        self._state: FolderState = _whole_state(case_folder.path)
        self._saved: set[str] = set()
        if fresh:
            for name, stamp in self._state.stamps.items():
                if stamp.kind != stat.S_IFDIR and fresh._state.stamps.get(name) != stamp:
                    self._saved.add(name)
        copy_files(case_folder.path, self._saved, store)

    def changes(self) -> dict[str, str]:
        digests = {}
        for name in self._state.changed_files(with_folders=True):
            path = self._case_folder.path / name
            if os.path.lexists(path):
                digests[name] = hashlib.sha256(self._case_folder.read(path) or b"").hexdigest()
            else:
                digests[name] = "deleted"
        return digests

    def restore(self) -> None:
        folder = self._case_folder.path
        wanted = self._state.stamps
        state = _whole_state(folder)
        for name in state.special_files - self._state.special_files:
            (folder / name).unlink(missing_ok=True)
        present = state.stamps
        # Backwards, so that what is in a folder goes before it.
        for name, stamp in reversed(present.items()):
            if name not in wanted or wanted[name].kind != stamp.kind:
                remove_tree(folder / name)
        for name, stamp in wanted.items():
            if present.get(name) == stamp:
                continue
            if stamp.kind == stat.S_IFDIR:
                (folder / name).mkdir(exist_ok=True)
                (folder / name).chmod(stat.S_IMODE(stamp.mode))
            elif name in self._saved:
                copy_files(self._store, [name], folder)
            else:
                copy_files(self._case_folder.sandbox.project, [name.removeprefix("work/")], self._case_folder.work)
            wanted[name] = stamp_of(folder / name)


@dataclass(frozen=True)
class Copy:
    """A private copy of the project, with the folder where its checkpoints save files."""

    case_folder: CaseFolder
    store: Path
    fresh: Checkpoint

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.case_folder, self.store, self.fresh)


class Copies:
    """The copies of one run."""

    def __init__(self, run: RunFolder) -> None:
        self.files = list_files(run.sandbox.project)
        self._run = run
        self._project = ProjectCopy(run.sandbox, self.files)
        self._folder = run.path / "copies"
        self._idle: list[Copy] = []
        self._numbers = itertools.count()

    @contextmanager
    def borrow(self, keep_as: str | None = None) -> Iterator[Copy]:
        if keep_as:
            yield self._new(keep_as)
            return
        copy = self._restored() or self._new(None)
        yield copy
        self._idle.append(copy)

    def close(self) -> None:
        remove_tree(self._folder)

    def _restored(self) -> Copy | None:
        try:
            copy = self._idle.pop()
            copy.fresh.restore()
        except (IndexError, OSError):
            # None is idle, or a step made this one unreadable.
            return None
        return copy

    def _new(self, keep_as: str | None) -> Copy:
        folder = self._folder / str(next(self._numbers))
        path = self._run.case_path(keep_as) if keep_as else folder / "case_folder"
        case_folder = self._project.case_folder(path)
        store = folder / "store"
        return Copy(case_folder, store, Checkpoint(case_folder, store))


def _whole_state(folder: Path) -> FolderState:
    state = FolderState(folder)
    if not state.is_whole:
        raise PermissionError(f"a folder in {folder} cannot be read")
    return state
