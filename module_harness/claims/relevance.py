"""# Module: claims.relevance

Measures how much a piece of code has to do with a sentence, by the words that they share.

## Spec
- `Relevance(codebase)` scores units. `Relevance.score(unit, words)` adds up the stems that a unit shares with an entry,
  and `Relevance.share(unit, words)` is that score on a scale of 0 to 1.

## Agentic Contracts
- A word counts less the more definitions of the same file have it, and twice in a definition's name.

## Evals
- rare_words_and_names_count_most: three functions, one sentence → the one named for its rare word scores highest
"""

import math
from collections import Counter
from functools import cache

from module_harness.claims.code import Codebase, Unit
from module_harness.claims.record import Ref
from module_harness.claims.words import stems

_FULL_SCORE = 2.0


class Relevance:
    """Scores the units of one codebase."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._rarities = cache(self._find_rarities)
        self._weights: dict[Ref, dict[str, float]] = {}

    def score(self, unit: Unit, words: frozenset[str]) -> float:
        weights = self._weights.get(unit.ref)
        if weights is None:
            weights = self._weights[unit.ref] = self._weigh(unit)
        return math.fsum([weights[word] for word in words.intersection(weights)])

    def share(self, unit: Unit, words: frozenset[str]) -> float:
        return min(self.score(unit, words) / _FULL_SCORE, 1)

    def _weigh(self, unit: Unit) -> dict[str, float]:
        if not unit.spans:
            return {}
        rarities = self._rarities(unit.ref.file)
        weights = {word: rarities[word] for word in _stems_of(unit)}
        for word in stems(unit.ref.name):
            weights[word] *= 2
        return weights

    def _find_rarities(self, path: str) -> dict[str, float]:
        """Near 1 for a word of one definition, and near 0 for a word of all."""
        file = self._codebase.file(path)
        units = [unit for unit in file.units.values() if unit.spans] if file else []
        counts: Counter[str] = Counter()
        for unit in units:
            counts.update(_stems_of(unit))
        total = len(units) + 2
        return {word: math.log(total / (count + 0.5), total) for word, count in counts.items()}


def _stems_of(unit: Unit) -> frozenset[str]:
    return stems(unit.ref.name).union(*map(stems, unit.print.words))
