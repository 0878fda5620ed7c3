"""# Module: evals.keys

Remembers enough of each test file to know, without its tests, whether it could hold a name.

## Spec
- `read_keys(snapshot, files)` gives the `FamilyKeys`: the `FileKeys` of each of those files that holds test code.
  `FileKeys.tests` are checksums of the first words of its tests' names. `search_keys_table(tables)` remembers them.

## Agentic Contracts
- `FileKeys.suites` stand for the suites around a file's tests, and for its stem. So a class that only inherits its
  tests is found only in a file of its name.
- `read_keys` asks for a file's tests again only if its bytes have changed, and for its digest only if its stamp has or
  cannot be trusted.

## Evals
- tests_are_inherited_through_several_classes: an empty class between base and heir → the base's test
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from module_harness.evals.names import spellings, with_suites
from module_harness.evals.own_tests import search_key, suite_key
from module_harness.evals.questions import holding_test_code
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Table, Tables
from module_harness.model.tests import Test
from module_harness.workspace.folders import stem
from module_harness.workspace.tree import UNTRUSTED

_FILES_AT_ONCE = 2000
_UNSIGNED = "I"


class FileKeys(NamedTuple):
    """The search keys of all tests and suites in the file that has this content."""

    content: bytes
    packed_tests: bytes
    """A large project has a million, which take longer to decode as numbers than to search."""
    suites: tuple[int, ...]

    @property
    def tests(self) -> Sequence[int]:
        return array(_UNSIGNED, self.packed_tests)


FamilyKeys = dict[str, FileKeys]


class _Known(NamedTuple):
    """A file's stamp, and its keys if it holds test code."""

    stamp: int
    keys: FileKeys | None


def search_keys_table(tables: Tables) -> Table[_Known]:
    return tables.named("test-keys", _Known)


def read_keys(snapshot: Snapshot, files: list[str]) -> FamilyKeys:
    present = snapshot.tree.present(files)
    stamps = snapshot.tree.stamps
    table = search_keys_table(snapshot.tables)
    rows = table.rows(present)
    touched = []
    for path in present:
        known = rows.get(path)
        if known is None or known.stamp != stamps[path] or known.stamp == UNTRUSTED:
            touched.append(path)
    _renew(snapshot, table, touched)
    family_keys = {}
    for path in present:
        keys = rows[path].keys
        if keys is not None:
            family_keys[path] = keys
    return family_keys


def _renew(snapshot: Snapshot, table: Table[_Known], paths: list[str]) -> None:
    rows = table.rows(paths)
    keys = {}
    changed = []
    for path in holding_test_code(snapshot, paths):
        old_keys = rows[path].keys if path in rows else None
        if old_keys and old_keys.content == snapshot.content(path):
            keys[path] = old_keys
        else:
            changed.append(path)
    # Held all at once, the tests of a large project would take more memory than all else.
    for start in range(0, len(changed), _FILES_AT_ONCE):
        batch = changed[start : start + _FILES_AT_ONCE]
        tests = snapshot.tests(batch)
        for path in batch:
            keys[path] = _keys_of(path, snapshot.content(path), tests.get(path, ()))
    for path, digest in snapshot.digests(paths).items():
        # A file that could not be read may be readable next time.
        stamp = UNTRUSTED if digest.error else snapshot.tree.stamps[path]
        table.set(path, _Known(stamp, keys.get(path)))


def _keys_of(path: str, content: bytes, tests: tuple[Test, ...]) -> FileKeys:
    test_keys: set[int] = set()
    suite_names = {stem(path)}
    for test in tests:
        test_keys.update(map(search_key, spellings(test, ()) + with_suites(test)))
        suite_names.update(test.suites)
    return FileKeys(content, array(_UNSIGNED, test_keys).tobytes(), tuple(map(suite_key, suite_names)))
