"""# Module: evals.questions

What the search for tests asks of the index.

## Spec
- `holding_test_code(snapshot, files)` are those of the files that are worth asking for their tests and suites.
- `placed_tests(snapshot, files)` are all tests of some files, each with its file, and `index_tests(snapshot, files)`
  has them by their words.

## Agentic Contracts
- `holding_test_code` keeps a file that is named or placed as a test, even if it has no test of its own.

## Evals
- inherited_test_covers: a subclass with no test of its own → its base's test
  (test: test_inherited_test_covers)
"""

from collections.abc import Iterable

from module_harness.evals.matching import Placed, TestIndex
from module_harness.index.snapshot import Snapshot


def holding_test_code(snapshot: Snapshot, files: Iterable[str]) -> list[str]:
    digests = snapshot.digests(files)
    return [path for path, digest in digests.items() if digest.may_have_tests or digest.role == "test"]


def index_tests(snapshot: Snapshot, files: Iterable[str]) -> TestIndex:
    return TestIndex(placed_tests(snapshot, files))


def placed_tests(snapshot: Snapshot, files: Iterable[str]) -> list[Placed]:
    placed = []
    for file, tests in snapshot.tests(files).items():
        placed += [(file, test) for test in tests]
    return placed
