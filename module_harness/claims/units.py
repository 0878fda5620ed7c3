"""# Module: claims.units

Cuts a file into the named, fingerprinted pieces that entries can rest on.

## Spec
- A `Unit` is all definitions of one name in one file. Its `Ref` has the qualified name, and `Unit.short_name` the last
  part. `Ref.is_named` is false for a unit that is no definition, such as a whole file. `Unit.outside_names` are the
  names by which it could use an import.
- At most one of `Unit.is_data`, `Unit.is_callable` and `Unit.is_type` tells its kind. `Unit.is_declared_here` is false
  for a re-export or an extension, and `Unit.is_implicit` true for a constructor or an override.
- `code_file(path, all_definitions, code)` gives the `CodeFile` of a parsed file. It also has the unit `IMPORTS`, and
  `NAMES` for the names of those units for which `Unit.is_listed` is true.
- `whole_file(path, data, language)` gives that of any other file, which is the one unit `WHOLE_FILE`. `print_of(data)`
  is the fingerprint of such text.
- `CodeFile.units_at(line)` are the innermost units that hold a line, and `CodeFile.lines_of(unit, line_count)` the
  lines that one holds. `CodeFile.named(name)` are those that a name or the end of a qualified name could mean, and
  `CodeFile.all_units()` those that stand for the file.
- `CodeFile.declares(name)` is true for a definition of the file's own. `CodeFile.names_used` are the outside names and
  the types of all its units. `CodeFile.words` are all the words of its code.
- `CodeFile.members_of(owner_name)` are the units directly inside one, or at the top of the file for an empty name.
- `label_of(name, file)` names any unit in a sentence, and `labels_of(refs)` the first three of several.

## Agentic Contracts
- `whole_file` leaves a text's line ends and byte order mark out of its fingerprint. In a language with no grammar it
  also leaves out the comments at the top, where the file's own block is.
- Nothing here reads a file or opens the index, so the hook can afford it.

## Evals
- lines_stand_for_their_definitions: a line in a method, a class's head, a range, an import → those units
- whole_file_ignores_line_ends_and_its_own_block: CRLF, BOM or a new entry → the same fingerprint
"""

from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from module_harness.claims.entries import EXISTS
from module_harness.model.facts import Definition, DefinitionRole
from module_harness.model.fingerprint import TOP, CodePrint, FileCode
from module_harness.model.language import Language
from module_harness.syntax.reading import read_head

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


class Ref(NamedTuple):
    """A definition, by its file and qualified name."""

    file: str
    name: str

    @property
    def is_named(self) -> bool:
        """A name in brackets stands for a file, or for a part of one."""
        return not self.name.startswith("(")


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
    def outside_names(self) -> set[str]:
        """The first word of each name that it uses, which is the one that an import could give."""
        return {(use.qualifier or use.name).partition(".")[0] for use in self.print.uses}

    @property
    def is_data(self) -> bool:
        # C has its constants as macros.
        is_a_constant_macro = self.kind == "macro" and self.short_name.isupper()
        return self.role in ("field", "variant") or self.kind in _DATA_KINDS or is_a_constant_macro

    @property
    def is_callable(self) -> bool:
        return self.kind in _CALLABLE_KINDS and not self.is_data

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

    def __init__(
        self, path: str, units: Iterable[Unit], imports: dict[str, tuple[str, ...]], *, has_error: bool = False
    ) -> None:
        self.path = path
        self.has_error = has_error
        self.imports = imports
        self.units = {unit.ref.name: unit for unit in units}
        self._by_short_name: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            self._by_short_name.setdefault(unit.short_name, []).append(unit)
            for alias in unit.aliases:
                self._by_short_name.setdefault(alias.rpartition(".")[2], []).append(unit)

    def declares(self, name: str) -> bool:
        return name in self.units and self.units[name].is_declared_here

    def named(self, name: str) -> list[Unit]:
        if name in self.units:
            return [self.units[name]]
        owner, _, short_name = name.rpartition(".")
        found = []
        for unit in self._by_short_name.get(short_name, ()):
            if not owner or f".{unit.parent}".endswith(f".{owner}") or unit.ref.name.endswith(f".{name}"):
                found.append(unit)
        return found

    def members_of(self, owner_name: str) -> list[Unit]:
        return self._by_parent.get(owner_name, [])

    def units_at(self, line: int) -> list[Unit]:
        if WHOLE_FILE in self.units:
            cases = [unit for unit in self.units.values() if unit.role == "test" and unit.line == line]
            return cases or [self.units[WHOLE_FILE]]
        return self._holders.get(line) or [self.units[TOP]]

    def lines_of(self, unit: Unit, line_count: int) -> list[int]:
        spans = unit.spans or ((1, line_count),)
        covered: set[int] = set()
        for first, last in spans:
            covered.update(range(first, min(last, line_count) + 1))
        lines = sorted(covered)
        if WHOLE_FILE in self.units:
            return lines
        return [line for line in lines if any(holder is unit for holder in self.units_at(line))]

    def all_units(self) -> list[Unit]:
        """Each unit answers for the imports that it uses, so `IMPORTS` is needed only if some are passed on."""
        passes_some_on = not self.names_used.issuperset(self.imports)
        return [unit for name, unit in self.units.items() if name != IMPORTS or passes_some_on]

    @cached_property
    def names_used(self) -> set[str]:
        names: set[str] = set()
        for unit in self.units.values():
            names.update(unit.outside_names, unit.print.type_names)
        return names

    @cached_property
    def words(self) -> set[str]:
        words: set[str] = set()
        for unit in self.units.values():
            words.update(unit.print.words)
        return words

    @cached_property
    def _by_parent(self) -> dict[str, list[Unit]]:
        by_parent: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            by_parent.setdefault(unit.parent, []).append(unit)
        return by_parent

    @cached_property
    def _holders(self) -> dict[int, list[Unit]]:
        """The innermost units that hold each line. A line on which several start belongs to all of them."""
        spans = []
        for unit in self.units.values():
            spans += [(first, last, unit) for first, last in unit.spans]
        # The longest come first, so that those inside them take their lines.
        spans.sort(key=lambda span: span[1] - span[0], reverse=True)
        holders: dict[int, list[Unit]] = {}
        starters: dict[int, list[Unit]] = {}
        for first, last, unit in spans:
            for line in range(first, last + 1):
                holders[line] = [unit]
            starters.setdefault(first, []).append(unit)
        return holders | starters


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


