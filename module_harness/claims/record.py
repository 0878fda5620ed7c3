"""# Module: claims.record

Reads and changes the committed record of what each entry rests on, a card at a time.

## Spec
- `Record(tree)` is the record as a tree of files has it. `Record.files` are those that have a card, and
  `Record.card(file)` reads one.
- `Record.entries(file)` gathers each entry of a file as a `RecordedEntry`, with its evidence by `Ref`.
  `Record.put(file, entries, plain)` replaces them, and the ids of a page's other passages.
- `Record.drop_strays(file)` removes from a card the evidence of entries that are not on record.
- `Record.changed_cards()` gives the new texts, and `save_cards(contents)` writes them. `Record.is_current()` is false
  if another run has changed a card since it was read, and `locked(root)` makes other runs wait.

## Agentic Contracts
- `Record.put` keeps a definition's fingerprints on the card of its own file, so one card tells what rests on a file.
- `Record.changed_cards` leaves out the cards whose text stays the same. `save_cards` replaces none until all new texts
  are on disk, so a full disk changes nothing, but a kill among the renames can leave some old.
- `locked` also writes the files that tell git to keep both sides of a merge and to ignore no card, unless they exist.

## Evals
- confirms_at_once_lose_nothing: eight processes, one entry each → all on record
- failed_write_leaves_the_record_whole: no room for one card → every card as it was
- branches_that_confirm_merge_cleanly: different definitions of one entry → no conflict, and a pass
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from module_harness.claims.cards import (
    CARD_SUFFIX,
    Card,
    EntryLine,
    Pointer,
    Seen,
    card_path,
    empty_card,
    file_of_card,
    read_card,
    write_card,
)
from module_harness.claims.units import Ref
from module_harness.model.errors import HarnessError
from module_harness.workspace.files import read_if_present, write_all_atomically
from module_harness.workspace.root import RECORD_FOLDER, is_inside, shown_path
from module_harness.workspace.tree import FileTree

_LOCK_FILE = ".lock"
_GIT_FILES = {".gitattributes": f"*{CARD_SUFFIX} merge=union\n", ".gitignore": f"!*\n{_LOCK_FILE}*\n*.tmp\n"}
_LOCK_SECONDS = 600
_LONGEST_REMINDER = 48


Evidence = dict[Ref, tuple[Seen, ...]]


class RecordedEntry(NamedTuple):
    """An entry that is on record."""

    section: str
    text: str
    is_cited: bool
    evidence: Evidence
    lost: tuple[str, ...] = ()
    """Files that it rests in, but whose cards no longer say on what."""
    pointers: tuple[Pointer, ...] = ()


class Record:
    """The cards of one project."""

    def __init__(self, tree: FileTree) -> None:
        self._root = tree.workspace.root
        self._overlay = tree.overlay
        self._cards: dict[str, Card] = {}
        self._as_read: dict[str, bytes | None] = {}
        self._changed: set[str] = set()

    @cached_property
    def files(self) -> set[str]:
        paths = set(_files_below(self._root, RECORD_FOLDER))
        for path in self._overlay:
            if not path.startswith(f"{RECORD_FOLDER}/"):
                continue
            if self._overlay[path] is None:
                paths.discard(path)
            else:
                paths.add(path)
        return set(filter(None, map(file_of_card, paths)))

    def card(self, file: str) -> Card:
        if file not in self._cards:
            data = read_if_present(self._root, card_path(file), self._overlay)
            self._as_read[file] = data
            if data is None:
                self._cards[file] = empty_card()
            else:
                self._cards[file] = read_card(data, shown_path(self._root, card_path(file)))
        return self._cards[file]

    def entries(self, file: str) -> dict[str, RecordedEntry]:
        entries = {}
        for entry_id, line in self.card(file).entries.items():
            evidence = {}
            lost = []
            for evidence_file in sorted(line.files):
                definitions = self.card(evidence_file).seen.get(file, {}).get(entry_id, {})
                if not definitions:
                    lost.append(evidence_file)
                for name, versions in definitions.items():
                    evidence[Ref(evidence_file, name)] = versions
            pointers = tuple(sorted(line.pointers))
            entries[entry_id] = RecordedEntry(line.section, line.text, line.is_cited, evidence, tuple(lost), pointers)
        return entries

    def put(self, file: str, entries: Mapping[str, RecordedEntry], plain: Iterable[str] = ()) -> None:
        own_card = self._card_to_change(file)
        for line in own_card.entries.values():
            for evidence_file in line.files:
                self._card_to_change(evidence_file).seen.pop(file, None)
        own_card = own_card._replace(entries={}, plain=set(plain))
        self._cards[file] = own_card
        for entry_id, entry in entries.items():
            files = {ref.file for ref in entry.evidence}.union(entry.lost)
            text = " ".join(entry.text.split())
            own_card.entries[entry_id] = EntryLine(entry.section, text, entry.is_cited, files, set(entry.pointers))
            for evidence_file in files.difference(entry.lost):
                self._card_to_change(evidence_file).seen.setdefault(file, {})[entry_id] = {}
            for ref, versions in entry.evidence.items():
                definitions = self._card_to_change(ref.file).seen.setdefault(file, {}).setdefault(entry_id, {})
                definitions[ref.name] = tuple(seen._replace(says=_reminder(text)) for seen in versions)

    def drop_strays(self, file: str) -> None:
        """A merge or a deleted card can leave evidence for an entry that is not on record."""
        card = self.card(file)
        for entry_file, entries in list(card.seen.items()):
            lines = self.card(entry_file).entries
            for entry_id in list(entries):
                if entry_id not in lines or file not in lines[entry_id].files:
                    del entries[entry_id]
                    self._changed.add(file)
            if not entries:
                del card.seen[entry_file]

    def changed_cards(self) -> dict[str, bytes | None]:
        """By full path. None stands for a card that is now empty."""
        contents: dict[str, bytes | None] = {}
        for file in sorted(self._changed):
            data = None if self._cards[file].is_empty else write_card(self._cards[file])
            as_read = self._as_read[file]
            if as_read is not None:
                # Git may have checked the card out with other line ends.
                as_read = as_read.replace(b"\r\n", b"\n")
            if data != as_read:
                contents[self._writable(card_path(file))] = data
        return contents

    def is_current(self) -> bool:
        return all(read_if_present(self._root, card_path(file), {}) == data for file, data in self._as_read.items())

    def _card_to_change(self, file: str) -> Card:
        self._changed.add(file)
        return self.card(file)

    def _writable(self, path: str) -> str:
        full_path = os.path.join(self._root, path)
        if not is_inside(os.path.realpath(os.path.join(self._root, RECORD_FOLDER)), full_path):
            raise HarnessError(f"{path}: is a link that leads out of the record; nothing was written")
        return full_path


def save_cards(contents: Mapping[str, bytes | None]) -> None:
    write_all_atomically(contents)
    for path, data in contents.items():
        if data is None:
            with suppress(OSError):
                os.removedirs(os.path.dirname(path))


@contextmanager
def locked(root: str) -> Iterator[None]:
    folder = os.path.join(root, RECORD_FOLDER)
    if not is_inside(root, folder):
        raise HarnessError(f"{RECORD_FOLDER}: is a link that leads out of the project; nothing was written")
    missing: dict[str, bytes | None] = {}
    for name, text in _GIT_FILES.items():
        if not os.path.lexists(os.path.join(folder, name)):
            missing[os.path.join(folder, name)] = text.encode()
    write_all_atomically(missing)
    # SQLite's lock works on every platform, and ends with its process.
    try:
        with closing(sqlite3.connect(os.path.join(folder, _LOCK_FILE), _LOCK_SECONDS)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        raise HarnessError(f"{RECORD_FOLDER}/{_LOCK_FILE}: {error}; nothing was written") from None


def _files_below(root: str, top: str) -> list[str]:
    paths = []
    folders = [top]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(f"{root}/{folder}"))
        except FileNotFoundError:
            continue
        except OSError as error:
            raise HarnessError(f"{folder}: {error.strerror}") from None
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                folders.append(f"{folder}/{entry.name}")
            else:
                paths.append(f"{folder}/{entry.name}")
    return paths


def _reminder(text: str) -> str:
    if len(text) <= _LONGEST_REMINDER:
        return text
    return text[: _LONGEST_REMINDER - 1] + "…"
