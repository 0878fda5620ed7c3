"""# Module: evals.pairing

Decides, from paths alone, which test files belong to which module.

## Spec
- `pair_tests(places)` gives each module of one language family its test files, nearest first.

## Agentic Contracts
- A test file pairs only with the nearest module of its name: the one that shares most of the start of its
  path, then most of the end. Between folders that are equally near, it pairs with neither.
- A header and the source file of its name are not rivals.
- Time is linear in the number of files, however many share a name.

## Evals
- file_pairs_with_the_nearest_module: two modules of one name → only the nearer is covered
- equally_near_modules_get_nothing: `tests/test_x` between `a/x` and `b/x` → no own test
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from module_harness.evals.file_names import Place

_Parts = tuple[str, ...]
# Folders that only say "source" or "tests", and so differ between a module and its test.
_LAYOUT = frozenset(
    ("src", "lib", "main", "sources", "source", "test", "tests", "spec", "__tests__", "unit", "include")
)


def pair_tests(places: Mapping[str, Place]) -> dict[str, list[str]]:
    tests = {path: place for path, place in places.items() if place.is_test}
    headers = {path: place for path, place in places.items() if place.declares and not place.is_test}
    sources = {path: place for path, place in places.items() if not place.declares and not place.is_test}
    return _pair(sources, tests) | _pair(headers, tests)


def _pair(modules: Mapping[str, Place], tests: Mapping[str, Place]) -> dict[str, list[str]]:
    by_name: dict[str, dict[str, list[str]]] = {}
    for path, place in modules.items():
        for name, folder in place.subjects:
            by_name.setdefault(name, {}).setdefault(folder, []).append(path)
    rivals = cache(lambda name: _RivalFolders(by_name[name]))
    found: dict[str, list[tuple[int, str]]] = {}
    for path, place in tests.items():
        for name, folder in place.subjects:
            by_folder = by_name.get(name)
            if not by_folder:
                continue
            home = next(iter(by_folder)) if len(by_folder) == 1 else rivals(name).nearest(folder)
            if home is None:
                continue
            distance = 0 if home == folder else folder.count("/") + 1
            for module in by_folder[home]:
                found.setdefault(module, []).append((distance, path))
    paired = {}
    for module, test_files in found.items():
        paired[module] = [path for _, path in sorted(test_files)]
    return paired


class _Best(NamedTuple):
    """The shortest folder with some ending. None stands for a tie."""

    length: tuple[int, int]
    folder: str | None


class _RivalFolders:
    """The folders that each have a module of one name."""

    def __init__(self, folders: Iterable[str]) -> None:
        self._by_start: dict[_Parts, list[str]] = {}
        for folder in folders:
            parts = _parts(folder)
            for length in range(len(parts) + 1):
                self._by_start.setdefault(parts[:length], []).append(folder)
        self._by_end = cache(self._best_by_end)

    def nearest(self, folder: str) -> str | None:
        parts = _parts(folder)
        start = parts
        while start not in self._by_start:
            start = start[:-1]
        best = self._by_end(start)
        end = _distinctive(parts[len(start) :])
        while end not in best:
            end = end[1:]
        return best[end].folder

    def _best_by_end(self, start: _Parts) -> dict[_Parts, _Best]:
        best: dict[_Parts, _Best] = {}
        for folder in self._by_start[start]:
            rest = _parts(folder)[len(start) :]
            parts = _distinctive(rest)
            length = (len(parts), len(rest))
            for skipped in range(len(parts) + 1):
                end = parts[skipped:]
                if end not in best or length < best[end].length:
                    best[end] = _Best(length, folder)
                elif length == best[end].length:
                    best[end] = _Best(length, None)
        return best


def _parts(folder: str) -> _Parts:
    if not folder:
        return ()
    return tuple(folder.split("/"))


def _distinctive(parts: _Parts) -> _Parts:
    return tuple(part.removeprefix("test_") for part in map(str.lower, parts) if part not in _LAYOUT)
