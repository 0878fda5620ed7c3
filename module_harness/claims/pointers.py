"""# Module: claims.pointers

Finds the files and folders that a page points to, and later tells whether they are still there.

## Spec
- `Pointers.find(written, page)` gives the `Pointer` for a path as a page has it, or None. `Pointers.matches(pointer)`
  are all the paths that fit it.
- `Pointers.renewed(pointer)` gives it with a path that exists now, or None if none fits, and
  `Pointers.still_there(pointers)` does so for many.
- `Pointers.is_dead(written, page)` is true for a path that starts in a folder of the project and leads to nothing,
  unless git would ignore it.
- `Pointers.has(path)` is true for a listed file, a folder that has one, or a hidden path that exists.

## Agentic Contracts
- `Pointers.find` tries a path from the page's folder, then from the root, and then as the end of any path. A single
  word with no extension is too common for that last step.
- `Pointers.find` finds nothing that git ignores, so a build folder gives the same verdict on every machine.
- `Pointers.renewed` makes no search while the path that was found exists.

## Evals
- paths_are_found_as_pages_write_them: from the page, from the root, by name, as a glob, hidden → that file or folder
- ignored_and_outside_paths_are_no_pointers: `dist/`, `.env`, `../x` → no entry
- loose_pointer_lasts_while_a_file_fits: glob or bare name, its file moved → confirmed; the last one deleted → suspect
- review_warns_of_paths_that_are_already_dead: `src/old.py` → a warning; `src/build/`, ignored, or `a/b` → none
- folder_with_only_ignored_files_is_gone: sources deleted, caches left → suspect
- inner_repository_leaves_the_record_readable: a glob that fits an inner `.git`, confirmed → a pass
"""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, cached_property

from module_harness.claims.cards import Pointer
from module_harness.workspace.git import Git
from module_harness.workspace.root import STATE_FOLDER
from module_harness.workspace.settings import matching
from module_harness.workspace.tree import FileTree


class Pointers:
    """The paths of one project."""

    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self.has = cache(self._has)
        self._fitting = cache(self._find_fitting)
        self._is_ignored = cache(self._ask_if_ignored)

    def find(self, written: str, page: str) -> Pointer | None:
        for path in _readings(written, page):
            pointer = self._at(path)
            if pointer is not None:
                return pointer
        if written.startswith(("./", "../")) or not re.search(r"/|[\w*]\.\w", written):
            return None
        # Pages write `/api` for a folder of their package, too.
        return self._first_fit(f"**/{written.lstrip('/')}", near=posixpath.dirname(page))

    def is_dead(self, written: str, page: str) -> bool:
        if "*" in written or " " in written or self.find(written, page) is not None:
            return False
        below_the_first = posixpath.normpath(written.lstrip("/")).partition("/")[2]
        for path in _readings(written, page):
            if below_the_first and self.has(path.removesuffix(f"/{below_the_first}")):
                return not self._is_ignored(path) and not self._is_ignored(f"{path}/")
        return False

    def renewed(self, pointer: Pointer) -> Pointer | None:
        if self.has(pointer.path):
            return pointer
        if not pointer.pattern:
            return None
        return self._first_fit(pointer.pattern, near=posixpath.dirname(pointer.path))

    def still_there(self, pointers: Iterable[Pointer]) -> list[Pointer]:
        renewed = map(self.renewed, pointers)
        return [pointer for pointer in renewed if pointer is not None]

    def matches(self, pointer: Pointer) -> list[str]:
        if not pointer.pattern:
            return [pointer.path]
        return self._fitting(pointer.pattern)

    def _at(self, path: str) -> Pointer | None:
        if "*" in path:
            folder = path.partition("*")[0].rpartition("/")[0]
            if _is_hidden(folder):
                # Hidden folders are not listed, so a glob in one stands for the folder.
                return self._at(folder)
            return self._first_fit(f"/{path}", near=folder)
        if not self.has(path) or (_is_hidden(path) and self._is_ignored(path)):
            return None
        return Pointer(path)

    def _has(self, path: str) -> bool:
        if _is_hidden(path):
            return self._tree.exists(path)
        listing = self._tree.listing
        position = bisect_left(listing, path)
        if listing[position : position + 1] == [path] and self._tree.exists(path):
            return True
        # `0` is the character after the slash.
        below = range(bisect_left(listing, f"{path}/"), bisect_left(listing, f"{path}0"))
        return any(self._tree.exists(listing[position]) for position in below)

    def _first_fit(self, pattern: str, near: str) -> Pointer | None:
        files = self._fitting(pattern)
        if not files:
            return None
        nearby = [file for file in files if file.startswith(f"{near}/")]
        path = min(nearby or files, key=lambda file: file.count("/"))
        # A pattern that names a folder also fits all that the folder holds.
        while "/" in path and matching((_escaped(pattern).rstrip("/"),), [posixpath.dirname(path)]):
            path = posixpath.dirname(path)
        return Pointer(path, pattern)

    def _find_fitting(self, pattern: str) -> list[str]:
        longest_part = max(re.split(r"/?\*+/?", pattern.strip("/")), key=len)
        if longest_part not in self._all_paths:
            return []
        # The listing marks an inner repository by its `.git`, which the record must not name.
        candidates = [path for path in self._tree.listing if longest_part in path and not path.endswith("/.git")]
        return sorted(filter(self._tree.exists, matching((_escaped(pattern),), candidates)))

    @cached_property
    def _all_paths(self) -> str:
        return "\0".join(self._tree.listing)

    def _ask_if_ignored(self, path: str) -> bool:
        return bool(Git(self._tree.workspace.root).answer("check-ignore", "--", f"./{path}"))


def _readings(written: str, page: str) -> list[str]:
    """From the page's folder and from the root, as far as these stay in the project."""
    page_folder = "" if written.startswith("/") else posixpath.dirname(page)
    paths = []
    for folder in dict.fromkeys((page_folder, "")):
        path = posixpath.normpath(posixpath.join(folder, written.lstrip("/")))
        if {".", "..", ".git", STATE_FOLDER}.isdisjoint(path.split("/")):
            paths.append(path)
    return paths


def _is_hidden(path: str) -> bool:
    return "/." in f"/{path}"


def _escaped(pattern: str) -> str:
    """Only `*` is a wildcard: brackets are part of many real names, such as `[id].tsx`."""
    return re.sub(r"([\[\]?\\])", r"\\\1", pattern)
