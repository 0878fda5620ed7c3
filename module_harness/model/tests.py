"""# Module: model.tests

A test, as it is read from a file.

## Spec
- `Test` has the name, line and enclosing suites of a test or a suite, and whether it is switched off. `Test.path` is
  its suites and its name, and `Test.holds(other)` is true of what lies inside it.

## Agentic Contracts
- `Test` is a named tuple, so it can be cached with the other facts of its file.

## Evals
- facts_survive_the_cache: each sample's facts → equal after msgpack
  (test: test_facts_survive_the_cache)
"""

from typing import Literal, NamedTuple


class Test(NamedTuple):
    """A test, a subtest or a suite, as its framework names it."""

    name: str
    line: int
    suites: tuple[str, ...] = ()
    skipped: bool = False
    title: str = ""
    """A display name that the framework reports in place of the name."""
    kind: Literal["test", "subtest", "suite"] = "test"
    """A subtest lies inside another test."""
    bases: tuple[str, ...] = ()
    """The names of the classes whose tests a suite inherits."""
    heir_file: str = ""
    """For an inherited test, the file of the class that runs it. Its `suites` are then that class's."""

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.suites, self.name)

    def holds(self, other: "Test") -> bool:
        # A test and a suite of one name may stand side by side.
        if self.kind != "suite" and other.kind != "subtest":
            return False
        return other.suites[: len(self.path)] == self.path
