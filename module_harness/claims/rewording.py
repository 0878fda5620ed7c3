"""# Module: claims.rewording

Tells which entry on record a new entry has replaced.

## Spec
- `predecessors(entries, recorded)` maps the id of each reworded entry to the id that it has on record.

## Agentic Contracts
- The most alike are paired first. Two in one section that have nothing in common are paired only if they are the last
  left there, so that rewriting a suspect entry does not shake off its evidence.

## Evals
- rewordings_are_paired_by_likeness: two entries reworded and swapped, one added → each with its own past
"""

from collections.abc import Mapping, Sequence

from module_harness.claims.entries import BlockEntry
from module_harness.claims.record import RecordedEntry
from module_harness.claims.words import stems

_LEAST_LIKENESS = 0.2


def predecessors(entries: Sequence[BlockEntry], recorded: Mapping[str, RecordedEntry]) -> dict[str, str]:
    present = {entry.id for entry in entries}
    new = {entry.id: entry for entry in entries if entry.id not in recorded}
    old = {entry_id: entry for entry_id, entry in recorded.items() if entry_id not in present}
    pairs = []
    for entry in new.values():
        for old_id, old_entry in old.items():
            if (entry.section == "evals") == (old_entry.section == "evals"):
                pairs.append((_likeness(entry.text, old_entry.text), entry.id, old_id))
    found = {}
    for likeness, entry_id, old_id in sorted(pairs, reverse=True):
        if likeness >= _LEAST_LIKENESS and entry_id in new and old_id in old:
            found[entry_id] = old_id
            del new[entry_id], old[old_id]
    for section in ("spec", "contracts", "evals"):
        new_ids = [entry.id for entry in new.values() if entry.section == section]
        old_ids = [old_id for old_id, old_entry in old.items() if old_entry.section == section]
        if len(new_ids) == len(old_ids) == 1:
            found[new_ids[0]] = old_ids[0]
    return found


def _likeness(text: str, other: str) -> float:
    either = stems(text) | stems(other)
    return len(stems(text) & stems(other)) / max(len(either), 1)
