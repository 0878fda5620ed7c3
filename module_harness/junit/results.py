"""# Module: junit.results

Sorts the cases of some reports by what they are results of.

## Spec
- `Results(tracer, other_names)` starts empty, and `Results.add_report(path, cases)` traces one report's cases.
- `Results.of_tests(tests)` gives the cases of those tests, and apart from them the cases that could as well be another
  test's. `Results.has_any(placed)` is true if a test or one of its subtests has a case that is clearly its own, or its
  heirs'.
- `Results.of_eval` has the cases that name an eval, and `Results.strays` those that fit no named test.

## Agentic Contracts
- `Results.of_tests` counts a result that fits several tests only when the report has one for each and they agree, or
  when all of those tests are asked about together.
- In `Results.of_tests`, a test of a base class that has no result of its own has those of its heirs.

## Evals
- inherited_test_has_its_heirs_result: two subclasses, one failing → the base's test has failed
  (test: test_inherited_test_has_its_heirs_result)
"""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from module_harness.evals.matching import Placed
from module_harness.evals.names import words
from module_harness.junit.other_names import OtherNames
from module_harness.junit.reading import Case
from module_harness.junit.tracing import Tracer

_Identity = tuple[str, tuple[str, ...]]
"""A test's file and path. Two definitions that share them, as under `cfg`, are one test to a runner."""
_Code = tuple[str, int, str]
"""The file, line and name of a test's code, which its heirs share."""


class _Unclear(NamedTuple):
    """Cases of one name, and the tests that they fit."""

    rivals: frozenset[_Identity]
    cases: tuple[Case, ...]


class Results:
    """The cases of some reports."""

    def __init__(self, tracer: Tracer, other_names: OtherNames) -> None:
        self.of_eval: dict[tuple[str, str], list[Case]] = defaultdict(list)
        self.strays: list[Case] = []
        self._tracer = tracer
        self._other_names = other_names
        self._of_test: dict[_Identity, list[Case]] = defaultdict(list)
        self._of_code: dict[_Code, list[Case]] = defaultdict(list)
        self._unclear: dict[_Identity, list[_Unclear]] = defaultdict(list)
        self._parents: set[_Identity] = set()

    def add_report(self, path: str, cases: list[Case]) -> None:
        alike: dict[Case, list[Case]] = defaultdict(list)
        for case in cases:
            alike[replace(case, status="passed", evals=())].append(case)
            for reference in case.evals:
                file, _, name = reference.strip().partition("::")
                self.of_eval[posixpath.normpath(file), name].append(case)
        for case, group in alike.items():
            sources = self._tracer.sources(case, path)
            # A case that names its eval needs no test.
            if not sources and not all(alike_case.evals for alike_case in group):
                sources = self._other_names.sources(case, path)
            self._credit(group, sources)

    def of_tests(self, tests: Sequence[Placed]) -> tuple[list[Case], list[Case]]:
        asked = set(map(_identity, tests))
        cases = []
        unclear: list[Case] = []
        for placed in tests:
            cases += self._clear_cases(placed)
            for rivals, shared in self._unclear.get(_identity(placed), ()):
                if len(rivals) > 1 and rivals <= asked:
                    cases += shared
                else:
                    unclear += shared
        return cases, unclear

    def has_any(self, placed: Placed) -> bool:
        identity = _identity(placed)
        return bool(self._clear_cases(placed)) or identity in self._parents

    def _clear_cases(self, placed: Placed) -> list[Case]:
        own = self._of_test.get(_identity(placed), [])
        if own:
            return own
        test = placed[1]
        of_any_class = self._of_code.get(_code(placed), [])
        if not test.heir_file:
            return of_any_class
        # Surefire names an inherited `@Nested` class after its base, and shows the heir only as the suite around it.
        return [case for case in of_any_class if _is_in_suite(case, test.suites[0])]

    def _credit(self, cases: list[Case], sources: list[Placed]) -> None:
        # A test whose whole name is computed takes any case of its suite, even that of a hook that failed.
        if not any(words(test.name) for _, test in sources):
            self.strays += [case for case in cases if not case.evals]
        tests = frozenset(map(_identity, sources))
        rivals = len(tests)
        if "/" in cases[0].name:
            # In `TestSuite/TestMethod`, two definitions in one file are the methods of two suites.
            rivals = max(rivals, sum(test.kind == "test" for _, test in sources))
        all_agree = len(cases) >= rivals and len({case.status for case in cases}) == 1
        if rivals > 1 and not all_agree:
            for identity in tests:
                self._unclear[identity].append(_Unclear(tests, tuple(cases)))
            return
        for identity in tests:
            self._of_test[identity] += cases
        for placed in sources:
            file, test = placed
            self._of_code[_code(placed)] += cases
            if test.kind == "subtest":
                self._parents.update((file, test.suites[:length]) for length in range(1, len(test.suites) + 1))


def _identity(placed: Placed) -> _Identity:
    file, test = placed
    return test.heir_file or file, test.path


def _code(placed: Placed) -> _Code:
    file, test = placed
    return file, test.line, test.name


def _is_in_suite(case: Case, class_name: str) -> bool:
    return any(suite.rpartition(".")[2] == class_name for suite in case.suites)
