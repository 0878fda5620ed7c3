"""# Module: trials.manual.checkpoint

## Spec
- `Checkpoint(case_folder, store, fresh)` remembers a case folder's files as they are now. `Checkpoint.changes()` gives
  a hash for each file that has been written since, and `Checkpoint.restore()` undoes all changes.

## Agentic Contracts
- Only files that differ from the fresh copy are saved, in `store`. The rest come back from the project, so going back
  costs one `stat` a file.

## Evals
- checkpoint_undoes_every_kind_of_change: edits, new and deleted files, links, modes → the tree as it was
"""

import hashlib
import os
import stat
from pathlib import Path

from module_harness.trials.runner.case_folder import CaseFolder, remove_tree
from module_harness.trials.runner.changed_files import FolderState, stamp_of
from module_harness.trials.runner.project_copy import copy_files


class Checkpoint:
    """A state of a case's folder that can be gone back to."""

    def __init__(self, case_folder: CaseFolder, store: Path, fresh: "Checkpoint | None" = None) -> None:
        self._case_folder = case_folder
        self._store = store
        self._state: FolderState = _whole_state(case_folder.path)
        self._saved: set[str] = set()
        for name, stamp in self._state.stamps.items():
            if fresh and stamp.kind != stat.S_IFDIR and fresh._state.stamps.get(name) != stamp:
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
        present = _whole_state(folder).stamps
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


def _whole_state(folder: Path) -> FolderState:
    state = FolderState(folder)
    if not state.is_whole:
        raise PermissionError(f"a folder in {folder} cannot be read")
    return state
