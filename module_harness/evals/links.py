"""# Module: evals.links

Follows the links that a module's own tests do not settle: those with a path, to a suite, or to a test elsewhere.

## Spec
- `LinkFollower(snapshot, suites, family_index)` follows links for one language family.
  `LinkFollower.follow(path, text, own_files)` gives the test or the suite that a module's link names.

## Agentic Contracts
- `LinkFollower.follow` takes a suite only by its name as it is written, and only if it runs a test. It is off if all
  its tests are.
- Without a path, `LinkFollower.follow` takes a suite outside the module's own files only if one file has it.

## Evals
- link_with_a_path_is_followed: `(test: tests/e2e.py::test_x)` → that test, in any language
- link_to_a_suite_covers: a `describe`, a class or a module, with or without a path → that suite
- link_to_a_suite_needs_its_name_and_a_test: other spelling, an empty suite, or two elsewhere → a dead link
"""

import posixpath
from collections.abc import Iterable
from functools import cache

from module_harness.evals.matching import Link, Placed, TestIndex, split_link
from module_harness.evals.questions import index_tests
from module_harness.evals.suites import Suites
from module_harness.index.snapshot import Snapshot
from module_harness.model.digest import Match


class LinkFollower:
    """Finds what links name."""

    def __init__(self, snapshot: Snapshot, suites: Suites, family_index: TestIndex) -> None:
        self._snapshot = snapshot
        self._suites = suites
        self._family_index = family_index
        self._index_of = cache(self._read_index)

    def follow(self, path: str, text: str, own_files: tuple[str, ...]) -> Match | None:
        link = split_link(text)
        if link.file:
            found = self._in_named_file(path, link)
        else:
            found = self._suites_in(own_files, link) or self._elsewhere(path, link)
        if not found:
            return None
        return Match(*found[0], "linked")

    def _in_named_file(self, path: str, link: Link) -> list[Placed]:
        beside_the_module = posixpath.normpath(posixpath.join(posixpath.dirname(path), link.file))
        files = tuple(file for file in (link.file, beside_the_module) if file in self._snapshot.tree.paths)
        return (
            self._index_of(files).linked(link.suites, link.name)
            or self._suites_in(files, link)
            or TestIndex(self._suites.inherited(files)).linked(link.suites, link.name)
        )

    def _elsewhere(self, path: str, link: Link) -> list[Placed]:
        index = self._family_index
        if self._snapshot.digests([path])[path].role == "data":
            # A language with no tests of its own is tested from any other.
            index = self._index_of(tuple(self._snapshot.tree.paths))
        tests = index.linked(link.suites, link.name)
        if tests:
            return tests
        suites = self._suites_in(self._suites.files_with(link.name), link)
        if len({file for file, _ in suites}) == 1:
            return suites
        return []

    def _suites_in(self, files: Iterable[str], link: Link) -> list[Placed]:
        found = []
        for file, suite in self._suites.named(files, link.name):
            tests = self._suites.inside(file, suite)
            if tests and set(link.suites) <= set(suite.suites):
                found.append((file, suite._replace(skipped=all(test.skipped for _, test in tests))))
        return found

    def _read_index(self, files: tuple[str, ...]) -> TestIndex:
        return index_tests(self._snapshot, files)
