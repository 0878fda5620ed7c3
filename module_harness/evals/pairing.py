"""# Module: evals.pairing

Decides, from paths alone, which test files belong to which module.

## Spec
- `pair_tests(places)` gives the `Pairing` of one language family: each module's test files, nearest first, and a
  `Tie` for each module that lost one to a tie.

## Agentic Contracts
- `pair_tests` pairs a test file only with the nearest module of its name: the one that shares most of the start of its
  path, then most of the end. Between folders that are equally near, it pairs with neither.
- Where the path does not decide, `pair_tests` takes a module under `src` as nearer than another, and one under a folder
  such as `benchmarks` or `examples` as the farthest.
- Where a package is a folder, `pair_tests` pairs a test file only inside it, unless that folder is one for tests.
- `pair_tests` does not take a header and the source file of its name for rivals: both get the test file.
- `pair_tests` looks a test's folder up among its rivals, and does not compare it with each, so many modules of one name
  stay cheap.

## Evals
- file_pairs_with_the_nearest_module: two modules of one name → only the nearer is covered
- equally_near_modules_get_nothing: `tests/test_x` between `a/x` and `b/x` → no own test
- side_folder_does_not_take_the_test: `benchmarks/x` and `src/pkg/x` → `tests/test_x` is the package's
- source_set_pairs_with_its_own_tests: `jvmMain`, `commonMain` and a test in `jvmTest` → only the first is covered
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from module_harness.evals.file_names import Place

_Parts = tuple[str, ...]
# Folders that only say "source" or "tests", and so differ between a module and its test.
_LAYOUT = frozenset(
    ("src", "lib", "main", "sources", "source", "test", "tests", "spec", "__tests__", "unit", "include")
)
# The same at the end of a folder's name, as in Gradle's `jvmMain` and `jvmTest`, or .NET's `Shop.Tests`.
_LAYOUT_ENDING = re.compile(r"(?<=[a-z\d])(?:Main|\.?Tests?)$")
_SOURCE_ROOTS = frozenset(("src", "source", "sources"))
_SIDE_FOLDERS = re.compile(
    r"bench|benches|benchmarks?|examples?|samples?|demos?|docs?|scripts?|tools|contrib|vendor|third[_-]party"
)


class Tie(NamedTuple):
    """A test file that is as near to another module of the same name."""

    test_file: str
    rival: str


class Pairing(NamedTuple):
    """By the path of each module."""

    test_files: dict[str, list[str]]
    ties: dict[str, Tie]


def pair_tests(places: Mapping[str, Place]) -> Pairing:
    tests = {path: place for path, place in places.items() if place.is_test}
    headers = {path: place for path, place in places.items() if place.declares and not place.is_test}
    sources = {path: place for path, place in places.items() if not place.declares and not place.is_test}
    of_sources = _pair(sources, tests)
    of_headers = _pair(headers, tests)
    return Pairing(of_sources.test_files | of_headers.test_files, of_sources.ties | of_headers.ties)


def _pair(modules: Mapping[str, Place], tests: Mapping[str, Place]) -> Pairing:
    by_name: dict[str, dict[str, list[str]]] = {}
    for path, place in modules.items():
        for name, folder in place.subjects:
            by_name.setdefault(name, {}).setdefault(folder, []).append(path)
    rivals = cache(lambda name: _RivalFolders(by_name[name]))
    found: dict[str, list[tuple[int, str]]] = {}
    ties: dict[str, Tie] = {}
    for path, place in tests.items():
        for name, folder in place.subjects:
            by_folder = by_name.get(name)
            if not by_folder or (place.stays_in_folder and folder not in by_folder):
                continue
            homes = list(by_folder) if len(by_folder) == 1 else rivals(name).nearest(folder)
            if len(homes) > 1:
                # Many test files may tie between the same many folders. One of them is enough to tell of.
                if by_folder[homes[0]][0] not in ties or by_folder[homes[-1]][0] not in ties:
                    ties.update(_ties(path, [by_folder[home] for home in homes]))
                continue
            distance = 0 if homes[0] == folder else folder.count("/") + 1
            for module in by_folder[homes[0]]:
                found.setdefault(module, []).append((distance, path))
    paired = {}
    for module, test_files in found.items():
        paired[module] = [path for _, path in sorted(test_files)]
    return Pairing(paired, ties)


def _ties(test_file: str, modules_by_folder: list[list[str]]) -> dict[str, Tie]:
    ties = {}
    for position, modules in enumerate(modules_by_folder):
        rivals = modules_by_folder[position - 1]
        for module in modules:
            ties[module] = Tie(test_file, rivals[0])
    return ties


class _Best(NamedTuple):
    """The nearest of the folders with some ending. More than one is a tie."""

    remoteness: tuple[int, int, int]
    folders: list[str]


class _RivalFolders:
    """The folders that each have a module of one name."""

    def __init__(self, folders: Iterable[str]) -> None:
        self._by_start: dict[_Parts, list[str]] = {}
        for folder in folders:
            parts = _parts(folder)
            for length in range(len(parts) + 1):
                self._by_start.setdefault(parts[:length], []).append(folder)
        self._by_end = cache(self._best_by_end)

    def nearest(self, folder: str) -> list[str]:
        parts = _parts(folder)
        start = parts
        while start not in self._by_start:
            start = start[:-1]
        best = self._by_end(start)
        end = _distinctive(parts[len(start) :])
        while end not in best:
            end = end[1:]
        return best[end].folders

    def _best_by_end(self, start: _Parts) -> dict[_Parts, _Best]:
        best: dict[_Parts, _Best] = {}
        for folder in self._by_start[start]:
            rest = _parts(folder)[len(start) :]
            parts = _distinctive(rest)
            for skipped in range(len(parts) + 1):
                end = parts[skipped:]
                # A folder that the test's path mirrors in full is the nearest, whatever it is called.
                rank = _rank(rest) if skipped else 0
                remoteness = (rank, len(parts), len(rest))
                if end not in best or remoteness < best[end].remoteness:
                    best[end] = _Best(remoteness, [folder])
                elif remoteness == best[end].remoteness:
                    best[end].folders.append(folder)
        return best


def _rank(folder: _Parts) -> int:
    """Lower for a folder whose code is more likely to be what the tests are about."""
    top = folder[0].lower()
    if top in _SOURCE_ROOTS:
        return 1
    if _SIDE_FOLDERS.fullmatch(top):
        return 3
    return 2


def _parts(folder: str) -> _Parts:
    if not folder:
        return ()
    return tuple(folder.split("/"))


def _distinctive(parts: _Parts) -> _Parts:
    kept = []
    for part in parts:
        if part.lower() not in _LAYOUT:
            name = _LAYOUT_ENDING.sub("", part)
            kept.append(name.lower().removeprefix("test_"))
    return tuple(kept)
