"""# Module: claims.cards

Reads and writes the record's text: one card of JSON lines for each file that has entries, or that entries rest on.

## Spec
- `read_card(data, origin)` gives the `Card` for which `write_card(card)` gave those bytes. `empty_card()` stands for a
  file that has none.
- A card has an `EntryLine` for each entry of its file's block, and a `Seen` for each of its definitions that an entry
  of any file rests on. `Card.is_empty` is true when it has neither.
- The card of a page also has the ids of its plain passages, and `Card.page_entries` are the others. Their lines have a
  `Pointer` for each file or folder that must exist.
- `card_path(file)` is where a card is kept, with `CARD_SUFFIX` at its end. `file_of_card(path)` is the way back, and
  None for any other path.
- An `ImportSeen` says where a name that a seen definition uses was imported from.

## Agentic Contracts
- `write_card` sorts the lines, and a blank line parts those of one entry or definition from the next, so that git
  merges changes to different ones.
- `read_card` takes lines in any order and repeated, so a merge that keeps both sides is a valid card. An entry may then
  have several `Seen` for one definition.
- `read_card` raises a `HarnessError` that says how to recover for a damaged card, a newer version, or a path that
  leaves the project.

## Evals
- any_card_reads_back: random cards, also with CRLF, a BOM and shuffled lines → the same card
- card_format_is_pinned: one small card → known bytes
- damaged_card_says_how_to_recover: markers, cut line, wrong type, path outside, newer version → one line
"""

import json
import posixpath
from functools import lru_cache
from typing import Any, NamedTuple

from module_harness.model.errors import HarnessError
from module_harness.workspace.root import RECORD_FOLDER

CARD_SUFFIX = ".jsonl"
_VERSION = 1
_RECOVERY = "restore it with `git checkout`, or delete it and go through `module-harness review`"


class ImportSeen(NamedTuple):
    """An imported name, a hash of where it came from, and the project's file that defined it, if one did."""

    name: str
    origin: str
    home: str


class Seen(NamedTuple):
    """A definition as it was when one entry was confirmed."""

    code: str
    signature: str = ""
    renamed: str = ""
    """Empty where it would equal `code`."""
    types: str = ""
    """Empty unless the entry speaks of them."""
    uses: str = ""
    """Short hashes of the project's names that it used, with spaces between them."""
    imports: tuple[ImportSeen, ...] = ()
    private: bool = False
    """A rename of it is no change to the entry."""
    twins: str = ""
    """Short hashes of the other files that had a copy of it, where to find it shows no move."""
    says: str = ""
    """The entry's first words, for whoever reads the card."""
    misread: bool = False
    """The grammar found a syntax error in its file even then, as it does in some valid code."""


class Pointer(NamedTuple):
    """A file or folder that an entry points to."""

    path: str
    pattern: str = ""
    """A glob, if any other path that fits it would do as well."""


class EntryLine(NamedTuple):
    """An entry that is on record, and the files whose cards hold its evidence."""

    section: str
    text: str
    is_cited: bool
    files: set[str]
    pointers: set[Pointer]


class Card(NamedTuple):
    """All that is on record about one file."""

    entries: dict[str, EntryLine]
    seen: dict[str, dict[str, dict[str, tuple[Seen, ...]]]]
    """By the file of an entry, its id, and the name of a definition in this card's file."""
    plain: set[str]
    """The ids of a page's passages that are no entries."""

    @property
    def page_entries(self) -> dict[str, EntryLine]:
        return {entry_id: line for entry_id, line in self.entries.items() if line.section == "page"}

    @property
    def is_empty(self) -> bool:
        return not self.entries and not self.seen


def card_path(file: str) -> str:
    return f"{RECORD_FOLDER}/{file}{CARD_SUFFIX}"


def file_of_card(path: str) -> str | None:
    if not path.startswith(f"{RECORD_FOLDER}/") or not path.endswith(CARD_SUFFIX):
        return None
    return path.removeprefix(f"{RECORD_FOLDER}/").removesuffix(CARD_SUFFIX)


def empty_card() -> Card:
    return Card({}, {}, set())


