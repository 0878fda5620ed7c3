"""# Module: model.tests

A test, as it is read from a file.

## Spec
- `Test` has the name, line and enclosing suites of a test, and whether it is switched off.

## Agentic Contracts
- It is a named tuple, so it can be cached with the other facts of its file.

## Evals
- facts_survive_the_cache: each sample's facts → equal after msgpack
  (test: test_facts_survive_the_cache)
"""

from typing import NamedTuple


class Test(NamedTuple):
    """A test or a subtest, as its framework names it."""

    name: str
    line: int
    suites: tuple[str, ...] = ()
    skipped: bool = False
    title: str = ""
    """A display name that the framework reports in place of the name."""
