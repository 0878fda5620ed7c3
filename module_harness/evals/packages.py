"""# Module: evals.packages

Matches evals with the tests of their whole package, in a language whose package is a folder.

## Spec
- `Packages(snapshot)` knows the packages. `Packages.files(folder)` are the files of one, and
  `Packages.match(folder, own)` gives the matches that its other test files add, by module and position.
- `package_matches_table(tables)` remembers those until a file of the package changes.

## Agentic Contracts
- `Packages.match` gives away no test that another module of the package has or wants, except through a link.
- Without a link, `Packages.match` takes a subtest only with its test's name in front: `empty input` could be about any
  module.

## Evals
- any_test_of_the_package_covers: a short eval, and its test in a file of another name → covered
- package_gives_no_test_away_twice: another module's test, a bare subtest or another folder's test → no cover
- link_prefers_its_own_package: `TestNew` in two packages → the module's own
"""

from collections.abc import Mapping
from typing import NamedTuple

from module_harness.evals.matching import Placed, TestIndex, match_open, tests_of
from module_harness.evals.own_tests import OwnMatches, has_open_eval
from module_harness.evals.questions import placed_tests
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Table, Tables
from module_harness.model.digest import Match
from module_harness.workspace.content import content_hash

_Found = tuple[str, int, Match]
"""A module's path, the position of an eval in it, and its test."""


class _PackageMatches(NamedTuple):
    """What one package gives, with a hash of all that it was found in."""

    contents: bytes
    found: list[_Found]


def package_matches_table(tables: Tables) -> Table[_PackageMatches]:
    return tables.named("package-matches", _PackageMatches)


class Packages:
    """The folders that are packages."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def files(self, folder: str) -> list[str]:
        tree = self._snapshot.tree
        found = []
        for path in tree.folders.get(folder, ()):
            language = tree.paths[path]
            if language and language.package_is_folder:
                found.append(path)
        return found

    def match(self, folder: str, own: Mapping[str, OwnMatches]) -> dict[tuple[str, int], Match]:
        files = self.files(folder)
        modules = {path: own[path] for path in files if path in own}
        parts = [path.encode(errors="replace") + self._snapshot.content(path) for path in files]
        parts += [matches.contents for matches in modules.values()]
        contents = content_hash(b"".join(parts))
        table = package_matches_table(self._snapshot.tables)
        # A table has rows only for files, so the first stands for the package.
        known = table.rows(files[:1]).get(files[0])
        if known is None or known.contents != contents:
            known = _PackageMatches(contents, _uncontested(self._candidates(files, modules), modules))
            table.set(files[0], known)
        return {(path, position): match for path, position, match in known.found}

    def _candidates(self, files: list[str], modules: Mapping[str, OwnMatches]) -> list[_Found]:
        tests = placed_tests(self._snapshot, files)
        for_links = TestIndex(tests)
        for_names = TestIndex(tests, nested_by_path=True)
        found = []
        for path, matches in modules.items():
            if not has_open_eval(matches):
                continue
            added = match_open(matches.evals, for_names)
            for position, match in match_open(matches.evals, for_links).items():
                if match.rule == "linked":
                    added[position] = match
            found += [(path, position, match) for position, match in added.items()]
        return found


def _uncontested(candidates: list[_Found], modules: Mapping[str, OwnMatches]) -> list[_Found]:
    claimants: dict[Placed, set[str]] = {}
    for path, matches in modules.items():
        for placed in tests_of(assessed.match for assessed in matches.evals):
            claimants.setdefault(placed, set()).add(path)
    for path, _, match in candidates:
        claimants.setdefault((match.file, match.test), set()).add(path)
    granted = []
    for path, position, match in candidates:
        if match.rule == "linked" or claimants[match.file, match.test] == {path}:
            granted.append((path, position, match))
    return granted
