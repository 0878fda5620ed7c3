"""# Module: evals.finder

The one way to learn which test an eval has.

## Spec
- `TestFinder(snapshot)` finds tests. `TestFinder.assess(paths)` gives the evals of each of those modules, with their
  tests and states.
- For a module that was assessed, `TestFinder.suggest(path, name)` is the nearest test to a name, and
  `TestFinder.tie(path)` the test file that it lost to a tie.
- `TestFinder.tests_under(match)` are the tests of a matched suite, or the subtests of a matched test.
  `TestFinder.suites_of(path)` are the suites of a file's language family.
- `TestFinder.free_tests(paths)` are each module's own tests that no eval of a module assessed so far has taken.
- `TestFinder.cases` are those of the listed suites and manuals, or None if the settings list none.
- `load_tables(tables)` reads ahead the remembered matches of every module.

## Agentic Contracts
- `TestFinder.assess` gives a module the same answer whether it is asked about alone or with the whole project.
- `TestFinder.assess` reads tests beyond a module's own files only while an eval has none. It assesses other modules
  only if they could claim the same test, or after ten separate searches.
- In `TestFinder.assess`, own tests come first, then those of the package, then inherited ones, and then the rest of the
  language family. Cases that name an eval come last.

## Evals
- one_module_is_assessed_as_among_all: random projects → the same tests and suggestions either way
"""

import posixpath
from collections.abc import Iterable
from functools import cache, cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from module_harness.evals.far_tests import FarTests, find_far_tests, uncontested
from module_harness.evals.inherited import InheritedMatches, inherited_matches_table
from module_harness.evals.keys import FamilyKeys, read_keys
from module_harness.evals.matching import Placed, TestIndex, tests_of
from module_harness.evals.names import words
from module_harness.evals.own_tests import (
    OwnMatches,
    has_open_eval,
    match_own_tests,
    own_matches_table,
    own_test_files,
    pair_modules,
    with_matches,
)
from module_harness.evals.packages import Packages, package_matches_table
from module_harness.evals.pairing import Tie
from module_harness.evals.questions import index_tests
from module_harness.evals.suites import Suites
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Tables
from module_harness.model.digest import AssessedEval, Match, Summary
from module_harness.model.tests import Test

if TYPE_CHECKING:
    from module_harness.evals.cases import Cases

_MOST_FILES_FOR_SUGGESTIONS = 3000
_MOST_SEARCHES = 10


def load_tables(tables: Tables) -> None:
    own_matches_table(tables).load_all()
    package_matches_table(tables).load_all()
    inherited_matches_table(tables).load_all()


