"""# Module: evals.far_tests

Finds tests outside a module's own files, for the evals that those files left over.

## Spec
- `match_far_tests(snapshot, keys_by_file, suites, own)` gives the matches that the other files of one language family
  add, by the module's path and the eval's position in it.

## Agentic Contracts
- A test elsewhere counts only if it is the one that fits, and no other module's eval claims it.
- Only the tests of files that have a name with the right first words are looked at.

## Evals
- unique_test_elsewhere_covers: three words, one test in the project → rule `project`
- contested_test_covers_nobody: two modules claim one stray test → neither is covered
"""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

from module_harness.evals.keys import KeysByFile
from module_harness.evals.links import LinkFollower
from module_harness.evals.matching import Placed, TestIndex, could_match_elsewhere
from module_harness.evals.names import Words
from module_harness.evals.own_tests import ANY_TEST, OwnMatches, name_forms, names_of_module, search_key
from module_harness.evals.questions import index_tests
from module_harness.evals.suites import Suites
from module_harness.index.snapshot import Snapshot
from module_harness.model.digest import Match

_Slot = tuple[str, int]
"""A module's path, and the position of an eval in it."""


class _Wanted(NamedTuple):
    """An eval that a test elsewhere could match."""

    slot: _Slot
    link: str
    forms: list[Words]


def match_far_tests(
    snapshot: Snapshot, keys_by_file: KeysByFile, suites: Suites, own: Mapping[str, OwnMatches]
) -> dict[_Slot, Match]:
    offered = {ANY_TEST, *chain.from_iterable(keys_by_file.values())}
    wanted = []
    for path, matches in own.items():
        if not offered.isdisjoint(matches.search_keys):
            wanted += _left_over(snapshot, path, matches)
    sought = {search_key(form) for item in wanted for form in item.forms}
    index = index_tests(snapshot, [file for file, keys in keys_by_file.items() if not sought.isdisjoint(keys)])
    links = LinkFollower(snapshot, suites, index)
    linked = {}
    candidates = {}
    for item in wanted:
        path = item.slot[0]
        if item.link:
            match = links.follow(path, item.link, own[path].files)
            if match:
                linked[item.slot] = match
        else:
            test = _only_fit(item.forms, index, own[path].files)
            if test:
                candidates[item.slot] = test
    return linked | _uncontested(snapshot, candidates, own, linked, index)


def _all_forms(snapshot: Snapshot, path: str, matches: OwnMatches) -> list[list[Words]]:
    names = names_of_module(snapshot, path)
    return [name_forms(assessed.written, names) for assessed in matches.evals]


def _left_over(snapshot: Snapshot, path: str, matches: OwnMatches) -> list[_Wanted]:
    forms = _all_forms(snapshot, path, matches)
    wanted = []
    for position, assessed in enumerate(matches.evals):
        if assessed.match is None and could_match_elsewhere(assessed.written):
            wanted.append(_Wanted((path, position), assessed.written.link, forms[position]))
    return wanted


def _only_fit(forms: list[Words], index: TestIndex, own_files: tuple[str, ...]) -> Placed | None:
    only = None
    for form in forms:
        for placed in chain(index.exact(form), index.prefixed(form)):
            if placed[0] in own_files or placed == only:
                continue
            if only is not None:
                return None
            only = placed
    return only


def _uncontested(
    snapshot: Snapshot,
    candidates: dict[_Slot, Placed],
    own: Mapping[str, OwnMatches],
    linked: dict[_Slot, Match],
    index: TestIndex,
) -> dict[_Slot, Match]:
    if not candidates:
        return {}
    claimants = _claimants(candidates, own, linked)

    @cache
    def exact_tests(path: str) -> dict[Placed, set[int]]:
        """The tests that the module's evals name exactly, with the positions of those evals."""
        named: dict[Placed, set[int]] = {}
        for position, forms in enumerate(_all_forms(snapshot, path, own[path])):
            if not own[path].evals[position].written.link:
                for placed in chain.from_iterable(map(index.exact, forms)):
                    named.setdefault(placed, set()).add(position)
        return named

    granted = {}
    for (path, position), placed in candidates.items():
        if claimants[placed] != {path}:
            continue
        # A test that one eval names exactly covers no other eval loosely.
        namers = exact_tests(path).get(placed)
        if namers is None or position in namers:
            granted[path, position] = Match(*placed, "project")
    return granted


def _claimants(
    candidates: dict[_Slot, Placed], own: Mapping[str, OwnMatches], linked: dict[_Slot, Match]
) -> dict[Placed, set[str]]:
    """The modules that lay claim to each of the candidates."""
    claimants: dict[Placed, set[str]] = {}
    for (path, _), placed in candidates.items():
        claimants.setdefault(placed, set()).add(path)
    settled = [(path, match) for (path, _), match in linked.items()]
    for path, matches in own.items():
        settled += [(path, assessed.match) for assessed in matches.evals if assessed.match]
    for path, match in settled:
        if (match.file, match.test) in claimants:
            claimants[match.file, match.test].add(path)
    return claimants
