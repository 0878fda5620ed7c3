"""# Module: evals.inherited

Matches a module's evals with the tests that its test classes inherit.

## Spec
- `InheritedMatches(snapshot, suites)` serves one language family. `InheritedMatches.find(path, own)` gives the matches
  that inherited tests add, by the eval's position.
- `inherited_matches_table(tables)` remembers them.

## Agentic Contracts
- A result is used again only while the module, its test files and every file that may hold one of their base classes
  are the same.

## Evals
- remembered_match_follows_the_base: the test of a base's base removed, then put back → untested, then covered
"""

from functools import cache
from typing import NamedTuple

from module_harness.evals.matching import TestIndex, match_open
from module_harness.evals.own_tests import OwnMatches, names_of_module
from module_harness.evals.suites import Suites
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Table, Tables
from module_harness.model.digest import Match
from module_harness.workspace.content import content_hash


class _Known(NamedTuple):
    """What one module inherits, with a hash of all that it was found in."""

    base_names: tuple[str, ...]
    state: bytes
    matches: dict[int, Match]


def inherited_matches_table(tables: Tables) -> Table[_Known]:
    return tables.named("inherited-matches", _Known)


class InheritedMatches:
    """Finds them, or recalls them."""

    def __init__(self, snapshot: Snapshot, suites: Suites) -> None:
        self._snapshot = snapshot
        self._suites = suites
        self._table = inherited_matches_table(snapshot.tables)
        self._state_of_base = cache(self._hash_files_with)

    def find(self, path: str, own: OwnMatches) -> dict[int, Match]:
        known = self._table.rows([path]).get(path)
        if known is None or known.state != self._state(own, known.base_names):
            index = TestIndex(self._suites.inherited(own.files), names_of_module(self._snapshot, path))
            base_names = tuple(sorted(self._suites.base_names(own.files)))
            known = _Known(base_names, self._state(own, base_names), match_open(own.evals, index))
            self._table.set(path, known)
        return known.matches

    def _state(self, own: OwnMatches, base_names: tuple[str, ...]) -> bytes:
        paths = "\0".join(own.files).encode(errors="replace")
        return content_hash(b"/".join([paths, own.contents, *map(self._state_of_base, base_names)]))

    def _hash_files_with(self, name: str) -> bytes:
        parts = []
        for path in self._suites.files_with(name):
            parts.append(path.encode(errors="replace") + self._snapshot.content(path))
        return content_hash(b"\0".join(parts))
