"""# Module: evals.inherited

Matches a module's evals with the tests that its test classes inherit.

## Spec
- `InheritedMatches(snapshot, suites)` serves one language family. `InheritedMatches.find(path, own)` gives the matches
  that inherited tests add, by the eval's position.
- `inherited_matches_table(tables)` remembers them.

## Agentic Contracts
- `InheritedMatches.find` uses a result again only while the module, its test files and every file that may hold one of
  their base classes are the same.

## Evals
- remembered_match_follows_the_base: the test of a base's base removed, then put back → untested, then covered
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from module_harness.evals.matching import TestIndex, match_open, split_link
from module_harness.evals.names import Words, spellings, words
from module_harness.evals.own_tests import OwnMatches, names_of_module
from module_harness.evals.suites import Suites
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Table, Tables
from module_harness.model.digest import Match
from module_harness.model.tests import Test
from module_harness.workspace.content import content_hash


class _Known(NamedTuple):
    """What one module inherits, with a hash of all that it was found in."""

    base_names: tuple[str, ...]
    state: bytes
    matches: dict[int, Match]


def inherited_matches_table(tables: Tables) -> Table[_Known]:
    return tables.named("inherited-matches", _Known)


class InheritedMatches:
    """Finds the inherited tests of evals, or recalls them."""

    def __init__(self, snapshot: Snapshot, suites: Suites) -> None:
        self._snapshot = snapshot
        self._suites = suites
        self._table = inherited_matches_table(snapshot.tables)

    def find(self, path: str, own: OwnMatches) -> dict[int, Match]:
        known = self._table.rows([path]).get(path)
        if known is None or known.state != self._state(own, known.base_names):
            tests = self._suites.inherited(own.files, _could_fit(own))
            index = TestIndex(tests, names_of_module(self._snapshot, path))
            base_names = tuple(sorted(self._suites.base_names(own.files)))
            known = _Known(base_names, self._state(own, base_names), match_open(own.evals, index))
            self._table.set(path, known)
        return known.matches

    def _state(self, own: OwnMatches, base_names: tuple[str, ...]) -> bytes:
        paths = "\0".join(own.files).encode(errors="replace")
        return content_hash(b"/".join([paths, own.contents, *map(self._suites.state_of, base_names)]))


def _could_fit(own: OwnMatches) -> Callable[[Test], bool]:
    """A rough test by name, which spares reading the members of every heir."""
    wanted = []
    for written, match, _ in own.evals:
        if match is None:
            wanted.append(words(split_link(written.link).name or written.name))

    def could_fit(test: Test) -> bool:
        forms = spellings(test, ()) or [()]
        return any(_is_near(name, form) for name, form in product(wanted, forms))

    return could_fit


def _is_near(name: Words, form: Words) -> bool:
    if len(name) > 1 and set(name).issubset(form):
        return True
    # The module's name may stand in front of the test's, and a suite's in front of the eval's.
    shorter, longer = sorted((name, form), key=len)
    return longer[len(longer) - len(shorter) :] == shorter
