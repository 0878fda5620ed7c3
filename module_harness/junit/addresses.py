"""# Module: junit.addresses

Knows the names that test runners give to files.

## Spec
- `segments(text)` splits a path, package or class name into a `Segments`.
- `Addresses(tree, paths)` knows what test runners call those files. `Addresses.fits(place)` gives the `Fits` of
  a place in a report, and `Addresses.fits_file(file)` those of a reported path.

## Agentic Contracts
- In `Addresses.fits`, a path that leaves out its start fits, but less well than a whole one. A declared namespace must
  be whole.
- `go test` and Cargo name a file from the nearest manifest; without one, `Addresses.fits` takes any module or crate
  name.

## Evals
- same_name_elsewhere_is_not_credited: each runner's name for another file → not run
- absolute_paths_from_another_machine_fit: `/ci/build/src/a.test.js` → `src/a.test.js`
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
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
_ABSOLUTE = re.compile(r"[/\\]|\w+:[/\\]")
_GO_MODULE = re.compile(r'^\s*module\s+"?([^\s"]+)', re.MULTILINE)
_CARGO_NAME = re.compile(r"""^\s*name\s*=\s*["']([\w-]+)""", re.MULTILINE)
_PARTLY = 1
_WHOLLY = 1000


class _Address(NamedTuple):
    """One name for a file. A report may leave out an `optional` start, and put anything before an `unknown` one."""

    place: Segments
    start: Literal["fixed", "optional", "unknown"]


class _Manifest(NamedTuple):
    """The file that names a package. Both fields are empty if there is none."""

    folder: str
    text: str


def segments(text: str) -> Segments:
    # Cargo writes a crate's name with either.
    return tuple(_SEGMENT.findall(text.replace("-", "_")))


class _AddressBook:
    """Files, by their addresses."""

    def __init__(self, paths: list[str], addresses_of: Callable[[str], list[_Address]]) -> None:
        self._by_end: dict[Segments, Fits] = defaultdict(dict)
        self._with_unknown_start: dict[Segments, list[str]] = defaultdict(list)
        for path in paths:
            for address in addresses_of(path):
                self._add(path, address)

    def fits(self, place: Segments) -> Fits:
        known = self._by_end.get(place, {})
        by_their_end = {}
        for left_out in range(len(place), 0, -1):
            end = place[left_out:]
            for path in self._with_unknown_start.get(end, ()):
                by_their_end[path] = _PARTLY + len(end)
        # A short place can fit every file, so that mapping is not copied without need.
        if not by_their_end:
            return known
        return by_their_end | known

    def _add(self, path: str, address: _Address) -> None:
        self._by_end[address.place][path] = _WHOLLY
        if address.start == "optional":
            for left_out in range(1, len(address.place) + 1):
                self._by_end[address.place[left_out:]].setdefault(path, _PARTLY)
        if address.start == "unknown":
            self._with_unknown_start[address.place].append(path)


class Addresses:
    """What test runners call the files of one project."""

    def __init__(self, tree: FileTree, paths: list[str]) -> None:
        self._tree = tree
        self._manifest = cache(_nearest_manifest)
        self._places = _AddressBook(paths, self._as_place)
        self._relative = _AddressBook(paths, self._as_relative_path)
        self._absolute = _AddressBook(paths, _as_absolute_path)

    def fits(self, place: Segments) -> Fits:
        return self._places.fits(place)

    def fits_file(self, file: str) -> Fits:
        if _ABSOLUTE.match(file):
            return self._absolute.fits(segments(file))
        return self._relative.fits(segments(file))

    def _as_place(self, path: str) -> list[_Address]:
        language = self._tree.language(path)
        if language is None or language.tests.reported_as == "path":
            without_extension = posixpath.splitext(path)[0]
            return self._as_relative_path(without_extension) + self._as_relative_path(path) + self._as_namespace(path)
        full_path = Path(self._tree.workspace.root, path)
        manifest = self._manifest(full_path.parent, language.tests.manifest)
        inner_path = full_path.relative_to(manifest.folder).as_posix() if manifest.folder else path
        if language.tests.reported_as == "import-path":
            return _as_import_path(manifest.text, inner_path)
        return _as_module_path(manifest.text, inner_path)

    def _as_relative_path(self, path: str) -> list[_Address]:
        """A runner counts from its own working folder, which may be above or below the project's root."""
        full_path = f"{self._tree.workspace.root}/{path}"
        return [_Address(segments(path), "optional"), _Address(segments(full_path), "optional")]

    def _as_namespace(self, path: str) -> list[_Address]:
        try:
            declared = _NAMESPACE.search(self._tree.read(path))
        except HarnessError:
            return []
        if declared:
            return [_Address(segments(declared[1].decode()), "fixed")]
        # A file that is named for its class is reported by folder and class.
        if Path(path).stem[:1].isupper():
            return [_Address(segments(posixpath.dirname(path)), "optional")]
        return []


def _as_absolute_path(path: str) -> list[_Address]:
    """An absolute path starts with another machine's folders."""
    return [_Address(segments(path), "unknown")]


def _as_import_path(manifest: str, inner_path: str) -> list[_Address]:
    folder = segments(posixpath.dirname(inner_path))
    module = _GO_MODULE.search(manifest)
    if module is None:
        return [_Address(folder, "unknown")]
    return [_Address(segments(module[1]) + folder, "optional")]


def _as_module_path(manifest: str, inner_path: str) -> list[_Address]:
    parts = segments(posixpath.splitext(inner_path)[0])
    if parts and parts[-1] in ("lib", "main", "mod"):
        parts = parts[:-1]
    is_integration_test = parts[:1] == ("tests",)
    # The package comes first, and its binaries' names after it.
    names = [segments(name) for name in _CARGO_NAME.findall(manifest)]
    if parts[:2] == ("src", "bin"):
        targets = [parts[1:3]]
        modules = parts[3:]
    elif is_integration_test:
        targets = [parts[1:2]]
        modules = parts[2:]
    else:
        targets = _targets_of_source(inner_path, names)
        modules = parts[1:]
    addresses = []
    for target in targets:
        if names:
            addresses.append(_Address(names[0] + target + modules, "fixed"))
        else:
            addresses.append(_Address(target + modules, "unknown"))
    # Rust's own test harness names no crate.
    addresses.append(_Address(modules, "fixed"))
    if not modules:
        stand_in = "integration" if is_integration_test else "crate"
        addresses.append(_Address((stand_in,), "fixed"))
    return addresses


def _targets_of_source(inner_path: str, names: list[Segments]) -> list[Segments]:
    """A file under `src` is built into the library, which has no name of its own, or into a binary."""
    library: Segments = ()
    binaries = [("bin", *name) for name in names]
    if inner_path == "src/lib.rs":
        return [library]
    if inner_path == "src/main.rs" and binaries:
        return binaries
    return [library, *binaries]


def _nearest_manifest(folder: Path, name: str) -> _Manifest:
    for above in (folder, *folder.parents):
        with suppress(HarnessError):
            return _Manifest(str(above), read_source(str(above / name)).decode("utf-8-sig", "replace"))
    return _Manifest("", "")
