"""# Module: project.includes

Gives a C++ method the access that its class states, where that class or its base is in an included file.

## Spec
- `with_declared_access(workspace, path, data, facts, read_facts, overlay)` gives a `Settled`: the file's facts with
  those visibilities, and the other files that they rest on. The overlay stands in for headers on disk.

## Agentic Contracts
- `with_declared_access` makes a method private if it overrides a virtual one, since it belongs to its base's interface.
- A method whose class is not found stays as it was. `with_declared_access` adds and removes no definition, so an excuse
  stays valid.
- `with_declared_access` seeks an include from the including file's folder and each one above it, and in their `include`
  and `src`. It takes no path above the root, follows a symlink out of it unless `confined`, and parses only a file that
  seems to define the class.

## Evals
- method_takes_its_access_from_the_header: public, protected, private, override → as the class says
- unmarked_override_is_not_public: `virtual` in a base, also of a base and in another file → private
- method_of_an_unknown_class_stays_public: no header, a binary one or a cycle of includes → public
- since_sees_a_header_that_changed: only the header makes a method public → `--since` reports it
- confined_scan_reads_no_header_through_a_link: its class is in a folder linked from outside → a private method counts
  as public only if `confined`
"""

import os
import posixpath
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple

from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.facts import Definition, ModuleFacts, ReadFacts
from module_harness.model.language import VISIBILITIES, Language
from module_harness.workspace.content import content_hash
from module_harness.workspace.files import Overlay, read_source
from module_harness.workspace.root import is_inside
from module_harness.workspace.workspace import Workspace

_INCLUDE_FOLDERS = ("", "include", "src")
_MOST_FILES = 200
_VIRTUAL = re.compile(rb"[^(]*\bvirtual\b")

_ReadHeader = Callable[[str], bytes | None]


class Settled(NamedTuple):
    """A file's facts, in the light of what it includes."""

    facts: ModuleFacts
    rests_on: tuple[tuple[str, bytes], ...] = ()
    """The path and content hash of each other file that was read. The hash is empty where its absence mattered."""


class _File(NamedTuple):
    """The file itself, or one that it includes."""

    path: str
    data: bytes
    language: Language


class _Class(NamedTuple):
    """What the definition of a class says."""

    bases: list[str]
    access: dict[str, str]
    """The visibility of each method that is a symbol."""
    virtuals: set[str]


def with_declared_access(
    workspace: Workspace,
    path: str,
    data: bytes,
    facts: ModuleFacts,
    read_facts: ReadFacts,
    overlay: Overlay,
    *,
    confined: bool = False,
) -> Settled:
    language = workspace.language(path, data)
    if language is None or not language.includes or not facts.definitions:
        return Settled(facts)
    read_header = partial(_read_header, workspace.root, overlay, confined)
    classes = _Classes(workspace, _File(path, data, language), facts, read_facts, read_header)
    definitions = []
    for definition in facts.definitions:
        settled = definition
        if definition.kind == "method" and definition.visibility != "private":
            settled = definition._replace(visibility=_visibility(definition, classes))
        definitions.append(settled)
    return Settled(facts._replace(definitions=tuple(definitions)), tuple(classes.rests_on.items()))


def _visibility(method: Definition, classes: "_Classes") -> str:
    owner = classes.named(method.parent)
    if owner is None:
        return method.visibility
    name = method.name.rpartition(".")[2]
    pending = list(owner.bases)
    seen = set()
    while pending:
        base_name = pending.pop()
        base = classes.named(base_name)
        if base is None or base is owner or base_name in seen:
            continue
        if name in base.virtuals:
            return "private"
        seen.add(base_name)
        pending += base.bases
    return owner.access.get(name, "private")


