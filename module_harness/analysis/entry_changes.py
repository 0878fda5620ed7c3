"""# Module: analysis.entry_changes

Tells what a change did to a block's entries, for `diff --since`.

## Spec
- `entry_changes(path, old, new)` lists the entries that were added, removed or changed between two blocks, and
  `section_changes(path, section, before, after)` those between two lists of texts.

## Agentic Contracts
- For `section_changes`, order is not a change. Two entries are versions of one if they open with the same name, or else
  share at least half of all their words.

## Evals
- diff_since_lists_entries_and_metrics: one of each kind of change → listed, with drift before and after
"""

import re
from collections.abc import Collection, Iterator
from typing import Literal

from module_harness.model.block import Block, SectionKind
from module_harness.model.results import EntryChange

_SECTIONS: tuple[Literal["spec", "contracts", "evals"], ...] = ("spec", "contracts", "evals")


def entry_changes(path: str, old: Block | None, new: Block | None) -> Iterator[EntryChange]:
    for section in _SECTIONS:
        yield from section_changes(path, section, _texts(old, section), _texts(new, section))


def section_changes(
    path: str, section: Literal["spec", "contracts", "evals", "page"], before: Collection[str], after: Collection[str]
) -> Iterator[EntryChange]:
    removed = [text for text in before if text not in after]
    for text in after:
        if text in before:
            continue
        earlier = _earlier_version(text, removed)
        if earlier:
            removed.remove(earlier)
            yield EntryChange(path, section, "changed", earlier, text)
        else:
            yield EntryChange(path, section, "added", None, text)
    for text in removed:
        yield EntryChange(path, section, "removed", text, None)


def _texts(block: Block | None, section: SectionKind) -> Collection[str]:
    if block is None:
        return ()
    return dict.fromkeys(entry.text for entry in block.entries(section))


def _earlier_version(text: str, removed: list[str]) -> str | None:
    subject = _subject(text)
    for old_text in removed:
        if _subject(old_text) == subject:
            return old_text
    for old_text in removed:
        if _is_alike(old_text, text):
            return old_text
    return None


def _subject(text: str) -> str:
    found = re.match(r"\**`([\w.:]+)|(\w+)(?::|$)", text)
    if found is None:
        return text
    return found[1] or found[2]


def _is_alike(first: str, second: str) -> bool:
    ours = set(first.split())
    theirs = set(second.split())
    return len(ours & theirs) * 2 >= len(ours | theirs)
