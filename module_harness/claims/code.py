"""# Module: claims.code

The project's code as entries can rest on it: files made of named, fingerprinted pieces.

## Spec
- `Codebase(snapshot)` reads files through the index. `Codebase.file(path)` gives a `CodeFile`, or None if it is absent
  or cannot be read; `Codebase.unit(ref)` gives one `Unit`; `Codebase.load(paths)` reads many files at once.
- A unit is all definitions of one name in one file. `Unit.short_name`, `Unit.is_data`, `Unit.is_callable`,
  `Unit.is_type`, `Unit.is_declared_here`, `Unit.is_listed` and `Unit.is_implicit` say what sort it is.
- `CodeFile.units_at(line)` are the innermost units that hold a line, and `CodeFile.lines_of(unit, line_count)` the
  lines that one holds. `CodeFile.named(name)` are those that a name or the end of a qualified name could mean, and
  `CodeFile.all_units()` those that stand for the file.
- `units_in(path, data, language, store)` builds a `CodeFile` from other bytes, such as an old version's.
- A file whose definitions are not read is the one unit `WHOLE_FILE`. Any other also has `NAMES` and `IMPORTS`,
  for its lists of definitions and of imports. `label_of(name, file)` names any unit in a sentence, and
  `labels_of(refs)` the first few of several.

## Agentic Contracts
- The fingerprint of a whole file leaves out its line ends, its byte order mark and, in a known language, the comments
  at its top, where its own block is.
- Nothing is read through a symlink that leaves the project.

## Evals
- lines_stand_for_their_definitions: a line in a method, a class's head, a range, an import → those units
- whole_file_ignores_line_ends_and_its_own_block: CRLF, BOM or a new entry → the same fingerprint
"""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from module_harness.claims.entries import EXISTS
from module_harness.claims.record import Ref
from module_harness.index.facts import CODE, DefinedCode, answer
from module_harness.index.snapshot import Snapshot
from module_harness.index.store import Store
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Definition, DefinitionRole
from module_harness.model.fingerprint import TOP, CodePrint
from module_harness.model.language import Language
from module_harness.syntax.reading import read_head
from module_harness.workspace.root import is_inside

WHOLE_FILE = "(file)"
NAMES = "(names)"
IMPORTS = "(imports)"

_MOST_LABELS = 3
_DATA_KINDS = ("constant", "variable", "field", "variant")
_CALLABLE_KINDS = (
    "function",
    "method",
    "macro",
    "property",
    "indexer",
    "operator",
    "initializer",
    "block",
    "call",
    "test",
)


class Unit(NamedTuple):
    """A piece of code that an entry can rest on."""

    ref: Ref
    kind: str
    role: DefinitionRole
    is_private: bool
    parent: str
    line: int
    spans: tuple[tuple[int, int], ...]
    """The first and last line of each of its definitions."""
    print: CodePrint
    aliases: tuple[str, ...] = ()
    """The other names that it is exported by."""

    @property
    def short_name(self) -> str:
        return self.ref.name.rpartition(".")[2]

    @property
    def is_data(self) -> bool:
        return self.role in ("field", "variant") or self.kind in _DATA_KINDS

    @property
    def is_callable(self) -> bool:
        return self.kind in _CALLABLE_KINDS

    @property
    def is_type(self) -> bool:
        return not self.is_data and not self.is_callable and self.kind not in ("file", "impl", "re-export")

    @property
    def is_declared_here(self) -> bool:
        return self.kind not in ("re-export", "extension")

    @property
    def is_listed(self) -> bool:
        """It is among the names that `NAMES` stands for."""
        return bool(self.spans) and self.role != "test" and (self.is_implicit or not self.is_private)

    @property
    def is_implicit(self) -> bool:
        """It runs when its type is used, without being named."""
        return self.role in ("constructor", "override")


class CodeFile:
    """The units of one file."""

    def __init__(self, path: str, units: Iterable[Unit], imports: dict[str, tuple[str, ...]]) -> None:
        self.path = path
        self.imports = imports
        self.units = {unit.ref.name: unit for unit in units}
        self._by_short_name: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            self._by_short_name.setdefault(unit.short_name, []).append(unit)
            for alias in unit.aliases:
                self._by_short_name.setdefault(alias.rpartition(".")[2], []).append(unit)

    def named(self, name: str) -> list[Unit]:
        if name in self.units:
            return [self.units[name]]
        owner, _, short_name = name.rpartition(".")
        found = []
        for unit in self._by_short_name.get(short_name, ()):
            if not owner or f".{unit.parent}".endswith(f".{owner}") or unit.ref.name.endswith(f".{name}"):
                found.append(unit)
        return found

    def units_at(self, line: int) -> list[Unit]:
        if WHOLE_FILE in self.units:
            return [self.units[WHOLE_FILE]]
        return self._holders.get(line) or [self.units[TOP]]

    def lines_of(self, unit: Unit, line_count: int) -> list[int]:
        spans = unit.spans or ((1, line_count),)
        lines = sorted({line for first, last in spans for line in range(first, min(last, line_count) + 1)})
        return [line for line in lines if any(holder is unit for holder in self.units_at(line))]

    def all_units(self) -> list[Unit]:
        """Each unit answers for the imports that it uses, so `IMPORTS` is needed only if some are passed on."""
        used = {use.qualifier or use.name for unit in self.units.values() for use in unit.print.uses}
        used.update(name for unit in self.units.values() for name in unit.print.type_names)
        passes_some_on = not used.issuperset(self.imports)
        return [unit for name, unit in self.units.items() if name != IMPORTS or passes_some_on]

    @cached_property
    def _holders(self) -> dict[int, list[Unit]]:
        """The innermost units that hold each line. A line on which several start belongs to all of them."""
        spans = [(first, last, unit) for unit in self.units.values() for first, last in unit.spans]
        spans.sort(key=lambda span: span[1] - span[0], reverse=True)
        holders: dict[int, list[Unit]] = {}
        starters: dict[int, list[Unit]] = {}
        for first, last, unit in spans:
            for line in range(first, last + 1):
                holders[line] = [unit]
            starters.setdefault(first, []).append(unit)
        return holders | starters


