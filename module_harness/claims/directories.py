"""# Module: claims.directories

Lists definitions by their names, for one file or for the files around it.

## Spec
- `Directories(codebase, paths)` builds each `Directory` once. `Directories.of_file(path)` has a file's own units, and
  `Directories.around(path)` the definitions of its neighbours, without test code. `Directories.below(path)` has those
  of its folder and the folders inside it, for up to 2,000 files. `Directories.widely_around(path)` has those of the
  outermost folder above it that has no more.
- `MOST_NAMESAKES` is the number of definitions that one name may stand for.
- `Directory.add(ref, parent)` lists one definition. `Directory.members_called(name)` are those of that name that have
  an owner, and `Directory.files_that_define(name)` the files that have that qualified name.

## Agentic Contracts
- To `Directories.around`, the neighbours are the files of the same folder, or in a small project all of the language
  family. It needs no fingerprints of them.

## Evals
- names_resolve_to_the_nearest_definition: own file, package sibling → that one
  (test: test_names_resolve_to_the_nearest_definition)
"""

from functools import cache

from module_harness.claims.code import Codebase
from module_harness.claims.imports import ModulePaths
from module_harness.claims.units import Ref
from module_harness.index.facts import DEFINITIONS

MOST_NAMESAKES = 3
_SMALL_PROJECT = 300
_MOST_NEIGHBOURS = 300
_MOST_FILES_BELOW = 2000


class Directory:
    """The definitions of some files, by their own names and by their owners'."""

    def __init__(self) -> None:
        self.by_name: dict[str, dict[Ref, str]] = {}
        """With the own name of each one's owner."""
        self.by_owner: dict[str, dict[Ref, None]] = {}

    def add(self, ref: Ref, parent: str) -> None:
        owner = parent.rpartition(".")[2]
        self.by_name.setdefault(ref.name.rpartition(".")[2], {})[ref] = owner
        self.by_owner.setdefault(owner, {})[ref] = None

    def members_called(self, name: str) -> list[Ref]:
        return [ref for ref, owner in self.by_name.get(name, {}).items() if owner]

    def files_that_define(self, name: str) -> list[str]:
        namesakes = self.by_name.get(name.rpartition(".")[2], ())
        return [ref.file for ref in namesakes if ref.name == name]


class Directories:
    """The directories of one codebase."""

    def __init__(self, codebase: Codebase, paths: ModulePaths) -> None:
        self._codebase = codebase
        self._paths = paths
        self.of_file = cache(self._list_units)
        self.around = cache(self._list_neighbours)
        self.below = cache(self._list_below)
        self.widely_around = cache(self._list_widely)
        self._files_below = cache(self._list_files_below)
        self._of_files = cache(self._list_definitions)
        self._family = cache(self._list_family)

    def _list_units(self, path: str) -> Directory:
        directory = Directory()
        file = self._codebase.file(path)
        if file is not None:
            for unit in file.units.values():
                directory.add(unit.ref, unit.parent)
        return directory

    def _list_neighbours(self, path: str) -> Directory:
        files = self._family(self._family_of(path))
        if len(files) > _SMALL_PROJECT:
            files = tuple(self._paths.files_beside(path)[:_MOST_NEIGHBOURS])
        return self._of_files(files)

    def _list_below(self, path: str) -> Directory:
        files = self._files_below(path[: path.rfind("/") + 1], self._family_of(path))
        nearest_first = sorted(files, key=lambda file: file.count("/"))
        return self._of_files(tuple(nearest_first[:_MOST_FILES_BELOW]))

    def _list_widely(self, path: str) -> Directory:
        family = self._family_of(path)
        folder = ""
        for name in path.split("/"):
            files = self._files_below(folder, family)
            if len(files) <= _MOST_FILES_BELOW:
                return self._of_files(files)
            folder += f"{name}/"
        return self.around(path)

    def _family_of(self, path: str) -> str:
        language = self._codebase.snapshot.tree.language(path)
        return language.family if language else ""

    def _list_files_below(self, folder: str, family: str) -> tuple[str, ...]:
        return tuple(file for file in self._family(family) if file.startswith(folder))

    def _list_family(self, family: str) -> tuple[str, ...]:
        return tuple(self._codebase.snapshot.files_of_family(family))

    def _list_definitions(self, files: tuple[str, ...]) -> Directory:
        snapshot = self._codebase.snapshot
        modules = [path for path, digest in snapshot.digests(files).items() if digest.role != "test"]
        directory = Directory()
        for path, definitions in snapshot.ask(DEFINITIONS, modules).items():
            for definition in definitions:
                if definition.role != "test" and definition.kind != "extension":
                    directory.add(Ref(path, definition.name), definition.parent)
        return directory
