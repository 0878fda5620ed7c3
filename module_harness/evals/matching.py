"""# Module: evals.matching

The rules by which an eval's name fits a test's name.

## Spec
- `TestIndex(tests, modules, nested_by_path)` holds `Placed` tests by their words; with the last, one inside another is
  known only with the outer name in front. `TestIndex.exact`, `TestIndex.prefixed` and `TestIndex.extended` find
  those that fit one rule, `TestIndex.linked` those that a link names, and `TestIndex.nearest` a suggestion.
- `match_own(evals, index)` gives each eval the first test that fits: by its exact words, then as a prefix, then with up
  to two words added.
- `match_open(evals, index)` does the same, and gives by position the matches of the evals that had no test.
- `could_match_elsewhere(written)` is true for an eval with a link, or with at least three words.
- `tests_of(matches)` are the tests that some evals have taken.
- `split_link(text)` gives a `Link`: the file, suites and name that it holds.

## Agentic Contracts
- A false "covered" is worse than a miss: in `match_own`, negating words block the loose rules, and so does an exact
  match of the same test by another eval.
- `match_own` matches an eval that has a link through that link or not at all.
- `TestIndex.prefixed` and `TestIndex.extended` read only the tests that have the stem of the eval's rarest word.

## Evals
- each_rule_finds_its_test: linked, exact, prefix, extended → that rule
- near_names_do_not_cover: negated, longer or similar names → no match
- exact_match_takes_its_test: `load_all` exact → no prefix cover for another eval
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from module_harness.evals.names import Words, negates, spellings, with_suites, words
from module_harness.model.block import Eval
from module_harness.model.digest import AssessedEval, Match
from module_harness.model.tests import Test

Placed = tuple[str, Test]
"""A test with its file."""
_Spelling = tuple[Words, Placed]

_MOST_INSERTED = 2
_RAREST_WORDS_TRIED = 3
_MOST_COMPARED = 40


class Link(NamedTuple):
    """What stands in `(test: …)`."""

    file: str
    suites: list[str]
    name: str


class TestIndex:
    """Tests, by the words of their names."""

    def __init__(self, tests: Iterable[Placed], modules: Sequence[Words] = (), *, nested_by_path: bool = False) -> None:
        # A test that runs is a better answer than a skipped one of the same name.
        ordered = sorted(tests, key=lambda placed: placed[1].skipped)
        self._tests = ordered
        self._spellings: list[_Spelling] = []
        self._exact: dict[Words, list[Placed]] = {}
        for placed in ordered:
            if nested_by_path and placed[1].suites:
                continue
            for form in spellings(placed[1], modules):
                self._spellings.append((form, placed))
                self._exact.setdefault(form, []).append(placed)
        for placed in ordered:
            for form in with_suites(placed[1]):
                self._exact.setdefault(form, []).append(placed)

    def exact(self, wanted: Words) -> list[Placed]:
        return self._exact.get(wanted, [])

    def prefixed(self, wanted: Words) -> Iterator[Placed]:
        size = len(wanted)
        if size < 2:
            return
        for form, placed in self._with_rarest_word(wanted):
            if len(form) > size and form[:size] == wanted and not negates(form[size:]):
                yield placed

    def extended(self, wanted: Words) -> Iterator[Placed]:
        if len(wanted) < 3:
            return
        for form, placed in self._with_rarest_word(wanted):
            if form[0] == wanted[0] and 0 < len(form) - len(wanted) <= _MOST_INSERTED:
                extra = _inserted(wanted, form)
                if extra is not None and not negates(extra):
                    yield placed

    def linked(self, suites: Sequence[str], name: str) -> list[Placed]:
        wanted = words(name)
        namesakes = self.exact(wanted)
        if not wanted:
            # A title that is only slots, such as `$name`, has no words.
            namesakes = [placed for placed in self._tests if placed[1].name == name]
        found = [placed for placed in namesakes if set(suites) <= set(placed[1].suites)]
        literal = [placed for placed in found if placed[1].name == name]
        # `TestTotal` means the class of that name, and not its method `test_total`.
        if not literal and name in self._suite_names:
            return []
        return literal or found

    def nearest(self, wanted: Words, taken: set[Placed], least_shared: float = 0.6) -> Placed | None:
        stems = _stems(wanted)
        groups = [self._by_stem[stem] for stem in sorted(stems) if stem in self._by_stem]
        groups.sort(key=len)
        best = None
        best_score = 0.0
        for group in groups[:_RAREST_WORDS_TRIED]:
            for form, placed in group[:_MOST_COMPARED]:
                score = _likeness(stems, _stems(form), least_shared)
                if score > best_score and placed not in taken:
                    best = placed
                    best_score = score
        return best

    def _with_rarest_word(self, wanted: Words) -> list[_Spelling]:
        return min((self._by_stem.get(_stem(word), []) for word in wanted), key=len)

    @cached_property
    def _suite_names(self) -> set[str]:
        names: set[str] = set()
        for _, test in self._tests:
            names.update(test.suites)
        return names

    @cached_property
    def _by_stem(self) -> dict[str, list[_Spelling]]:
        groups: dict[str, list[_Spelling]] = {}
        for spelling in self._spellings:
            for stem in _stems(spelling[0]):
                groups.setdefault(stem, []).append(spelling)
        return groups


def split_link(text: str) -> Link:
    *qualifiers, name = text.split("::")
    if qualifiers and ("/" in qualifiers[0] or "." in qualifiers[0]):
        return Link(qualifiers[0].removeprefix("./"), qualifiers[1:], name)
    return Link("", qualifiers, name)


def match_own(evals: Sequence[Eval], index: TestIndex) -> list[Match | None]:
    named_exactly = set()
    for written in evals:
        if not written.link:
            named_exactly.update(index.exact(words(written.name)))
    matches = []
    for written in evals:
        if written.link:
            matches.append(_match_by_link(split_link(written.link), index))
        else:
            matches.append(_match_by_name(words(written.name), index, named_exactly))
    return matches


def match_open(evals: Sequence[AssessedEval], index: TestIndex) -> dict[int, Match]:
    matches = match_own([assessed.written for assessed in evals], index)
    added = {}
    for position, match in enumerate(matches):
        if match and evals[position].match is None:
            added[position] = match
    return added


def could_match_elsewhere(written: Eval) -> bool:
    return bool(written.link) or len(words(written.name)) >= 3


def tests_of(matches: Iterable[Match | None]) -> set[Placed]:
    return {(match.file, match.test) for match in matches if match}


def _match_by_link(link: Link, index: TestIndex) -> Match | None:
    if link.file:
        return None
    for file, test in index.linked(link.suites, link.name):
        return Match(file, test, "linked")
    return None


def _match_by_name(wanted: Words, index: TestIndex, named_exactly: set[Placed]) -> Match | None:
    for placed in index.exact(wanted):
        return Match(*placed, "exact")
    for placed in index.prefixed(wanted):
        if placed not in named_exactly:
            return Match(*placed, "prefix")
    for placed in index.extended(wanted):
        if placed not in named_exactly:
            return Match(*placed, "extended")
    return None


def _inserted(wanted: Words, form: Words) -> list[str] | None:
    """The words of `form` that are left when `wanted` is taken out in order, or None if it cannot be."""
    extra = []
    found = 0
    for word in form:
        if found < len(wanted) and word == wanted[found]:
            found += 1
        else:
            extra.append(word)
    if found < len(wanted):
        return None
    return extra


def _likeness(ours: set[str], theirs: set[str], least_shared: float) -> float:
    """Zero for names that are too far apart. Of two that share as much, the shorter is more alike."""
    shared = len(ours & theirs)
    # Of two words, one may be misspelt.
    is_a_pair = len(ours) == len(theirs) == 2
    if shared / len(ours) < least_shared and not is_a_pair:
        return 0
    if shared < 2 and len(theirs) > 2:
        return 0
    return shared / len(ours) + shared / len(theirs) / 10


def _stems(name: Words) -> set[str]:
    return set(map(_stem, name))


def _stem(word: str) -> str:
    if word.isalpha():
        return word[:4]
    return word