class Codebase:
    """The files of one snapshot, read as they are asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._files: dict[str, CodeFile | None] = {}

    def file(self, path: str) -> CodeFile | None:
        if path not in self._files:
            self.load([path])
        return self._files[path]

    def unit(self, ref: Ref) -> Unit | None:
        file = self.file(ref.file)
        if file is None:
            return None
        return file.units.get(ref.name)

    def load(self, paths: Iterable[str]) -> None:
        tree = self.snapshot.tree
        new_paths = [path for path in paths if path not in self._files]
        self._files.update(dict.fromkeys(new_paths))
        inside = [path for path in new_paths if self._is_readable(path)]
        answers = self.snapshot.ask(CODE, filter(self._has_grammar, inside))
        for path in tree.present(inside):
            code = answers.get(path)
            if code is not None and code.code is not None:
                self._files[path] = _code_file(path, code)
                continue
            try:
                self._files[path] = _whole_file(path, tree.read(path), tree.language(path))
            except HarnessError:
                continue

    def _has_grammar(self, path: str) -> bool:
        language = self.snapshot.tree.language(path)
        return language is not None and bool(language.grammar)

    def _is_readable(self, path: str) -> bool:
        root = self.snapshot.workspace.root
        return is_inside(root, os.path.join(root, path))


def label_of(name: str, file: str) -> str:
    labels = {
        WHOLE_FILE: file,
        EXISTS: file,
        TOP: f"the top-level code of {file}",
        NAMES: f"the list of definitions in {file}",
        IMPORTS: f"the list of imports in {file}",
    }
    return labels.get(name, f"`{name}`")


def labels_of(refs: Sequence[Ref]) -> str:
    labels = ", ".join(label_of(ref.name, ref.file) for ref in refs[:_MOST_LABELS])
    if len(refs) > _MOST_LABELS:
        return f"{labels} and {len(refs) - _MOST_LABELS} more"
    return labels


def units_in(path: str, data: bytes, language: Language | None, store: Store) -> CodeFile:
    if language is not None and language.grammar:
        code = answer(store, CODE, data, language)
        if code.code is not None:
            return _code_file(path, code)
    return _whole_file(path, data, language)


def _code_file(path: str, defined: DefinedCode) -> CodeFile:
    assert defined.code is not None
    prints = defined.code.prints
    by_name: dict[str, list[Definition]] = {}
    for definition in defined.definitions:
        by_name.setdefault(definition.name, []).append(definition)
    units = []
    for name, definitions in by_name.items():
        # A type may be extended above the place where it is declared.
        first = min(definitions, key=lambda definition: definition.kind == "extension")
        is_private = all(definition.visibility != "public" for definition in definitions)
        spans = tuple((definition.first_line, definition.last_line) for definition in definitions)
        aliases = tuple(alias.name for alias in first.aliases if alias.name != name)
        ref = Ref(path, name)
        units.append(
            Unit(ref, first.kind, first.role, is_private, first.parent, first.line, spans, prints[name], aliases)
        )
    units.append(_unit_of_file(Ref(path, TOP), prints[TOP]))
    # A private helper matters only through the code that uses it.
    names = "\n".join(sorted(unit.ref.name for unit in units if unit.is_listed))
    units.append(_unit_of_file(Ref(path, NAMES), _print_of(names.encode(errors="replace"))))
    imports = "\n".join(" ".join((name, *origin)) for name, origin in sorted(defined.code.imports.items()))
    units.append(_unit_of_file(Ref(path, IMPORTS), _print_of(imports.encode(errors="replace"))))
    return CodeFile(path, units, defined.code.imports)


def _whole_file(path: str, data: bytes, language: Language | None) -> CodeFile:
    if b"\0" in data:
        return CodeFile(path, [_unit_of_file(Ref(path, WHOLE_FILE), _print_of(data))], {})
    if language is not None and not language.grammar:
        opening = read_head(data, language).opening
        kept = [data[piece.start : piece.end] for piece in opening.pieces if piece.role != "header"]
        data = b"\n".join([*kept, data[opening.code :]])
    text = b"\n".join(data.removeprefix(BOM_UTF8).splitlines()).rstrip(b"\n")
    return CodeFile(path, [_unit_of_file(Ref(path, WHOLE_FILE), _print_of(text))], {})


def _unit_of_file(ref: Ref, code_print: CodePrint) -> Unit:
    return Unit(ref, "file", "other", False, "", 1, (), code_print)


def _print_of(data: bytes) -> CodePrint:
    hashed = blake2b(data, digest_size=6).hexdigest()
    return CodePrint(hashed, hashed, "", "", (), (), ())
