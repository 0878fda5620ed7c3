"""# Module: claims.relevance

Measures how much a piece of code has to do with a sentence, by the words that they share.

## Spec
- `Relevance(codebase)` scores units. `Relevance.score(unit, words)` adds up the stems that a unit shares with an entry,
  and `Relevance.share(unit, words)` is that score on a scale of 0 to 1.
- `Relevance.candidates(path, words)` are the units of a file that share a stem with an entry. A stem that over
  `TOO_COMMON` of them have finds none, so time does not grow with the square of a file's size.

## Agentic Contracts
- To `Relevance.score`, a word counts less the more definitions of the same file have it, and twice in a definition's
  name.

## Evals
- rare_words_and_names_count_most: three functions, one sentence → the one named for its rare word scores highest
- common_word_finds_no_candidates: a word of 201 functions, and a number of one → only that one
"""

import math
from functools import cache

from module_harness.claims.code import Codebase
from module_harness.claims.units import Ref, Unit
from module_harness.claims.words import stems

TOO_COMMON = 200
_FULL_SCORE = 2.0


class Relevance:
    """Scores the units of one codebase."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._holders = cache(self._find_holders)
        self._rarities = cache(self._find_rarities)
        self._weights: dict[Ref, dict[str, float]] = {}

    def score(self, unit: Unit, words: frozenset[str]) -> float:
        weights = self._weights.get(unit.ref)
        if weights is None:
            weights = self._weigh(unit)
            self._weights[unit.ref] = weights
        return math.fsum([weights[word] for word in words.intersection(weights)])

    def share(self, unit: Unit, words: frozenset[str]) -> float:
        return min(self.score(unit, words) / _FULL_SCORE, 1)

    def candidates(self, path: str, words: frozenset[str]) -> list[Unit]:
        holders = self._holders(path)
        found = {}
        for word in words & holders.keys():
            if len(holders[word]) <= TOO_COMMON:
                found.update({unit.ref: unit for unit in holders[word]})
        return list(found.values())

    def _weigh(self, unit: Unit) -> dict[str, float]:
        if not unit.spans:
            return {}
        rarities = self._rarities(unit.ref.file)
        weights = {word: rarities[word] for word in _stems_of(unit)}
        for word in stems(unit.ref.name):
            weights[word] *= 2
        return weights

    def _find_holders(self, path: str) -> dict[str, list[Unit]]:
        holders: dict[str, list[Unit]] = {}
        for unit in self._units_with_code(path):
            for word in _stems_of(unit):
                holders.setdefault(word, []).append(unit)
        return holders

    def _find_rarities(self, path: str) -> dict[str, float]:
        """Near 1 for a word of one definition, and near 0 for a word of all."""
        total = len(self._units_with_code(path)) + 2
        return {word: math.log(total / (len(units) + 0.5), total) for word, units in self._holders(path).items()}

    def _units_with_code(self, path: str) -> list[Unit]:
        file = self._codebase.file(path)
        if file is None:
            return []
        return [unit for unit in file.units.values() if unit.spans]


def _stems_of(unit: Unit) -> frozenset[str]:
    return stems(unit.ref.name).union(*map(stems, unit.print.words))