def code_file(path: str, all_definitions: Iterable[Definition], code: FileCode) -> CodeFile:
    prints = code.prints
    by_name: dict[str, list[Definition]] = {}
    for definition in all_definitions:
        by_name.setdefault(definition.name, []).append(definition)
    units = []
    for name, definitions in by_name.items():
        # A type may be extended above the place where it is declared.
        first = min(definitions, key=lambda definition: definition.kind == "extension")
        is_private = all(definition.visibility != "public" for definition in definitions)
        spans = tuple((definition.first_line, definition.last_line) for definition in definitions)
        aliases = tuple(alias.name for alias in first.aliases if alias.name != name)
        # In `const {a} = require("b")`, nothing is left of the definition once the import is taken out.
        is_only_imported = name in code.imports and not prints[name].words
        kind = "re-export" if is_only_imported else first.kind
        ref = Ref(path, name)
        units.append(Unit(ref, kind, first.role, is_private, first.parent, first.line, spans, prints[name], aliases))
    units.append(_unit_of_file(Ref(path, TOP), prints[TOP]))
    # A private helper matters only through the code that uses it.
    names = "\n".join(sorted(unit.ref.name for unit in units if unit.is_listed))
    units.append(_unit_of_file(Ref(path, NAMES), print_of(names.encode(errors="replace"))))
    imports = "\n".join(" ".join((name, *origin)) for name, origin in sorted(code.imports.items()))
    units.append(_unit_of_file(Ref(path, IMPORTS), print_of(imports.encode(errors="replace"))))
    return CodeFile(path, units, code.imports, has_error=code.has_error)


def whole_file(path: str, data: bytes, language: Language | None) -> CodeFile:
    if b"\0" in data:
        return CodeFile(path, [_unit_of_file(Ref(path, WHOLE_FILE), print_of(data))], {})
    if language is not None and not language.grammar:
        opening = read_head(data, language).opening
        kept = [data[piece.start : piece.end] for piece in opening.pieces if piece.role != "header"]
        data = b"\n".join([*kept, data[opening.code :]])
    text = b"\n".join(data.removeprefix(BOM_UTF8).splitlines()).rstrip(b"\n")
    return CodeFile(path, [_unit_of_file(Ref(path, WHOLE_FILE), print_of(text))], {})


def _unit_of_file(ref: Ref, code_print: CodePrint) -> Unit:
    return Unit(ref, "file", "other", False, "", 1, (), code_print)


def print_of(data: bytes) -> CodePrint:
    hashed = blake2b(data, digest_size=6).hexdigest()
    return CodePrint(hashed, hashed, "", "", (), (), (), ())