class TestFinder:
    """Joins the evals of one snapshot to its tests."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._own: dict[str, OwnMatches] = {}
        self._ties: dict[str, Tie] = {}
        self._packages = Packages(snapshot)
        self._searched_packages: set[str] = set()
        self._keys = cache(self._read_keys)
        self._suites = cache(self._read_suites)
        self._family_files: dict[str, list[str]] = {}
        self._searched: set[str] = set()
        self._assessed: set[str] = set()
        self._searches = 0
        self._suggestions: dict[str, tuple[TestIndex, set[Placed]]] = {}

    def assess(self, paths: Iterable[str]) -> dict[str, tuple[AssessedEval, ...]]:
        modules = list(self._with_evals(paths))
        if not self._assessed.issuperset(modules):
            self._searches += 1
            # Each search goes through the project's list of files, so many small ones cost more than one for all.
            if self._searches > _MOST_SEARCHES:
                self._assess_anew([*modules, *self._snapshot.tree.paths])
            else:
                self._assess_anew(modules)
        if self.cases is None:
            return {path: self._own[path].evals for path in modules}
        return {path: self.cases.add_to(path, self._own[path].evals) for path in modules}

    @cached_property
    def cases(self) -> "Cases | None":
        if not self._snapshot.workspace.settings.lists_cases:
            return None
        from module_harness.evals.cases import Cases

        return Cases(self._snapshot)

    def tests_under(self, match: Match) -> list[Placed]:
        if match.rule == "named":
            return []
        return self.suites_of(match.file).inside(match.file, match.test)

    def suites_of(self, path: str) -> Suites:
        return self._suites(self._family(path))

    def tie(self, path: str) -> Tie | None:
        return self._ties.get(path)

    def suggest(self, path: str, name: str) -> Placed | None:
        own_test = self._own[path].nearest.get(name)
        if own_test:
            return own_test
        family = self._family(path)
        if len(self._files_of(family)) > _MOST_FILES_FOR_SUGGESTIONS:
            return None
        index, taken = self._suggestions_in(family)
        wanted = words(name)
        namesakes = index.exact(wanted)
        if namesakes:
            # Too short, ambiguous or contested to count by itself, but a link would settle it.
            return namesakes[0]
        if len(wanted) < 3:
            return None
        # Elsewhere a likeness means little, so it must be closer.
        return index.nearest(wanted, taken, least_shared=0.75)

    def free_tests(self, paths: list[str]) -> dict[str, list[Test]]:
        self.assess(paths)
        taken = _taken_by(matches.evals for matches in self._own.values())
        pairing = pair_modules(self._snapshot, paths)
        own_files = {path: own_test_files(path, pairing) for path in paths}
        tests = self._snapshot.tests(set(chain.from_iterable(own_files.values())))
        free: dict[str, list[Test]] = {}
        for path, files in own_files.items():
            free[path] = []
            for file in files:
                free[path] += [test for test in tests.get(file, ()) if (file, test) not in taken]
        return free

    def _assess_anew(self, paths: list[str]) -> None:
        modules = self._match_own(paths)
        self._assessed.update(modules)
        self._search_packages(modules)
        by_family: dict[str, list[str]] = {}
        for path in self._yet_to_search(modules):
            by_family.setdefault(self._family(path), []).append(path)
        for family, members in by_family.items():
            self._search(family, members)

    def _with_evals(self, paths: Iterable[str]) -> dict[str, Summary]:
        summaries = {}
        for path, digest in self._snapshot.digests(paths).items():
            if digest.summary and digest.summary.evals:
                summaries[path] = digest.summary
        return summaries

    def _match_own(self, paths: Iterable[str]) -> list[str]:
        """Gives those of the paths that have evals."""
        summaries = self._with_evals(paths)
        new = {path: summary for path, summary in summaries.items() if path not in self._own}
        pairing = pair_modules(self._snapshot, list(new))
        self._own.update(match_own_tests(self._snapshot, new, pairing))
        # Only for the modules that were asked about does the pairing know all rivals.
        for path in new.keys() & pairing.ties.keys():
            self._ties[path] = pairing.ties[path]
        return list(summaries)

    def _search_packages(self, modules: list[str]) -> None:
        folders = set()
        for path in modules:
            language = self._snapshot.tree.paths.get(path)
            if language and language.package_is_folder and has_open_eval(self._own[path]):
                folders.add(posixpath.dirname(path))
        folders -= self._searched_packages
        self._searched_packages |= folders
        # Whether a test is free depends on every module of its package.
        self._match_own(list(chain.from_iterable(map(self._packages.files, folders))))
        for folder in folders:
            self._add(self._packages.match(folder, self._own))

    def _yet_to_search(self, modules: list[str]) -> list[str]:
        found = []
        for path in modules:
            matches = self._own[path]
            if (matches.search_keys or matches.base_keys) and path not in self._searched:
                found.append(path)
        return found

    def _search(self, family: str, modules: list[str]) -> None:
        far = self._find_far(family, modules)
        if far.candidates:
            # Whether a test is free depends on every module of its family.
            everyone = self._match_own(self._files_of(family))
            self._search_packages(everyone)
            others = self._find_far(family, self._yet_to_search(everyone))
            far = FarTests(far.linked | others.linked, far.candidates | others.candidates)
            self._add(uncontested(self._snapshot, far, {path: self._own[path] for path in everyone}))
        self._add(far.linked)

    def _find_far(self, family: str, modules: list[str]) -> FarTests:
        """Inherited tests are added on the way, since they come first."""
        self._searched.update(modules)
        suites = self._suites(family)
        inherited = InheritedMatches(self._snapshot, suites)
        for path in modules:
            if not suites.has_any(self._own[path].base_keys):
                continue
            added = inherited.find(path, self._own[path])
            if added:
                self._own[path] = with_matches(self._own[path], added)
        own = {path: self._own[path] for path in modules}
        return find_far_tests(self._snapshot, self._keys(family), suites, own)

    def _add(self, matches: dict[tuple[str, int], Match]) -> None:
        by_module: dict[str, dict[int, Match]] = {}
        for (path, position), match in matches.items():
            by_module.setdefault(path, {})[position] = match
        for path, added in by_module.items():
            self._own[path] = with_matches(self._own[path], added)

    def _read_keys(self, family: str) -> FamilyKeys:
        return read_keys(self._snapshot, self._files_of(family))

    def _read_suites(self, family: str) -> Suites:
        return Suites(self._snapshot, partial(self._keys, family))

    def _suggestions_in(self, family: str) -> tuple[TestIndex, set[Placed]]:
        if family not in self._suggestions:
            files = self._files_of(family)
            index = index_tests(self._snapshot, files)
            taken = _taken_by(self.assess(files).values())
            self._suggestions[family] = (index, taken)
        return self._suggestions[family]

    def _files_of(self, family: str) -> list[str]:
        if family not in self._family_files:
            self._family_files[family] = self._snapshot.files_of_family(family)
        return self._family_files[family]

    def _family(self, path: str) -> str:
        language = self._snapshot.tree.language(path)
        return language.family if language else ""


def _taken_by(evals_by_module: Iterable[tuple[AssessedEval, ...]]) -> set[Placed]:
    return tests_of(assessed.match for assessed in chain.from_iterable(evals_by_module))
