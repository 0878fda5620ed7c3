"""# Module: claims.ranking

Guesses which suspect entries are likeliest to be false.

## Spec
- `suspicion(standing, differences, named)` is higher for a suspect entry that should be read sooner. `named` are the
  units that it names.

## Agentic Contracts
- `suspicion` gives most weight to words and signs that the entry shares with the changed tokens, and to a new signature
  or the loss of a definition that it names. An entry that rests on much scores less for the same change.

## Evals
- entry_that_shares_the_changed_words_comes_first: one change under three entries → the one that speaks of it
"""

import re

from module_harness.claims.differences import Differences, Shown
from module_harness.claims.entries import EXISTS
from module_harness.claims.ledger import EvidenceChange, Standing
from module_harness.claims.units import Unit
from module_harness.claims.words import stems
from module_harness.markup.inline import CODE_SPAN

_ANY_CHANGE = 0.5
_WORD_IN_A_CHANGED_LINE = 1
_WORD_IN_A_CHANGED_TOKEN = 3
_QUOTED_TOKEN = 2
_NAMED_DEFINITION = 1
_NAMED_SIGNATURE = 4
_DILUTION = 1 / 3


def suspicion(standing: Standing, differences: Differences, named: list[Unit]) -> float:
    text = standing.entry.text
    scores = []
    for change in standing.changes:
        scores.append(_ANY_CHANGE + _for_words(text, differences.of(change)) + _for_names(text, change, named))
    evidence_count = len(standing.recorded.evidence) if standing.recorded else 0
    # The worst change counts twice.
    return float((sum(scores) + max(scores)) / max(evidence_count, 1) ** _DILUTION)


def _for_words(text: str, shown: Shown) -> float:
    words = stems(text)
    score = _WORD_IN_A_CHANGED_TOKEN * len(words & stems(shown.changed_tokens))
    score += _WORD_IN_A_CHANGED_LINE * len(words & stems(shown.changed_lines))
    score += _QUOTED_TOKEN * len(_quoted_tokens(text).intersection(shown.changed_tokens.split()))
    return score


def _for_names(text: str, change: EvidenceChange, named: list[Unit]) -> float:
    if change.ref.name == EXISTS:
        is_named = True
    elif change.unit is None:
        is_named = change.ref.name.rpartition(".")[2] in _quoted_tokens(text)
    else:
        owner = change.unit.parent if change.unit.is_implicit else None
        is_named = any(unit.ref == change.ref or unit.ref.name == owner for unit in named)
    if not is_named:
        return 0
    if change.difference in ("signature", "gone"):
        return _NAMED_DEFINITION + _NAMED_SIGNATURE
    return _NAMED_DEFINITION


def _quoted_tokens(text: str) -> set[str]:
    spans = " ".join(span for _, span in CODE_SPAN.findall(text))
    return set(re.findall(r"\w+|[^\w\s(),.]", spans))
