"""# Module: project.headers

Finds the files of the project that one file includes.

## Spec
- `Headers(workspace, own, overlay, confined)` starts from one `File`. The overlay stands in for headers on disk.
- `Headers.nearest_first()` yields that file and then what it includes, up to 200 files. Each is read on need.
- `Headers.own_header()` is the included file of the same stem, or None.
- `Headers.rests_on` has the path and content hash of each header that was read.

## Agentic Contracts
- `Headers` seeks an include from the including file's folder and each one above it, and in their `include` and `src`.
  It takes no path above the root, and follows a symlink out of it unless `confined`.
- Once `Headers.nearest_first` has run to its end, `Headers.rests_on` also has each place that was tried in vain, with
  an empty hash.

## Evals
- confined_scan_reads_no_header_through_a_link: its class is in a folder linked from outside → a private method counts
  as public only if `confined` (test: tests/project/test_includes.py::test_confined_scan_reads_no_header_through_a_link)
"""

import os
import posixpath
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from module_harness.model.errors import HarnessError
from module_harness.model.language import Language
from module_harness.workspace.content import content_hash
from module_harness.workspace.files import Overlay, read_source
from module_harness.workspace.folders import stem
from module_harness.workspace.root import is_inside
from module_harness.workspace.workspace import Workspace

_INCLUDE_FOLDERS = ("", "include", "src")
_MOST_FILES = 200


class File(NamedTuple):
    """The file itself, or one that it includes."""

    path: str
    data: bytes
    language: Language


class Headers:
    """One file, and those that it includes."""

    def __init__(self, workspace: Workspace, own: File, overlay: Overlay, confined: bool) -> None:
        self.own = own
        self.rests_on: dict[str, bytes] = {}
        self._workspace = workspace
        self._overlay = overlay
        self._confined = confined
        self._files = [own]
        self._unread = deque(_includes_of(own))
        self._tried = {own.path}

    def nearest_first(self) -> Iterator[File]:
        yield from list(self._files)
        while self._unread and len(self._files) < _MOST_FILES:
            includer, written = self._unread.popleft()
            file = self._open(includer, written)
            if file is not None:
                self._files.append(file)
                self._unread += _includes_of(file)
                yield file
        # What was sought may yet appear in one of the places that were tried.
        for path in sorted(self._tried - {self.own.path}):
            self.rests_on.setdefault(path, b"")

    def own_header(self) -> File | None:
        own_stem = stem(self.own.path)
        if all(stem(written) != own_stem for _, written in _includes_of(self.own)):
            return None
        for file in self.nearest_first():
            if file is not self.own and stem(file.path) == own_stem:
                return file
        return None

    def _open(self, includer: str, written: str) -> File | None:
        language = self._workspace.languages.for_path(written)
        if language is None or not language.declares:
            return None
        for path in _places(includer, written):
            if self.rests_on.get(path):
                return None
            if path in self._tried:
                continue
            self._tried.add(path)
            data = self._read(path)
            if data is None:
                continue
            self.rests_on[path] = content_hash(data)
            return File(path, data, language)
        return None

    def _read(self, path: str) -> bytes | None:
        if path in self._overlay:
            return self._overlay[path]
        full_path = os.path.join(self._workspace.root, path)
        if self._confined and not is_inside(self._workspace.root, full_path):
            return None
        try:
            return read_source(full_path)
        except HarnessError:
            return None


def _includes_of(file: File) -> list[tuple[str, str]]:
    found = re.finditer(file.language.includes.encode(), file.data, re.MULTILINE)
    return [(file.path, include[1].decode(errors="replace")) for include in found]


def _places(includer: str, written: str) -> Iterator[str]:
    folder = includer
    while folder:
        folder = folder.rpartition("/")[0]
        for inner in _INCLUDE_FOLDERS:
            path = posixpath.normpath(posixpath.join(folder, inner, written))
            if not path.startswith(("../", "/")):
                yield path
