"""# Module: claims.origins

Follows a name to the file that it comes from.

## Spec
- `Origins(codebase, paths, directories)` works within one codebase. `Origins.imported(name, path)` are the units that
  an import leads to, through re-exports, and `Origins.surely_imports(name, path, home)` is false if it might be a
  library's instead of that file's.
- `Origins.in_module(origin, importer, name)` are those that a module has under a name.
  `Origins.member_of_an_import(imported_name, name, file)` does so for a module that a file has imported whole. If
  that import is relative or by an alias, it may also give the exported data that has the name as a key.
- `Origins.unimported(name, path)` are the top-level definitions of that name which a file could use with no import.

## Agentic Contracts
- If a folder's index file lacks a name, `Origins.in_module` seeks it among the importer's neighbours, and then below
  that folder.
- To `Origins.in_module`, a keyword such as Rust's `crate` or `super` is the nearest module above that has the name.
  A name in capitals is also sought in the other modules of the same name, unless the import is relative.

## Evals
- constants_are_found_however_they_are_imported: `require`, a default export, a static import, a C enum → each
- barrel_passes_on_what_is_below_it: `export *` in a large project, and a workspace's package → the constant
- path_of_modules_is_followed: `limits::A`, `crate::A` and `super::A` in a large crate → that constant
"""

from functools import cache

from module_harness.claims.code import Codebase
from module_harness.claims.directories import MOST_NAMESAKES, Directories
from module_harness.claims.imports import ModulePaths
from module_harness.claims.units import CodeFile, Unit

_MOST_HOPS = 3
_MOST_MODULES = 20
# A relative import, or one by an alias that no library's name starts like.
_OWN_PREFIXES = (".", "@/", "~", "#")


class Origins:
    """The imports of one codebase."""

    def __init__(self, codebase: Codebase, paths: ModulePaths, directories: Directories) -> None:
        self._codebase = codebase
        self._paths = paths
        self._directories = directories
        self._imported = cache(self._follow_import)
        self._files_for = cache(paths.files_for)
        self.imported_files = cache(self._list_imported_files)
        self.built_in = cache(self._list_built_in)

    def imported(self, name: str, path: str) -> list[Unit]:
        return self._imported(name, path, 0)

    def surely_imports(self, name: str, path: str, home: str) -> bool:
        """A library's module can have the name of one of the project's, and then an import of it leads there too."""
        file = self._codebase.file(path)
        if file is None or name not in file.imports:
            return True
        origin = file.imports[name]
        if origin[0].startswith(_OWN_PREFIXES) or origin[0] in self.built_in(path):
            return True
        first_parts = "/".join(origin).split("/")[:2]
        return len(first_parts) == 2 and "/".join(first_parts).lower() in home.lower()

    def in_module(self, origin: tuple[str, ...], importer: str, name: str, hops: int = 0) -> list[Unit]:
        paths = self._files_for(origin, importer)
        starts_with_a_keyword = origin[0] in self.built_in(importer)
        if starts_with_a_keyword and len(origin) == 2:
            paths = paths + self._paths.files_above(importer)
        if name.isupper() and len(origin) > 1 and not origin[0].startswith("."):
            # Of `util::error::LIMIT` only `error` is known, and the nearest module of that name may be another.
            paths = paths + self._paths.modules_named(origin[-2], importer)[:_MOST_MODULES]
        for path in paths:
            found = self._in_file(path, origin, name, hops)
            if found:
                return found
        if not paths and not origin[0].startswith(".") and not starts_with_a_keyword:
            return []
        # The module may pass on all that another has.
        nearby = [unit for unit in self.unimported(name, importer) if unit.ref.file != importer]
        return nearby or self._below_index_files(paths, name)

    def member_of_an_import(self, imported_name: str, name: str, file: CodeFile) -> list[Unit]:
        origin = file.imports[imported_name]
        found = self.in_module((*origin, name), file.path, name)
        if found or not origin[0].startswith(_OWN_PREFIXES):
            return found
        # After `module.exports = config`, the importer's `settings.tries` is a key of `config`.
        for path in self._files_for(origin, file.path)[:1]:
            for unit in self._units_of(path):
                if unit.is_data and not unit.is_private and not unit.parent and name in unit.print.words:
                    found.append(unit)
        return found

    def unimported(self, name: str, path: str) -> list[Unit]:
        refs = [ref for ref in self._directories.around(path).by_name.get(name, ()) if ref.name == name]
        folder = path.rpartition("/")[0]
        refs = [ref for ref in refs if ref.file.rpartition("/")[0] == folder] or refs
        if not refs and name[:1].isupper():
            for other in self._paths.files_named(name, path):
                refs += self._directories.of_file(other).by_name.get(name, ())
        if len(refs) > MOST_NAMESAKES:
            return []
        return [unit for unit in self._codebase.units(refs) if unit.is_declared_here]

    def _follow_import(self, name: str, path: str, hops: int) -> list[Unit]:
        file = self._codebase.file(path)
        if file is None or name not in file.imports or hops > _MOST_HOPS:
            return []
        origin = file.imports[name]
        original_name = name if origin[-1] == "default" else origin[-1]
        return self.in_module(origin, path, original_name, hops)

    def _in_file(self, path: str, origin: tuple[str, ...], name: str, hops: int) -> list[Unit]:
        file = self._codebase.file(path)
        if file is None:
            return []
        for candidate in _names_in_its_module(origin, name):
            if file.declares(candidate):
                return [file.units[candidate]]
        return self._imported(name, path, hops + 1)

    def _below_index_files(self, paths: list[str], name: str) -> list[Unit]:
        for path in filter(self._paths.is_an_index, paths):
            refs = [ref for ref in self._directories.below(path).by_name.get(name, ()) if ref.name == name]
            units = [unit for unit in self._codebase.units(refs) if unit.is_declared_here]
            exported = [unit for unit in units if not unit.is_private] or units
            if 0 < len(exported) <= MOST_NAMESAKES:
                return exported
        return []

    def _units_of(self, path: str) -> list[Unit]:
        file = self._codebase.file(path)
        return list(file.units.values()) if file else []

    def _list_imported_files(self, file: CodeFile) -> set[str]:
        paths = set()
        for name, origin in file.imports.items():
            # The path of an import also fits each package above the file that it leads to.
            homes = [unit.ref.file for unit in self.imported(name, file.path)]
            paths.update(homes or self._files_for(origin, file.path))
        return paths

    def _list_built_in(self, path: str) -> frozenset[str]:
        language = self._codebase.snapshot.tree.language(path)
        return frozenset(language.never_claims.split() if language else ())


def _names_in_its_module(origin: tuple[str, ...], name: str) -> list[str]:
    """An import may also be of a module's default export, or of a member of a type."""
    if origin[-1] == "default":
        return ["default", name]
    # Kotlin's `Retry.Companion.MOST` is the definition `Retry.MOST`.
    parts = [part for part in origin if part != "Companion"]
    return [name, ".".join(parts[-2:])]
