"""# Module: claims.rewording

Tells which entry on record a new entry has replaced.

## Spec
- `predecessors(entries, recorded)` maps the id of each reworded entry to the id that it has on record.

## Agentic Contracts
- `predecessors` pairs the most alike first. Two in one section of a block that have nothing in common are paired only
  if they are the last left there, so that rewriting a suspect entry does not shake off its evidence.
- For `predecessors`, the passages of a page must be more alike, since most new ones replace nothing. Otherwise one
  must keep half of the old one's words, and at least two.
- `predecessors` compares an entry only with the few that share its rarest words, so time does not grow with the square
  of a block.

## Evals
- rewordings_are_paired_by_likeness: two entries reworded and swapped, one added → each with its own past
- passage_that_grows_keeps_its_doubt: a suspect one, said again in many more words → still in doubt, also after `--new`
- many_rewordings_take_few_comparisons: 3,000 reworded at once → each with its own past, by a few comparisons each
"""

from collections.abc import Callable, Mapping, Sequence

from module_harness.claims.cards import EntryLine
from module_harness.claims.entries import WrittenEntry
from module_harness.claims.record import RecordedEntry
from module_harness.claims.words import stems

_MOST_CANDIDATES = 40
# Entries are paired within these sections, if they are at least so alike.
_LEAST_LIKENESS = {("spec", "contracts"): 0.2, ("evals",): 0.2, ("page",): 0.3}
_LEAST_KEPT = 0.5

_Words = dict[str, frozenset[str]]
"""The stems of some entries, by id."""
_Measure = Callable[[frozenset[str], frozenset[str]], float]


def predecessors(entries: Sequence[WrittenEntry], recorded: Mapping[str, RecordedEntry | EntryLine]) -> dict[str, str]:
    present = {entry.id for entry in entries}
    new = {entry.id: entry for entry in entries if entry.id not in recorded}
    old = {entry_id: entry for entry_id, entry in recorded.items() if entry_id not in present}
    found: dict[str, str] = {}
    for sections, least in _LEAST_LIKENESS.items():
        new_words = {entry_id: stems(entry.text) for entry_id, entry in new.items() if entry.section in sections}
        old_words = {entry_id: stems(entry.text) for entry_id, entry in old.items() if entry.section in sections}
        # An entry whose candidates all went to others gets new ones in the next round.
        while True:
            pairs = _take_pairs(new_words, old_words, least, _likeness)
            if not pairs:
                break
            found |= pairs
    found |= _pair_rewritten_passages(new, old, found)
    taken = set(found.values())
    for section in ("spec", "contracts", "evals"):
        new_ids = [entry.id for entry in new.values() if entry.section == section and entry.id not in found]
        old_ids = [old_id for old_id, entry in old.items() if entry.section == section and old_id not in taken]
        if len(new_ids) == len(old_ids) == 1:
            found[new_ids[0]] = old_ids[0]
    return found


def _pair_rewritten_passages(
    new: Mapping[str, WrittenEntry], old: Mapping[str, RecordedEntry | EntryLine], found: dict[str, str]
) -> dict[str, str]:
    """A short passage that has grown shares few of its new words with the old one, but keeps its own."""
    taken = set(found.values())
    new_words = {}
    for entry_id, entry in new.items():
        if entry.section == "page" and entry_id not in found:
            new_words[entry_id] = stems(entry.text)
    old_words = {}
    for old_id, old_entry in old.items():
        if old_entry.section == "page" and old_id not in taken:
            old_words[old_id] = stems(old_entry.text)
    return _take_pairs(new_words, old_words, _LEAST_KEPT, _share_kept)


def _take_pairs(new: _Words, old: _Words, least_likeness: float, measure: _Measure) -> dict[str, str]:
    """Those that it pairs are removed from both sides."""
    holders: dict[str, list[str]] = {}
    for old_id, words in old.items():
        for word in words:
            holders.setdefault(word, []).append(old_id)
    scored = []
    for position, (entry_id, words) in enumerate(new.items()):
        for old_id in _candidates(words, holders, position):
            scored.append((measure(words, old[old_id]), entry_id, old_id))
    pairs = {}
    for likeness, entry_id, old_id in sorted(scored, reverse=True):
        if likeness >= least_likeness and entry_id in new and old_id in old:
            pairs[entry_id] = old_id
            del new[entry_id]
            del old[old_id]
    return pairs


def _candidates(words: frozenset[str], holders: dict[str, list[str]], position: int) -> set[str]:
    candidates: set[str] = set()
    for word in sorted(words & holders.keys(), key=lambda word: (len(holders[word]), word)):
        old_ids = holders[word]
        # Entries with only common words each start elsewhere, or all would ask for the same few.
        start = position % len(old_ids) if len(old_ids) > _MOST_CANDIDATES else 0
        candidates.update(old_ids[start : start + _MOST_CANDIDATES])
        if len(candidates) >= _MOST_CANDIDATES:
            break
    return candidates


def _likeness(words: frozenset[str], other: frozenset[str]) -> float:
    return len(words & other) / len(words | other)


def _share_kept(words: frozenset[str], old_words: frozenset[str]) -> float:
    kept = len(words & old_words)
    # One word is shared by chance.
    return kept / len(old_words) if kept > 1 else 0
