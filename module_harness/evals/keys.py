"""# Module: evals.keys

Remembers enough of each test file to know, without its tests, whether it could hold a name.

## Spec
- `read_keys(snapshot, files)` gives the `FamilyKeys`: a `KeysByFile` for tests, and one for suites.
  `search_keys_table(tables)` remembers them.

## Agentic Contracts
- A file's stem counts as the name of a suite, so a class that only inherits its tests is found in a file of its name.

## Evals
- tests_are_inherited_through_several_classes: an empty class between base and heir → the base's test
"""

from pathlib import PurePosixPath
from typing import NamedTuple

from module_harness.evals.names import spellings, with_suites
from module_harness.evals.own_tests import search_key, suite_key
from module_harness.evals.questions import holding_test_code
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Table, Tables

KeysByFile = dict[str, tuple[int, ...]]


class FamilyKeys(NamedTuple):
    """The search keys of each file."""

    tests: KeysByFile
    suites: KeysByFile


class _TestKeys(NamedTuple):
    """The search keys of all tests in the file that has this content."""

    content: bytes
    tests: tuple[int, ...]
    suites: tuple[int, ...]


def search_keys_table(tables: Tables) -> Table[_TestKeys]:
    return tables.named("test-keys", _TestKeys)


def read_keys(snapshot: Snapshot, files: list[str]) -> FamilyKeys:
    test_files = holding_test_code(snapshot, files)
    table = search_keys_table(snapshot.tables)
    rows = table.rows(test_files)
    changed = [path for path in test_files if path not in rows or rows[path].content != snapshot.content(path)]
    tests = snapshot.tests(changed)
    for path in changed:
        test_keys: set[int] = set()
        suite_names = {PurePosixPath(path).stem}
        for test in tests.get(path, ()):
            test_keys.update(map(search_key, spellings(test, ()) + with_suites(test)))
            suite_names.update(test.suites)
        table.set(path, _TestKeys(snapshot.content(path), tuple(test_keys), tuple(map(suite_key, suite_names))))
    keys = FamilyKeys({}, {})
    for path in test_files:
        keys.tests[path] = rows[path].tests
        keys.suites[path] = rows[path].suites
    return keys
