"""# Module: analysis.entry_changes

## Spec
- `entry_changes(path, old, new)` lists the entries that were added, removed or changed between two blocks, and
  `section_changes(path, section, before, after)` those between two lists of texts.

## Agentic Contracts
- Order and wrapping are not changes. Two entries are versions of one if they open with the same name, or
  else share most of their words.

## Evals
- diff_since_lists_entries_and_metrics: one of each kind of change → listed, with drift before and after
"""

import re
from collections.abc import Collection, Iterator
from typing import Literal

from module_harness.model.block import Block
from module_harness.model.results import EntryChange

_SECTIONS: tuple[Literal["spec", "contracts", "evals"], ...] = ("spec", "contracts", "evals")


def entry_changes(path: str, old: Block | None, new: Block | None) -> Iterator[EntryChange]:
    for section in _SECTIONS:
        before, after = (
            dict.fromkeys(each.text for each in block.entries(section)) if block else {} for block in (old, new)
        )
        yield from section_changes(path, section, before, after)


def section_changes(
    path: str, section: Literal["spec", "contracts", "evals", "page"], before: Collection[str], after: Collection[str]
) -> Iterator[EntryChange]:
    removed = [text for text in before if text not in after]
    for text in (each for each in after if each not in before):
        earlier = next((each for each in removed if _subject(each) == _subject(text)), None)
        earlier = earlier or next((each for each in removed if _is_alike(each, text)), None)
        if earlier:
            removed.remove(earlier)
        yield EntryChange(path, section, "changed" if earlier else "added", earlier, text)
    yield from (EntryChange(path, section, "removed", text, None) for text in removed)


def _subject(text: str) -> str:
    found = re.match(r"\**`([\w.:]+)|(\w+)(?::|$)", text)
    return found[1] or found[2] if found else text


def _is_alike(first: str, second: str) -> bool:
    ours, theirs = set(first.split()), set(second.split())
    return len(ours & theirs) * 2 >= len(ours | theirs)
