"""# Module: evals.far_tests

Finds tests outside a module's own files, for the evals that those files left over.

## Spec
- `find_far_tests(snapshot, keys, suites, own)` gives the `FarTests` that the other files of one language family have
  for some modules, by the module's path and the eval's position in it.
- `uncontested(snapshot, far, own)` are the candidates that count. `far` and `own` must cover the whole family.

## Agentic Contracts
- Without a link, a test elsewhere counts only if it is the only one that fits, and `uncontested` finds no other
  module's eval that claims it.
- To match by name, `find_far_tests` reads only the files that have a test with the right first words. A link may read
  others.

## Evals
- unique_test_elsewhere_covers: three words, one test in the project → rule `project`
- contested_test_covers_nobody: two modules claim one stray test → neither is covered
"""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

from module_harness.evals.keys import FamilyKeys
from module_harness.evals.links import LinkFollower
from module_harness.evals.matching import Placed, TestIndex, could_match_elsewhere, split_link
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


class FarTests(NamedTuple):
    """What was found elsewhere."""

    linked: dict[_Slot, Match]
    candidates: dict[_Slot, Placed]
    """The only test that fits. Another module may claim it too."""


def find_far_tests(snapshot: Snapshot, keys: FamilyKeys, suites: Suites, own: Mapping[str, OwnMatches]) -> FarTests:
    offered = _offered(keys, own)
    wanted = _worth_seeking(snapshot, offered, own)
    files = set(offered)
    for sought in wanted:
        if sought.link:
            # A link to a suite must not be taken for one to a test that has the same words.
            files.update(suites.files_with(split_link(sought.link).name))
    index = index_tests(snapshot, sorted(files))
    links = LinkFollower(snapshot, suites, index)
    linked = {}
    candidates = {}
    for sought in wanted:
        path = sought.slot[0]
        if sought.link:
            match = links.follow(path, sought.link, own[path].files)
            if match:
                linked[sought.slot] = match
        else:
            test = _only_fit(sought.forms, index, own[path].files)
            if test:
                candidates[sought.slot] = test
    return FarTests(linked, candidates)


def _offered(keys: FamilyKeys, own: Mapping[str, OwnMatches]) -> dict[str, set[int]]:
    """For each file, those of its keys that some eval seeks."""
    sought = set(chain.from_iterable(matches.search_keys for matches in own.values()))
    if not sought:
        return {}
    offered = {}
    for file, found in keys.items():
        shared = sought.intersection(found.tests)
        if shared:
            offered[file] = shared
    return offered


def _worth_seeking(snapshot: Snapshot, offered: dict[str, set[int]], own: Mapping[str, OwnMatches]) -> list[_Wanted]:
    """The evals that have a link, or a key that some file has too."""
    offered_keys = {ANY_TEST}.union(*offered.values())
    wanted = []
    for path, matches in own.items():
        if not offered_keys.isdisjoint(matches.search_keys):
            wanted += _left_over(snapshot, path, matches, offered_keys)
    return wanted


def _all_forms(snapshot: Snapshot, path: str, matches: OwnMatches) -> list[list[Words]]:
    names = names_of_module(snapshot, path)
    return [name_forms(assessed.written, names) for assessed in matches.evals]


def _left_over(snapshot: Snapshot, path: str, matches: OwnMatches, offered_keys: set[int]) -> list[_Wanted]:
    wanted = []
    for position, forms in enumerate(_all_forms(snapshot, path, matches)):
        written, match, _ = matches.evals[position]
        if match is not None or not could_match_elsewhere(written):
            continue
        if written.link or not offered_keys.isdisjoint(map(search_key, forms)):
            wanted.append(_Wanted((path, position), written.link, forms))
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


def uncontested(snapshot: Snapshot, far: FarTests, own: Mapping[str, OwnMatches]) -> dict[_Slot, Match]:
    claimants = _claimants(far, own)
    index = TestIndex(claimants)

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
    for (path, position), placed in far.candidates.items():
        if claimants[placed] != {path}:
            continue
        # A test that one eval names exactly covers no other eval loosely.
        namers = exact_tests(path).get(placed)
        if namers is None or position in namers:
            granted[path, position] = Match(*placed, "project")
    return granted


def _claimants(far: FarTests, own: Mapping[str, OwnMatches]) -> dict[Placed, set[str]]:
    """The modules that lay claim to each of the candidates."""
    claimants: dict[Placed, set[str]] = {}
    for (path, _), placed in far.candidates.items():
        claimants.setdefault(placed, set()).add(path)
    settled = [(path, match) for (path, _), match in far.linked.items()]
    for path, matches in own.items():
        settled += [(path, assessed.match) for assessed in matches.evals if assessed.match]
    for path, match in settled:
        if (match.file, match.test) in claimants:
            claimants[match.file, match.test].add(path)
    return claimants