class _Classes:
    """Finds classes in a file and in those that it includes, which are read nearest first and only on need."""

    def __init__(
        self, workspace: Workspace, own: _File, facts: ModuleFacts, read_facts: ReadFacts, read_header: _ReadHeader
    ) -> None:
        self._read_header = read_header
        self.rests_on: dict[str, bytes] = {}
        self._workspace = workspace
        self._read_facts = read_facts
        self._files = [own]
        self._unread = deque(_includes_of(own))
        self._tried = {own.path}
        self._classes = {own.path: _classes_in(own.data, facts)}
        self.named = cache(self._find)

    def _find(self, name: str) -> _Class | None:
        # Namespaces are no part of a name, but may be written in front of one.
        parts = name.split(".")
        endings = [".".join(parts[start:]) for start in range(len(parts))]
        word = re.escape(parts[-1].encode())
        opening = re.compile(rb"\b(?:class|struct|union)\b[^;{]{0,200}?\b%b\b[^;{]{0,400}\{" % word)
        for file in self._nearest_first():
            if file.path not in self._classes and opening.search(file.data):
                self._classes[file.path] = self._parse(file)
            defined = self._classes.get(file.path, {})
            for ending in endings:
                if ending in defined:
                    return defined[ending]
        # The class may yet appear in one of the places that were tried.
        for path in sorted(self._tried - {self._files[0].path}):
            self.rests_on.setdefault(path, b"")
        return None

    def _nearest_first(self) -> Iterator[_File]:
        yield from list(self._files)
        while self._unread and len(self._files) < _MOST_FILES:
            includer, written = self._unread.popleft()
            file = self._open(includer, written)
            if file is not None:
                self._files.append(file)
                self._unread += _includes_of(file)
                yield file

    def _open(self, includer: str, written: str) -> _File | None:
        language = self._workspace.languages.for_path(written)
        if language is None or not language.declares:
            return None
        for path in _places(includer, written):
            if self.rests_on.get(path):
                return None
            if path in self._tried:
                continue
            self._tried.add(path)
            data = self._read_header(path)
            if data is None:
                continue
            self.rests_on[path] = content_hash(data)
            return _File(path, data, language)
        return None

    def _parse(self, file: _File) -> dict[str, _Class]:
        try:
            return _classes_in(file.data, self._read_facts(file.data, file.language))
        except LanguageError:
            raise
        except HarnessError:
            return {}  # That file has a finding of its own.


def _read_header(root: str, overlay: Overlay, confined: bool, path: str) -> bytes | None:
    if path in overlay:
        return overlay[path]
    full_path = os.path.join(root, path)
    if confined and not is_inside(root, full_path):
        return None
    try:
        return read_source(full_path)
    except HarnessError:
        return None


def _includes_of(file: _File) -> list[tuple[str, str]]:
    found = re.finditer(file.language.includes.encode(), file.data, re.MULTILINE)
    return [(file.path, include[1].decode(errors="replace")) for include in found]


def _places(includer: str, written: str) -> Iterator[str]:
    for folder in PurePosixPath(includer).parents:
        for inner in _INCLUDE_FOLDERS:
            path = posixpath.normpath(folder / inner / written)
            if not path.startswith(("../", "/")):
                yield path


def _classes_in(data: bytes, facts: ModuleFacts) -> dict[str, _Class]:
    classes: dict[str, _Class] = {}
    for definition in facts.definitions or ():
        text = data[definition.start : definition.end]
        owner = classes.get(definition.parent)
        if definition.kind in ("class", "struct"):
            classes.setdefault(definition.name, _Class(_bases(text), {}, set()))
        elif definition.kind == "method" and owner is not None:
            name = definition.name.rpartition(".")[2]
            # Overloads are one symbol, as visible as the most visible.
            levels = (definition.visibility, owner.access.get(name, "private"))
            owner.access[name] = max(levels, key=VISIBILITIES.index)
            if _VIRTUAL.match(text):
                owner.virtuals.add(name)
    return classes


def _bases(class_text: bytes) -> list[str]:
    """`class A : public io::B<int>, C { … }` has `io.B` and `C`."""
    head = class_text.partition(b"{")[0].decode(errors="replace").replace("::", ".")
    listed = re.sub(r"<[^:]*?>(?![^<]*>)", "", head.partition(":")[2])
    names = re.findall(r"(\w[\w.]*)\s*(?:,|$)", listed)
    return [name for name in names if not name.startswith("std.")]
