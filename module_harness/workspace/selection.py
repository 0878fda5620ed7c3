"""# Module: workspace.selection

Turns the paths that a user typed into the files that they mean.

## Spec
- `select(tree, typed_paths, refuse_missing, expect_other_files)` gives a `Selection`. `Selection.files` maps each
  source file under the typed paths, from the root, to its path as typed. `Selection.as_typed(path)` spells a folder so.
  On Windows, backslashes come back as slashes.
- `Selection.covers(path)` says whether a file, present or not, is under one of the typed paths, and
  `Selection.is_whole` whether the whole project is.
- `Selection.without(folders)` leaves some folders out, and `Selection.with_extensions(extensions)` keeps only some
  kinds of file.

## Agentic Contracts
- A path that is named is taken even if git ignores it or it is hidden, but never if the settings exclude it.
- A named file that is missing or in no known language draws a warning, unless the caller asks otherwise. A page draws
  none: it is covered, though not among the source files.

## Evals
- paths_come_back_as_typed: `.`, `src`, `src/a.py` → `./a.py`, `src/a.py`
- named_files_honour_excludes: excluded file named → not checked
- extension_filter_forms: `.py`, spaces and repeats → the same files
- backslashes_come_back_as_slashes: a folder typed as on Windows → `src/deep/a.py`
"""

import os
import posixpath
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from module_harness.markup.page import is_page
from module_harness.model.errors import HarnessError
from module_harness.workspace.listing import list_folder
from module_harness.workspace.root import relative_to
from module_harness.workspace.tree import FileTree


class Selection(NamedTuple):
    """The files that a command was asked about."""

    files: dict[str, str]
    typed_paths: Sequence[str]
    named: dict[str, str]
    """The typed paths, by their path from the root."""
    left_out: tuple[str, ...] = ()
    """Folders, each with a slash at its end."""

    @property
    def is_whole(self) -> bool:
        return "." in self.named

    def covers(self, path: str) -> bool:
        return not path.startswith(self.left_out) and self._named_above(path) in self.named

    def as_typed(self, path: str) -> str:
        above = self._named_above(path)
        return _as_prefix(self.named[above]) + posixpath.relpath(path, above)

    def _named_above(self, path: str) -> str:
        """The nearest typed path at or above this one, or else the root."""
        while path and path not in self.named:
            path = path.rpartition("/")[0]
        return path or "."

    def without(self, folders: Iterable[str]) -> "Selection":
        left_out = tuple(f"{folder}/" for folder in folders)
        if not left_out:
            return self
        files = {path: typed for path, typed in self.files.items() if not path.startswith(left_out)}
        return self._replace(files=files, left_out=left_out)

    def with_extensions(self, extensions: Iterable[str]) -> "Selection":
        endings = tuple(_endings(extensions))
        if not endings:
            return self
        files = {path: typed for path, typed in self.files.items() if path.lower().endswith(endings)}
        return self._replace(files=files)


def select(tree: FileTree, typed_paths: Sequence[str], *, refuse_missing: bool, expect_other_files: bool) -> Selection:
    typed_paths = [typed.replace(os.sep, "/") for typed in typed_paths]
    files: dict[str, str] = {}
    named: dict[str, str] = {}
    for typed in typed_paths:
        path = relative_to(tree.workspace.root, typed)
        named.setdefault(path, typed)
        if os.path.isdir(typed):
            files = _files_in_folder(tree, path, typed) | files
        elif not tree.exists(path):
            message = f"{typed}: {_why_missing(typed)}"
            if refuse_missing:
                raise HarnessError(message)
            tree.options.warn(message)
        elif tree.language(path):
            path = _admit(tree, path, typed)
            if path in tree.paths:
                files.setdefault(path, typed)
        elif is_page(path):
            # A link, such as `CLAUDE.md`, stands for its page.
            named.setdefault(relative_to(tree.workspace.root, os.path.realpath(typed)), typed)
        elif not expect_other_files:
            tree.options.warn(f"{typed}: not in a known language")
    if len(typed_paths) > 1:
        files = dict(sorted(files.items()))
    return Selection(files, typed_paths, named)


def _endings(extensions: Iterable[str]) -> list[str]:
    endings = []
    for group in extensions:
        for extension in group.split(","):
            endings.append("." + extension.strip().lstrip(".").lower())
    return endings


def _as_prefix(typed_folder: str) -> str:
    return os.path.join(typed_folder, "").replace(os.sep, "/")


def _files_in_folder(tree: FileTree, folder: str, typed: str) -> dict[str, str]:
    typed_prefix = _as_prefix(typed)
    if folder == ".":
        return {path: typed_prefix + path for path in tree.paths}
    prefix = f"{folder}/"
    paths = [path for path in tree.paths if path.startswith(prefix)]
    if not paths:
        listed = list_folder(tree.workspace.root, folder, tree.options.warn)
        tree.add(listed)
        paths = [path for path in listed if path in tree.paths]
    return {path: typed_prefix + path.removeprefix(prefix) for path in paths}


def _admit(tree: FileTree, path: str, typed: str) -> str:
    """A symlink to a file of the project stands for that file."""
    target = relative_to(tree.workspace.root, os.path.realpath(typed))
    if target in tree.paths:
        return target
    tree.add([path])
    return path


def _why_missing(typed: str) -> str:
    try:
        os.stat(typed)
    except PermissionError as error:
        return str(error.strerror)
    except (OSError, ValueError):
        pass
    return "no such file or folder"
