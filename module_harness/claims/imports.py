"""# Module: claims.imports

Finds the project's files that an import could mean, from paths alone.

## Spec
- `ModulePaths.files_for(origin, importer)` gives the files of the importer's language family that an import could name,
  the likeliest first. `ModulePaths.files_named(name, near)` gives at most one, which is named for a type.
- `ModulePaths.files_beside(path)` are those of the same folder and family, and
  `ModulePaths.files_with_stem(stem, near)` those of one name in any folder.
  `ModulePaths.modules_named(name, near)` adds those that stand for a folder of that name.
- `ModulePaths.is_an_index(path)` is true for a file that stands for its folder. `ModulePaths.files_above(path)` are
  those that stand for the folders that hold a file, the nearest first.

## Agentic Contracts
- `files_for` follows an origin that starts with dots from the importer's folder. Otherwise a file fits better the more
  of the origin's end its path ends with, then if that is all of its path, and then the nearer it is to the importer.
- To `files_for`, a folder's name stands for its index file, or else for all of its files. Unless the import is
  relative, it also stands for the index file of its `src`, as a package of a workspace does.

## Evals
- imports_lead_to_their_files: relative, absolute, package and aliased imports in six languages → the defining file
"""

import posixpath
import re
from functools import cache, cached_property
from typing import NamedTuple

from module_harness.evals.file_names import name_key
from module_harness.index.snapshot import Snapshot
from module_harness.workspace.folders import bare_name


class _Named(NamedTuple):
    """The files that one file's or one folder's name stands for."""

    place: str
    parts: list[str]
    files: list[str]


class ModulePaths:
    """The files and folders of a project, by their names."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self._named = cache(self._find_named)
        self._fitting = cache(self._find_fitting)

    def files_for(self, origin: tuple[str, ...], importer: str) -> list[str]:
        language = self._tree.language(importer)
        if language is None:
            return []
        parts = tuple(re.findall(r"[\w$@]+", name_key(" ".join(origin))))
        folder = importer[: importer.rfind("/") + 1]
        start = _start_of_a_relative_import(origin[0], folder) if origin else None
        found = []
        # The last parts may name things inside the module, or be its extension.
        for length in range(len(parts), max(len(parts) - 3, 0), -1):
            exact = []
            if start is not None:
                exact = self._files_at([*start, *parts[:length]], language.family, language.index_files)
            found += exact or self._fitting(parts[:length], folder, language.family, language.index_files)
            if start is None:
                found += self._package_indexes(parts[length - 1], importer)
        return [path for path in found if path != importer]

    def files_named(self, name: str, near: str) -> list[str]:
        key = name_key(name)
        for path in self.files_for((name,), near):
            if name_key(bare_name(path)) == key:
                return [path]
        return []

    def modules_named(self, name: str, near: str) -> list[str]:
        language = self._tree.language(near)
        if language is None:
            return []
        files = []
        for named in self._named(name_key(name), language.family, language.index_files):
            files += named.files
        return files

    def files_with_stem(self, stem: str, near: str) -> list[str]:
        language = self._tree.language(near)
        if language is None:
            return []
        return self._of_family(self._by_stem.get(name_key(stem), []), language.family)

    def files_beside(self, path: str) -> list[str]:
        return self._files_in(path.rpartition("/")[0], near=path)

    def is_an_index(self, path: str) -> bool:
        language = self._tree.language(path)
        return language is not None and bare_name(path) in language.index_files

    def files_above(self, path: str) -> list[str]:
        found = []
        below = path
        while below:
            folder, _, name = below.rpartition("/")
            for other in self._files_in(folder, near=path):
                # Rust's `net.rs` stands for the folder `net` beside it.
                if self.is_an_index(other) or bare_name(other) == name:
                    found.append(other)
            below = folder
        return [other for other in found if other != path]

    def _files_in(self, folder: str, near: str) -> list[str]:
        language = self._tree.language(near)
        if language is None:
            return []
        return self._of_family(self._tree.folders.get(folder, []), language.family)

    def _package_indexes(self, key: str, importer: str) -> list[str]:
        files = []
        for folder in self._sources_by_package.get(key, ()):
            files += self._files_in(folder, near=importer)
        return list(filter(self.is_an_index, files))

    def _files_at(self, parts: list[str], family: str, index_files: tuple[str, ...]) -> list[str]:
        files = []
        for named in self._named(parts[-1], family, index_files):
            if named.parts == parts:
                files += named.files
        return files

    def _find_fitting(
        self, parts: tuple[str, ...], folder: str, family: str, index_files: tuple[str, ...]
    ) -> list[str]:
        best: list[str] = []
        best_rank = (0, False, 0)
        for named in self._named(parts[-1], family, index_files):
            shared = _shared_end(named.parts, parts)
            # In `example.org/app/api`, all that comes before the project's own path is the project's name.
            is_whole = shared == len(named.parts) < len(parts)
            rank = (shared, is_whole, _shared_folders(named.place, folder))
            if rank > best_rank:
                best = []
                best_rank = rank
            if rank == best_rank:
                best += named.files
        return best

    def _find_named(self, key: str, family: str, index_files: tuple[str, ...]) -> list[_Named]:
        found = []
        for path in self._of_family(self._by_stem.get(key, []), family):
            *folders, _ = name_key(path).split("/")
            found.append(_Named(path, [*folders, key], [path]))
        for folder in self._folders_by_name.get(key, ()):
            files = self._of_family(self._tree.folders[folder], family)
            files = [path for path in files if bare_name(path) in index_files] or files
            if files:
                found.append(_Named(f"{folder}/", name_key(folder).split("/"), files))
        return found

    def _of_family(self, paths: list[str], family: str) -> list[str]:
        found = []
        for path in paths:
            language = self._tree.paths[path]
            if language is not None and language.family == family:
                found.append(path)
        return found

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        by_stem: dict[str, list[str]] = {}
        # One call for all paths is many times faster than one for each.
        keys = name_key("\0".join(self._tree.paths)).split("\0")
        for path, key in zip(self._tree.paths, keys, strict=False):
            by_stem.setdefault(bare_name(key), []).append(path)
        return by_stem

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for folder in self._tree.folders:
            by_name.setdefault(name_key(folder.rpartition("/")[2]), []).append(folder)
        return by_name

    @cached_property
    def _sources_by_package(self) -> dict[str, list[str]]:
        """The `src` folders, by the name of the folder that holds each."""
        by_package: dict[str, list[str]] = {}
        for folder in self._folders_by_name.get("src", ()):
            package = posixpath.basename(posixpath.dirname(folder))
            by_package.setdefault(name_key(package), []).append(folder)
        return by_package


def _start_of_a_relative_import(first_part: str, folder: str) -> list[str] | None:
    """The folder that `../` or Python's `..` leads to. None for any other import."""
    if not first_part.startswith("."):
        return None
    steps_up = first_part.count("../") if "/" in first_part else first_part.count(".") - 1
    folders = name_key(folder).split("/")[:-1]
    return folders[: max(len(folders) - steps_up, 0)]


def _shared_end(place: list[str], origin: tuple[str, ...]) -> int:
    shared = 0
    for ours, theirs in zip(reversed(place), reversed(origin), strict=False):
        if ours != theirs:
            break
        shared += 1
    return shared


def _shared_folders(path: str, other: str) -> int:
    return posixpath.commonprefix([path, other]).count("/")
