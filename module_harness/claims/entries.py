"""# Module: claims.entries

Gives each entry of a block an identity that survives wrapping and moving.

## Spec
- `entries_of(block)` are the block's entries as `WrittenEntry` values, in the order of its sections.
  `entry_ids_of(block)` are only their ids, which a scan keeps of every block.
- `entry_id(text)` depends on the words and their order, and not on which mark gives them emphasis.
- `file_and_line(text)` reads `FILE:LINE`, and `entry_on_line(entries, line)` finds the entry there or raises an error.
- `EXISTS` stands for a definition's name where an entry rests only on there being a file or folder.

## Agentic Contracts
- The record stores each `entry_id`, so to change that function would leave every entry unreviewed.
- `entries_of` leaves out placeholders, which claim nothing. The same words twice in a block are one entry.

## Evals
- entry_id_is_pinned: one text, wrapped in two ways → one known id
- mark_of_emphasis_is_no_rewording: `*never*` or `_never_` → one id; `_never` or a code span → another
"""

import re
from typing import Literal, NamedTuple
from zlib import crc32

from module_harness.markup.inline import is_placeholder
from module_harness.model.block import Block, Entry, SectionKind
from module_harness.model.errors import HarnessError

EXISTS = "(exists)"
EntrySection = Literal["spec", "contracts", "evals", "page"]
_SECTIONS: tuple[Literal["spec", "contracts", "evals"], ...] = ("spec", "contracts", "evals")


class WrittenEntry(NamedTuple):
    """One bullet of a block, or one passage of a page."""

    id: str
    section: EntrySection
    text: str
    line: int
    last_line: int
    eval_name: str = ""


def entries_of(block: Block) -> list[WrittenEntry]:
    entries: dict[str, WrittenEntry] = {}
    eval_names = {written.line: written.name for written in block.evals}
    for section in _SECTIONS:
        for entry in _claims_in(block, section):
            last_line = block.comment.lines[entry.end_row - 1].number
            eval_name = eval_names.get(entry.line, "")
            found = WrittenEntry(entry_id(entry.text), section, entry.text, entry.line, last_line, eval_name)
            entries.setdefault(found.id, found)
    return list(entries.values())


def entry_ids_of(block: Block) -> tuple[str, ...]:
    ids = []
    for section in _SECTIONS:
        ids += [entry_id(entry.text) for entry in _claims_in(block, section)]
    return tuple(dict.fromkeys(ids))


def _claims_in(block: Block, section: SectionKind) -> list[Entry]:
    return [entry for entry in block.entries(section) if not is_placeholder(entry.text)]


def entry_id(text: str) -> str:
    words = " ".join(text.split())
    if " _" in f" {words}":
        # Prettier turns `*never*` into `_never_`.
        words = re.sub(r"(?<!\S)_([^_` ][^_`]*)(?<! )_(?![\w`])", r"*\1*", words)
    return f"{crc32(words.encode(errors='replace')):08x}"


def file_and_line(text: str) -> tuple[str, int] | None:
    found = re.fullmatch(r"(.+):(\d{1,9})", text, re.DOTALL)
    if found is None:
        return None
    return found[1], int(found[2])


def entry_on_line(entries: list[WrittenEntry], line: int) -> WrittenEntry:
    for entry in entries:
        if entry.line <= line <= entry.last_line:
            return entry
    raise HarnessError(f"no entry is on line {line}; `module-harness review` gives their lines")
