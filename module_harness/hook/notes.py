"""# Module: hook.notes

Remembers, from one hook event to the next, where an agent's session began and what it has been told.

## Spec
- `Notes(root, session)` are those of one session, which began in that project. With no session, nothing is remembered.
- `Notes.starts` has the commit and the time at which the session began, for each project that
  `Notes.note_the_start(root)` was given.
- `Notes.mark(keys, mark)` puts a mark on some keys, and `Notes.without(keys, mark)` are those that lack it.
- `Notes.see(keys, place)` says which keys are at a place now. One that was seen there before, and is gone, loses all
  its marks but `OLDER`, which is for work from before the session.

## Agentic Contracts
- `Notes` are only appended to, so hooks that run at once lose nothing. If they cannot be kept, things are told again.
- For a project that the session reaches later, `Notes.note_the_start` takes the commit that it was at when the session
  began.
- `Notes.note_the_start` removes the notes of sessions that have written none for 30 days, when it notes the first
  start.

## Evals
- notes_outlive_the_process: key marked, then asked for by new notes → known; in another session → new
- key_that_is_gone_loses_its_marks: seen at a place, and then not → unmarked; gone from another place → still marked
- old_notes_are_removed: a file from 40 days ago, and a new session → it is gone
"""

import json
import os
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any
from zlib import crc32

from module_harness.workspace.root import repository_top

OLDER = "older than the session"
_KEPT_SECONDS = 30 * 24 * 60 * 60


class Notes:
    """A file of notes, each a line with a JSON list."""

    def __init__(self, root: str, session: str) -> None:
        self.starts: dict[str, tuple[str, int]] = {}
        """A commit is empty if there was none."""
        self._marks: dict[str, set[str]] = {}
        self._path = ""
        if session:
            self._path = _path_for(root, session)
            for note in _read_notes(self._path):
                self._apply(note)

    def note_the_start(self, root: str) -> None:
        if not self._path or root in self.starts:
            return
        if not self.starts:
            with suppress(OSError):
                _remove_old_notes(os.path.dirname(self._path))
        commit, began = self._find_start(root)
        self._append([["start", root, commit, began]])

    def without(self, keys: Iterable[str], mark: str) -> set[str]:
        return {key for key in keys if mark not in self._marks.get(key, ())}

    def mark(self, keys: Iterable[str], mark: str) -> None:
        self._append([["mark", key, mark] for key in self.without(keys, mark)])

    def see(self, keys: Collection[str], place: str) -> None:
        seen_here = f"seen at {place}"
        gone = [key for key, marks in self._marks.items() if seen_here in marks and key not in keys]
        self._append([["forget", key] for key in gone])
        self.mark(keys, seen_here)

    def _find_start(self, root: str) -> tuple[str, int]:
        for known_root, start in self.starts.items():
            if repository_top(known_root) == repository_top(root):
                return start
        from module_harness.workspace.git import Git
        from module_harness.workspace.reflog import commit_at

        if not self.starts:
            return Git(root).head() or "", int(time.time())
        began = min(noted_at for _, noted_at in self.starts.values())
        return commit_at(root, began) or "", began

    def _apply(self, note: object) -> None:
        match note:
            case ["start", str(root), str(commit), int(began)]:
                # Hooks that run at once may each note one, and the first counts.
                self.starts.setdefault(root, (commit, began))
            case ["mark", str(key), str(mark)]:
                self._marks.setdefault(key, set()).add(mark)
            case ["forget", str(key)]:
                # Such work may only have been stashed.
                self._marks[key] = self._marks.get(key, set()) & {OLDER}

    def _append(self, notes: list[list[Any]]) -> None:
        for note in notes:
            self._apply(note)
        if not self._path or not notes:
            return
        with suppress(OSError):
            os.makedirs(os.path.dirname(self._path), exist_ok=True)
            with open(self._path, "ab", buffering=0) as file:
                file.write("".join(json.dumps(note) + "\n" for note in notes).encode())


def _read_notes(path: str) -> list[object]:
    notes = []
    with suppress(OSError), open(path, "rb") as file:
        for line in file:
            # A full disk may have cut a line short.
            with suppress(ValueError):
                notes.append(json.loads(line))
    return notes


def _path_for(root: str, session: str) -> str:
    top = repository_top(root)
    name = f"{_hash(top)}-{_hash(session)}.notes"
    # To find the user's cache folder would add a fifth to the time of every edit.
    git_folder = os.path.join(top, ".git")
    if os.path.isdir(git_folder):
        return os.path.join(git_folder, "module-harness", name)
    from module_harness.index.location import default_folder

    return os.path.join(default_folder(), "sessions", name)


def _remove_old_notes(folder: str) -> None:
    for entry in os.scandir(folder):
        if entry.name.endswith(".notes") and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
            os.remove(entry.path)


def _hash(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