def read_card(data: bytes, origin: str) -> Card:
    card = empty_card()
    rests_in: list[tuple[str, str]] = []
    points_to: list[tuple[str, Pointer]] = []
    has_version = False
    for number, text in enumerate(data.splitlines(), 1):
        if not text.strip():
            continue
        if text.startswith((b"<<<<<<<", b"=======", b"|||||||", b">>>>>>>")):
            remedy = "delete the markers, and keep the lines of both sides"
            raise HarnessError(f"{origin}:{number}: has the markers of a merge conflict; {remedy}")
        try:
            line = json.loads(text)
            if "version" in line:
                _check_version(line["version"], origin)
                has_version = True
            elif "definition" in line:
                _add_seen(card, line)
            elif "rests_in" in line:
                rests_in.append((_text(line["entry"]), _path(line["rests_in"])))
            elif "points_to" in line:
                pointer = Pointer(_path(line["points_to"]), _text(line.get("or_any", "")))
                points_to.append((_text(line["entry"]), pointer))
            elif "plain" in line:
                card.plain.add(_text(line["plain"]))
            else:
                is_cited = line["evidence"] == "cited"
                entry = EntryLine(_text(line["section"]), _text(line["text"]), is_cited, set(), set())
                card.entries[_text(line["entry"])] = entry
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise HarnessError(f"{origin}:{number}: this line of the record is damaged; {_RECOVERY}") from None
    if not has_version:
        raise HarnessError(f"{origin}: this card of the record has lost its first line; {_RECOVERY}")
    _add_to_entries(card, rests_in, points_to)
    return card


def write_card(card: Card) -> bytes:
    groups: list[list[dict[str, Any]]] = [[{"version": _VERSION}]]
    for entry_id, entry in sorted(card.entries.items()):
        evidence = "cited" if entry.is_cited else "inferred"
        group = [{"entry": entry_id, "section": entry.section, "evidence": evidence, "text": entry.text}]
        group += [{"entry": entry_id, "rests_in": file} for file in sorted(entry.files)]
        group += [_pointer_line(entry_id, pointer) for pointer in sorted(entry.pointers)]
        groups.append(group)
    if card.plain:
        groups.append([{"plain": passage_id} for passage_id in sorted(card.plain)])
    by_definition: dict[str, list[dict[str, Any]]] = {}
    for file, entries in sorted(card.seen.items()):
        for entry_id, definitions in sorted(entries.items()):
            for name, versions in definitions.items():
                lines = by_definition.setdefault(name, [])
                lines += [_seen_line(name, file, entry_id, seen) for seen in versions]
    groups += [by_definition[name] for name in sorted(by_definition)]
    paragraphs = []
    for group in groups:
        paragraphs.append("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in group))
    # A name that is not UTF-8 comes out as an escape that JSON reads back.
    return "\n".join(paragraphs).encode(errors="backslashreplace")


def _add_to_entries(card: Card, rests_in: list[tuple[str, str]], points_to: list[tuple[str, Pointer]]) -> None:
    for entry_id, file in rests_in:
        if entry_id in card.entries:
            card.entries[entry_id].files.add(file)
    for entry_id, pointer in points_to:
        if entry_id in card.entries:
            card.entries[entry_id].pointers.add(pointer)


def _pointer_line(entry_id: str, pointer: Pointer) -> dict[str, Any]:
    line = {"entry": entry_id, "points_to": pointer.path}
    if pointer.pattern:
        line["or_any"] = pointer.pattern
    return line


def _seen_line(name: str, file: str, entry_id: str, seen: Seen) -> dict[str, Any]:
    line: dict[str, Any] = {"definition": name, "for": file, "entry": entry_id, "says": seen.says}
    for key, value in seen._asdict().items():
        if value:
            line[key] = value
    return line


def _add_seen(card: Card, line: dict[str, Any]) -> None:
    imports = []
    for name, origin, home in line.get("imports", ()):
        imports.append(ImportSeen(_text(name), _text(origin), _path(home) if home else ""))
    seen = Seen(
        code=_text(line["code"]),
        signature=_text(line.get("signature", "")),
        renamed=_text(line.get("renamed", "")),
        types=_text(line.get("types", "")),
        uses=_text(line.get("uses", "")),
        imports=tuple(imports),
        private=line.get("private") is True,
        twins=_text(line.get("twins", "")),
        says=_text(line.get("says", "")),
        misread=line.get("misread") is True,
    )
    definitions = card.seen.setdefault(_path(line["for"]), {}).setdefault(_text(line["entry"]), {})
    name = _text(line["definition"])
    versions = definitions.get(name, ())
    if seen not in versions:
        definitions[name] = (*versions, seen)


def _check_version(version: object, origin: str) -> None:
    if isinstance(version, int) and version > _VERSION:
        message = f"has version {version}, and this release reads version {_VERSION}: upgrade module-harness"
        raise HarnessError(f"{origin}: {message}")
    if version != _VERSION:
        raise ValueError(version)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _path(value: object) -> str:
    return _inside_the_project(_text(value))


@lru_cache(maxsize=1000)
def _inside_the_project(path: str) -> str:
    """A card must not lead a reader, or a later write, out of it."""
    parts = path.replace("\\", "/").split("/")
    has_a_drive = path[1:3] in (":/", ":\\")
    is_plain = path == posixpath.normpath(path) and "\0" not in path and not has_a_drive
    if not is_plain or {"", ".", "..", ".git"}.intersection(parts):
        raise ValueError(path)
    return path
