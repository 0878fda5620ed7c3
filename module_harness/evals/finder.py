"""# Module: evals.finder

The one way to learn which test an eval has.

## Spec
- `TestFinder(snapshot)` finds tests. `TestFinder.assess(paths)` gives the evals of each of those modules, with their
  tests and states.
- `TestFinder.suggest(path, name)` is the nearest test to a name in a module that was assessed.
- `TestFinder.free_tests(paths)` are each module's own tests that no eval has taken.
- `load_tables(tables)` reads ahead all that is remembered of earlier searches.

## Agentic Contracts
- The answer for a module is the same whether it is asked about alone or with the whole project.
- Only a module's own test files are read, until an eval is left that a test elsewhere could match.

## Evals
- one_module_is_assessed_as_among_all: random projects → the same tests and suggestions either way
"""

from collections.abc import Iterable

from module_harness.evals.far_tests import index_tests, match_far_tests, search_keys_table
from module_harness.evals.matching import Placed, TestIndex, tests_of
from module_harness.evals.names import words
from module_harness.evals.own_tests import OwnMatches, match_own_tests, own_matches_table, own_test_files
from module_harness.evals.states import assess_eval
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Tables
from module_harness.model.digest import AssessedEval
from module_harness.model.tests import Test

_MOST_FILES_FOR_SUGGESTIONS = 3000


def load_tables(tables: Tables) -> None:
    own_matches_table(tables).load_all()
    search_keys_table(tables).load_all()


class TestFinder:
    """Joins the evals of one snapshot to its tests."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._own: dict[str, OwnMatches] = {}
        self._assessed: dict[str, tuple[AssessedEval, ...]] = {}
        self._family_files: dict[str, list[str]] = {}
        self._searched_families: set[str] = set()
        self._suggestions: dict[str, tuple[TestIndex, set[Placed]]] = {}

    def assess(self, paths: Iterable[str]) -> dict[str, tuple[AssessedEval, ...]]:
        modules = self._match_own(paths)
        for path in modules:
            if self._own[path].search_keys:
                self._search(self._family(path))
        return {path: self._assessed[path] for path in modules}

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
        taken = self._taken_by(self._assessed)
        own_files = own_test_files(self._snapshot, paths)
        tests = self._snapshot.tests({file for files in own_files.values() for file in files})
        free: dict[str, list[Test]] = {}
        for path, files in own_files.items():
            free[path] = []
            for file in files:
                free[path] += [test for test in tests.get(file, ()) if (file, test) not in taken]
        return free

    def _match_own(self, paths: Iterable[str]) -> list[str]:
        """Gives those of the paths that have evals."""
        summaries = {}
        for path, digest in self._snapshot.digests(paths).items():
            if digest.summary and digest.summary.evals:
                summaries[path] = digest.summary
        new = {path: summary for path, summary in summaries.items() if path not in self._own}
        for path, matches in match_own_tests(self._snapshot, new).items():
            self._own[path] = matches
            self._assessed[path] = matches.evals
        return list(summaries)

    def _search(self, family: str) -> None:
        if family in self._searched_families:
            return
        self._searched_families.add(family)
        files = self._files_of(family)
        # Whether a test is free depends on every module of its family.
        own = {path: self._own[path] for path in self._match_own(files)}
        changed: dict[str, list[AssessedEval]] = {}
        for (path, position), match in match_far_tests(self._snapshot, files, own).items():
            if path not in changed:
                changed[path] = list(own[path].evals)
            changed[path][position] = assess_eval(changed[path][position].written, match)
        for path, evals in changed.items():
            self._assessed[path] = tuple(evals)

    def _suggestions_in(self, family: str) -> tuple[TestIndex, set[Placed]]:
        if family not in self._suggestions:
            files = self._files_of(family)
            self._suggestions[family] = (index_tests(self._snapshot, files), self._taken_by(self.assess(files)))
        return self._suggestions[family]

    def _taken_by(self, modules: dict[str, tuple[AssessedEval, ...]]) -> set[Placed]:
        return tests_of(assessed.match for evals in modules.values() for assessed in evals)

    def _files_of(self, family: str) -> list[str]:
        if family not in self._family_files:
            self._family_files[family] = self._snapshot.files_of_family(family)
        return self._family_files[family]

    def _family(self, path: str) -> str:
        language = self._snapshot.tree.language(path)
        return language.family if language else ""
