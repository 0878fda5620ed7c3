"""# Module: junit.addresses

Knows the names that test runners give to files.

## Spec
- `segments(text)` splits a path, package or class name into a `Segments`.
- `Addresses(tree, paths)` knows what test runners call those files. `Addresses.fits(place)` gives the `Fits` of
  a place in a report, and `Addresses.fits_file(file)` those of a reported path.

## Agentic Contracts
- A place that leaves out its start fits, but less well than a whole one.
- `go test` and Cargo name a file from the nearest manifest; without one, any module or crate name fits.

## Evals
- same_name_elsewhere_is_not_credited: each runner's name for another file → not run
- absolute_paths_from_another_machine_fit: `/ci/build/src/a.test.js` → `src/a.test.js`
"""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from module_harness.model.errors import HarnessError
from module_harness.workspace.files import read_source
from module_harness.workspace.tree import FileTree

Segments = tuple[str, ...]
Fits = dict[str, int]
"""The files that a place could name, with a higher number for a better fit."""

_SEGMENT = re.compile(r"[^\s./\\:$+>›#]+")
_NAMESPACE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*(?:package|namespace)[ \t]+([\w.\\]+)", re.MULTILINE)
_PARTLY, _WHOLLY = 1, 1000


class _Address(NamedTuple):
    place: Segments
    start: Literal["fixed", "optional", "unknown"]


def segments(text: str) -> Segments:
    # Cargo writes a crate's name with either.
    return tuple(_SEGMENT.findall(text.replace("-", "_")))


class _AddressBook:
    def __init__(self, addresses: Iterable[tuple[str, _Address]]) -> None:
        self._by_end: dict[Segments, Fits] = defaultdict(dict)
        self._open_ended: dict[Segments, list[str]] = defaultdict(list)
        for path, (place, start) in addresses:
            self._by_end[place][path] = _WHOLLY
            for at in range(len(place) if start == "optional" else 0):
                self._by_end[place[at + 1 :]].setdefault(path, _PARTLY)
            if start == "unknown":
                self._open_ended[place].append(path)

    def fits(self, place: Segments) -> Fits:
        known = self._by_end.get(place, {})
        ends = (place[at:] for at in range(len(place), 0, -1) if place[at:] in self._open_ended)
        longer = {path: _PARTLY + len(end) for end in ends for path in self._open_ended[end]}
        return longer | known if longer else known


class Addresses:
    def __init__(self, tree: FileTree, paths: list[str]) -> None:
        self._tree = tree
        self._manifest = cache(_nearest_manifest)
        self._places = _AddressBook((path, each) for path in paths for each in self._addresses(path))
        self._relative = _AddressBook((path, each) for path in paths for each in self._rooted(path))
        self._absolute = _AddressBook((path, _Address(segments(path), "unknown")) for path in paths)

    def fits(self, place: Segments) -> Fits:
        return self._places.fits(place)

    def fits_file(self, file: str) -> Fits:
        # An absolute path starts with another machine's folders.
        return (self._absolute if re.match(r"[/\\]|\w+:[/\\]", file) else self._relative).fits(segments(file))

    def _addresses(self, path: str) -> Iterator[_Address]:
        language = self._tree.language(path)
        if language and language.tests.reported_as != "path":
            named = self._in_module if language.tests.reported_as == "import-path" else self._in_crate
            yield from named(*self._below(language.tests.manifest, path))
        else:
            yield from self._rooted(posixpath.splitext(path)[0])
            yield from self._rooted(path)
            yield from self._in_namespace(path)

    def _rooted(self, path: str) -> list[_Address]:
        """A runner counts from its own working folder, which may be above or below the project's root."""
        return [_Address(segments(each), "optional") for each in (path, f"{self._tree.workspace.root}/{path}")]

    def _in_namespace(self, path: str) -> Iterator[_Address]:
        with suppress(HarnessError):
            if declared := _NAMESPACE.search(self._tree.read(path)):
                yield _Address(segments(declared[1].decode()), "fixed")
            elif Path(path).stem[:1].isupper():
                # A file that is named for its class is reported by folder and class.
                yield _Address(segments(posixpath.dirname(path)), "optional")

    def _in_module(self, manifest: str, inner: str) -> Iterator[_Address]:
        module = re.search(r'^\s*module\s+"?([^\s"]+)', manifest, re.MULTILINE)
        folder = segments(posixpath.dirname(inner))
        yield _Address(segments(module[1]) + folder, "optional") if module else _Address(folder, "unknown")

    def _in_crate(self, manifest: str, inner: str) -> Iterator[_Address]:
        parts = segments(posixpath.splitext(inner)[0])
        parts = parts[:-1] if parts[-1:] in (("lib",), ("main",), ("mod",)) else parts
        # The package comes first, and its binaries' names after it.
        names = [segments(each) for each in re.findall(r"""^\s*name\s*=\s*["']([\w-]+)""", manifest, re.MULTILINE)]
        if parts[:2] == ("src", "bin"):
            targets, modules = [parts[1:3]], parts[3:]
        elif parts[:1] == ("tests",):
            targets, modules = [parts[1:2]], parts[2:]
        else:
            binaries = [] if inner == "src/lib.rs" else [("bin", *name) for name in names]
            targets, modules = binaries if inner == "src/main.rs" and names else [(), *binaries], parts[1:]
        for target in targets:
            yield _Address(names[0] + target + modules, "fixed") if names else _Address(target + modules, "unknown")
        # Rust's own test harness names no crate.
        yield _Address(modules, "fixed")
        yield _Address(modules or ("integration" if parts[:1] == ("tests",) else "crate",), "fixed")

    def _below(self, manifest: str, path: str) -> tuple[str, str]:
        """The nearest manifest's text, and the path from its folder."""
        full = os.path.join(self._tree.workspace.root, path)
        folder, text = self._manifest(os.path.dirname(full), manifest)
        return text, Path(full).relative_to(folder).as_posix() if folder else path


def _nearest_manifest(folder: str, name: str) -> tuple[str, str]:
    for each in (Path(folder), *Path(folder).parents):
        with suppress(HarnessError):
            return str(each), read_source(str(each / name)).decode("utf-8-sig", "replace")
    return "", ""
