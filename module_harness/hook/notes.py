"""# Module: hook.notes

Remembers, from one hook event to the next, where an agent's session began and what it has been told.

## Spec
- `Notes(root, session)` are those of one session in one project. With no session, nothing is remembered.
- `Notes.start` is the commit and the time at which the session began, or None if that is not known.
  `Notes.note_the_start()` takes it from git, unless it is known.
- `Notes.first_told(keys)` are those that no earlier call gave.

## Agentic Contracts
- `Notes` are only appended to, so hooks that run at once lose nothing. If they cannot be kept, things are told again.
- `Notes.note_the_start` removes the notes of sessions that have written none for 30 days, when it notes a new start.

## Evals
- notes_outlive_the_process: key told, then asked for by new notes → known; in another session → new
- old_notes_are_removed: a file from 40 days ago, and a new session → it is gone
"""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from zlib import crc32

from module_harness.workspace.root import repository_top

_START = "start "
_KEPT_SECONDS = 30 * 24 * 60 * 60


class Notes:
    """A file of lines, each of which is the start or the key of something that was told."""

    def __init__(self, root: str, session: str) -> None:
        self._root = root
        self._path = ""
        self._lines: list[str] = []
        if session:
            self._path = os.path.join(_folder_for(root), f"{_hash(root)}-{_hash(session)}.notes")
            with suppress(OSError, ValueError), open(self._path, encoding="utf-8") as file:
                self._lines = file.read().splitlines()

    @property
    def start(self) -> tuple[str, int] | None:
        """The commit is empty if there was none."""
        # Hooks that run at once may each note one, and the first counts.
        for line in self._lines:
            commit, _, noted_at = line.removeprefix(_START).partition(" ")
            if line.startswith(_START) and noted_at.isdecimal():
                return commit, int(noted_at)
        return None

    def note_the_start(self) -> None:
        if not self._path or self.start is not None:
            return
        from module_harness.workspace.git import Git

        commit = Git(self._root).head()
        self._append([f"{_START}{commit or ''} {int(time.time())}"])
        with suppress(OSError):
            _remove_old_notes(os.path.dirname(self._path))

    def first_told(self, keys: Iterable[str]) -> set[str]:
        told = set(self._lines)
        new_keys = {key for key in keys if json.dumps(key) not in told}
        self._append([json.dumps(key) for key in new_keys])
        return new_keys

    def _append(self, lines: list[str]) -> None:
        if not self._path or not lines:
            return
        self._lines += lines
        with suppress(OSError):
            os.makedirs(os.path.dirname(self._path), exist_ok=True)
            with open(self._path, "ab", buffering=0) as file:
                file.write("".join(f"{line}\n" for line in lines).encode())


def _folder_for(root: str) -> str:
    # To find the user's cache folder would add a fifth to the time of every edit.
    git_folder = os.path.join(repository_top(root), ".git")
    if os.path.isdir(git_folder):
        return os.path.join(git_folder, "module-harness")
    from module_harness.index.location import default_folder

    return os.path.join(default_folder(), "sessions")


def _remove_old_notes(folder: str) -> None:
    for entry in os.scandir(folder):
        if entry.name.endswith(".notes") and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
            os.remove(entry.path)


def _hash(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
