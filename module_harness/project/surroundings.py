"""# Module: project.surroundings

Finds the other files that a quoted name may lead to.

## Spec
- `ProjectSurroundings(snapshot, search)` answers what `analysis.scopes` asks about other files.
  `ProjectSurroundings.home(path)` is a file with its outline.
- `ProjectSurroundings.imported` follows a name's import, `ProjectSurroundings.in_module` that of its module, and
  `ProjectSurroundings.passed_on` what a file re-exports without listing it. Each gives up after five hops.
- `ProjectSurroundings.sharing` gives the files with a word whose names need no import, and
  `ProjectSurroundings.holding` those among the 1,000 nearest.
- `ProjectSurroundings.consulted` collects the files that the answers rest on.

## Agentic Contracts
- `ProjectSurroundings.imported` follows an import only if it is relative, or if all of it is in the file's path. So a
  library's type is not taken for a namesake elsewhere in the project.

## Evals
- library_type_is_not_its_namesake: `requests.models.Response`, and the project's own `Response` → no finding
  (test: test_library_type_is_not_its_namesake)
"""

import re
from functools import cache

from module_harness.analysis.habits import habits_of
from module_harness.analysis.scopes import Found, Home, Members, named_in
from module_harness.claims.imports import ModulePaths
from module_harness.evals.file_names import name_key
from module_harness.index.facts import CODE, OUTLINE
from module_harness.index.search import DefinitionSearch
from module_harness.index.snapshot import Snapshot
from module_harness.model.language import Language
from module_harness.workspace.folders import bare_name

_MOST_HOPS = 5


class ProjectSurroundings:
    """The files around any one file of a snapshot."""

    def __init__(self, snapshot: Snapshot, search: DefinitionSearch) -> None:
        self.consulted: set[str] = set()
        self._snapshot = snapshot
        self._search = search
        self._paths = ModulePaths(snapshot)
        self._home = cache(self._read_home)
        self._imports = cache(self._read_imports)

    def home(self, path: str) -> Home | None:
        self.consulted.add(path)
        return self._home(path)

    def imported(self, name: str, home: Home, hops: int = 0) -> list[Found] | None:
        origin = self._imports(home.path).get(name)
        if origin is None:
            return None
        if hops < _MOST_HOPS:
            for other in self._modules(origin, home):
                found = self._offered(origin[-1], other, hops + 1).found
                if found:
                    return found
        return []

    def in_module(self, module: str, name: str, home: Home) -> list[Found]:
        origin = self._imports(home.path).get(module)
        if origin is None:
            return []
        found = []
        for other in self._modules((*origin, name), home):
            # The import may as well be of an object in that file.
            if module not in other.outline.shapes:
                found += self._offered(name, other, hops=1).found
        return found

    def sharing(self, name: str, home: Home) -> list[Home]:
        paths = self._paths.files_beside(home.path)
        if "includes" in habits_of(self._language(home)).allows:
            paths = self._paths.files_with_stem(bare_name(home.path), home.path)
        return self._with_word(name, [path for path in paths if path != home.path])

    def passed_on(self, name: str, home: Home, hops: int = 0) -> Members:
        if hops >= _MOST_HOPS:
            return Members([], is_complete=False)
        found = []
        is_complete = True
        for module in home.outline.passed_on:
            others = self._modules((module, name), home)
            is_complete = is_complete and bool(others)
            for other in others:
                offered = self._offered(name, other, hops + 1)
                found += offered.found
                is_complete = is_complete and offered.is_complete
        return Members(found, is_complete)

    def holding(self, word: str, home: Home) -> list[Home]:
        return self._with_word(word, self._search.nearest(home.path))

    def _with_word(self, word: str, paths: list[str]) -> list[Home]:
        self.consulted.update(paths)
        homes = [self._home(path) for path in paths if self._search.has_word(path, word)]
        return [home for home in homes if home is not None and word in home.outline.words]

    def _offered(self, name: str, home: Home, hops: int) -> Members:
        """What a file has under a name, whether it defines it or passes it on."""
        own = []
        for found in named_in(home, name):
            if found.name == name and found.shape.kind not in ("re-export", "extension"):
                own.append(found)
        if own:
            return Members(own, is_complete=True)
        if name in home.outline.words:
            imported = self.imported(name, home, hops)
            return Members(imported or [], is_complete=bool(imported))
        return self.passed_on(name, home, hops)

    def _modules(self, origin: tuple[str, ...], home: Home) -> list[Home]:
        language = self._language(home)
        parts = re.findall(r"[\w$@]+", " ".join(origin[:-1]))
        is_relative = origin[0].startswith(".") or (bool(parts) and parts[0] in language.never_claims.split())
        paths = self._paths.files_for(origin, home.path)
        if not is_relative:
            paths = [path for path in paths if _spells(path, parts)]
        elif set(parts) <= set(language.never_claims.split()):
            beside = self._paths.files_beside(home.path)
            paths += [path for path in beside if bare_name(path) in language.index_files]
        homes = [self.home(path) for path in paths if path != home.path]
        return [other for other in homes if other is not None]

    def _language(self, home: Home) -> Language:
        language = self._snapshot.tree.language(home.path)
        assert language is not None
        return language

    def _read_home(self, path: str) -> Home | None:
        outline = self._snapshot.ask(OUTLINE, [path]).get(path)
        return None if outline is None else Home(path, outline)

    def _read_imports(self, path: str) -> dict[str, tuple[str, ...]]:
        defined = self._snapshot.ask(CODE, [path]).get(path)
        return defined.code.imports if defined and defined.code else {}


def _spells(path: str, parts: list[str]) -> bool:
    words = re.findall(r"[\w$@]+", name_key(path))
    return all(name_key(part) in words for part in parts)
