"""# Module: claims.naming

Finds what a passage of a page names: files, folders and definitions anywhere in the project.

## Spec
- `Naming.of(text, page)` gives the units and paths that a passage has `Named`, and `Named.is_empty` is true if there
  are none.
- `Naming.prepare(texts)` searches the project once for the names of many passages, which `Naming.of` would do for each.

## Agentic Contracts
- Among namesakes, `Naming.of` prefers those outside tests, then those where the passage points, then those under the
  page's folder, and then those that are no members. A name that still has more than three is taken for none of them.
- `Naming.of` never takes a plain word, such as `model`, for a field, a variant or test code. `main` with no brackets is
  taken for git's branch.
- `Naming.prepare` asks for the definitions only of files whose text has a sought name, and does not search an unchanged
  file again for the same names.

## Evals
- names_are_found_anywhere_in_the_project: function, member, `module.name`, `path::name`, `path:12` → that definition
- namesakes_are_told_apart_by_the_passage: five `run`s → none alone; one beside its file's path or its page
- common_words_name_no_fields: `model`, a field of a class, or the branch `main` → no entry
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple
from zlib import crc32

from module_harness.claims.cards import Pointer
from module_harness.claims.code import Codebase
from module_harness.claims.places import units_on_lines
from module_harness.claims.pointers import Pointers
from module_harness.claims.spans import WrittenName, WrittenPath, names_in, paths_in
from module_harness.claims.units import WHOLE_FILE, Ref, Unit
from module_harness.evals.file_names import name_key
from module_harness.index.facts import DEFINITIONS
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Definition

_MOST_NAMESAKES = 3
_USUAL_BRANCH = "main"
_WORD = re.compile(rb"[\w$\x80-\xff]+")


class Named(NamedTuple):
    """All of the project that one passage names."""

    units: list[Unit]
    pointers: list[Pointer]

    @property
    def is_empty(self) -> bool:
        return not self.units and not self.pointers


class _Found(NamedTuple):
    """A definition that a name could mean."""

    file: str
    definition: Definition
    is_test: bool


class _Searched(NamedTuple):
    """Whether a file had one of the sought words."""

    content: bytes
    sought: int
    has_one: bool


class Naming:
    """The names of one project, as pages use them."""

    def __init__(self, codebase: Codebase, pointers: Pointers) -> None:
        self._codebase = codebase
        self._snapshot = codebase.snapshot
        self._pointers = pointers
        self._found: dict[str, list[_Found]] = {}
        self.of = cache(self._find_named)

    def prepare(self, texts: Iterable[str]) -> None:
        sought: set[str] = set()
        for text in texts:
            for written in names_in(text):
                sought.update((written.owner, written.name))
        sought -= {"", *self._found}
        if not sought:
            return
        for word in sought:
            self._found[word] = []
        files = self._files_with(sought)
        digests = self._snapshot.digests(files)
        for path, definitions in self._snapshot.ask(DEFINITIONS, files).items():
            language = self._snapshot.tree.language(path)
            wanted = sought.difference(language.never_claims.split() if language else ())
            for definition in definitions:
                name = definition.name.rpartition(".")[2]
                if name in wanted and definition.kind not in ("re-export", "extension", "impl"):
                    is_test = "test" in (definition.role, digests[path].role)
                    self._found[name].append(_Found(path, definition, is_test))

    def _find_named(self, text: str, page: str) -> Named:
        self.prepare([text])
        units = []
        pointers = []
        for path in paths_in(text):
            pointer = self._pointers.find(path.path, page)
            if pointer is not None and pointer.path != page:
                pointers.append(pointer)
                units += self._units_in(path, pointer)
        file_names = {posixpath.basename(pointer.path) for pointer in pointers}
        for written in names_in(text):
            # `cart.py` also has the form of a member.
            dotted_name = f"{written.owner}.{written.name}".removeprefix(".")
            if written.is_called or dotted_name not in file_names:
                units += self._units_named(written, pointers, page)
        return Named(list({unit.ref: unit for unit in units}.values()), sorted(set(pointers)))

    def _units_in(self, written: WrittenPath, pointer: Pointer) -> list[Unit]:
        """Those after a path, as in `cart.py::total` or `cart.py:12`."""
        if not (written.name or written.lines) or len(self._pointers.matches(pointer)) > 1:
            return []
        if pointer.path not in self._snapshot.tree.paths:
            return []
        file = self._codebase.file(pointer.path)
        if file is None or WHOLE_FILE in file.units:
            return []
        if written.lines is None:
            return file.named(written.name.replace("::", ".").replace("#", "."))
        try:
            return units_on_lines(file, *written.lines, self._codebase)
        except HarnessError:
            return []

    def _units_named(self, written: WrittenName, pointers: list[Pointer], page: str) -> list[Unit]:
        candidates = self._candidates(written)
        places = tuple(f"{pointer.path}/" for pointer in pointers)
        page_folder = page[: page.rfind("/") + 1]
        candidates = _preferring(candidates, lambda found: not found.is_test)
        candidates = _preferring(candidates, lambda found: f"{found.file}/".startswith(places))
        candidates = _preferring(candidates, lambda found: found.file.startswith(page_folder))
        candidates = _preferring(candidates, lambda found: not found.definition.parent)
        refs = sorted({Ref(found.file, found.definition.name) for found in candidates})
        if len(refs) > _MOST_NAMESAKES:
            return []
        return [unit for unit in map(self._codebase.unit, refs) if unit is not None]

    def _candidates(self, written: WrittenName) -> list[_Found]:
        namesakes = self._found[written.name]
        if written.is_plain_word and written.name == _USUAL_BRANCH:
            return []
        if written.is_plain_word:
            return [found for found in namesakes if not found.is_test and not _is_a_stored_member(found.definition)]
        if written.owner in ("", "self", "this"):
            return namesakes
        owned = [found for found in namesakes if _belongs_to(found, written.owner)]
        if owned or not written.owner[0].isupper():
            return owned
        # The member may be inherited or generated, and its type is still named.
        return [found for found in self._found[written.owner] if not found.definition.parent]

    def _files_with(self, sought: set[str]) -> list[str]:
        snapshot = self._snapshot
        words = {word.encode(errors="replace") for word in sought}
        checksum = crc32(b" ".join(sorted(words)))
        paths = [path for path, language in snapshot.tree.paths.items() if language is None or language.grammar]
        paths = [path for path, digest in snapshot.digests(paths).items() if digest.role not in ("data", "unknown")]
        table = snapshot.tables.named("sought-words", _Searched)
        remembered = table.rows(paths)
        files = []
        for path in paths:
            searched = remembered.get(path)
            if searched is None or (searched.content, searched.sought) != (snapshot.content(path), checksum):
                has_one = not words.isdisjoint(_WORD.findall(self._read(path)))
                searched = _Searched(snapshot.content(path), checksum, has_one)
                table.set(path, searched)
            if searched.has_one:
                files.append(path)
        return files

    def _read(self, path: str) -> bytes:
        try:
            return self._snapshot.tree.read(path)
        except HarnessError:
            return b""


def _preferring(candidates: list[_Found], is_better: Callable[[_Found], bool]) -> list[_Found]:
    return list(filter(is_better, candidates)) or candidates


def _is_a_stored_member(definition: Definition) -> bool:
    return definition.role in ("field", "variant") or definition.kind in ("field", "variant", "property")


def _belongs_to(found: _Found, owner: str) -> bool:
    """The owner is its type, or else its file or folder."""
    if found.definition.parent:
        return name_key(found.definition.parent.rpartition(".")[2]) == name_key(owner)
    *folders, stem = posixpath.splitext(found.file)[0].split("/")
    return name_key(owner) in map(name_key, [stem, *folders[-1:]])
