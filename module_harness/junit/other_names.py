"""# Module: junit.other_names

Traces the cases that name a test by something other than its own class: a subclass, or a display name.

## Spec
- `OtherNames(snapshots)` holds those names for the projects of one scan, which are given by their prefixes.
  `OtherNames.sources(case, report)` are the tests that a case fits best under them.
- `with_prefix(prefix, placed)` gives a test its paths from the scan's root.

## Agentic Contracts
- `OtherNames` reads no suite until a case is asked about, so a report that is traced in full costs nothing here.

## Evals
- inherited_test_has_its_heirs_result: two subclasses, one failing → each module gets its own result
- display_names_are_told_apart_by_their_suite: `when full` in two classes → each its own result
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

from module_harness.evals.finder import TestFinder
from module_harness.evals.matching import Placed
from module_harness.evals.questions import holding_test_code, placed_tests
from module_harness.index.facts import SUITES
from module_harness.index.snapshot import Snapshot
from module_harness.junit.reading import Case
from module_harness.junit.tracing import Tracer
from module_harness.model.tests import Test


class OtherNames:
    """Inherited tests, and tests under their suites' display names."""

    def __init__(self, snapshots: Mapping[str, Snapshot]) -> None:
        self._snapshots = snapshots

    def sources(self, case: Case, report: str) -> list[Placed]:
        found = []
        for reported in self._tracer.sources(case, report):
            found += self._real_tests[reported]
        return list(dict.fromkeys(found))

    @cached_property
    def _tracer(self) -> Tracer:
        by_file: dict[str, list[Test]] = {}
        for file, test in self._real_tests:
            by_file.setdefault(file, []).append(test)
        return Tracer(self._snapshots[""].tree, by_file)

    @cached_property
    def _real_tests(self) -> dict[Placed, list[Placed]]:
        """By the file and the test as a report would give them."""
        real_tests: dict[Placed, list[Placed]] = {}
        for prefix, snapshot in self._snapshots.items():
            for reported, real in _other_names(snapshot):
                real_tests.setdefault(with_prefix(prefix, reported), []).append(with_prefix(prefix, real))
        return real_tests


def with_prefix(prefix: str, placed: Placed) -> Placed:
    file, test = placed
    if test.heir_file:
        test = test._replace(heir_file=prefix + test.heir_file)
    return prefix + file, test


def _other_names(snapshot: Snapshot) -> Iterator[tuple[Placed, Placed]]:
    finder = TestFinder(snapshot)
    for file, suites in snapshot.ask(SUITES, holding_test_code(snapshot, snapshot.tree.paths)).items():
        inherited = []
        if any(suite.bases for suite in suites):
            inherited = finder.suites_of(file).inherited([file])
        for code_file, test in inherited:
            yield (file, test), (code_file, test)
        titles = {suite.path: suite.title for suite in suites if suite.title}
        if not titles:
            continue
        own = placed_tests(snapshot, [file])
        for code_file, test in own + inherited:
            for displayed in _displayed(test.suites, titles):
                yield (file, test._replace(suites=displayed)), (code_file, test)


def _displayed(suites: tuple[str, ...], titles: Mapping[tuple[str, ...], str]) -> set[tuple[str, ...]]:
    """Surefire gives the display name of the innermost class, or with its phrased names those of all."""
    shown = tuple(titles.get(suites[: depth + 1], name) for depth, name in enumerate(suites))
    if shown == suites:
        return set()
    if suites not in titles:
        return {shown}
    return {shown, shown[-1:], (suites[0], shown[-1])}
