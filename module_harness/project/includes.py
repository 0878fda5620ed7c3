"""# Module: project.includes

Gives a C++ file's facts what its headers say: the access that a method's class states, and the names that macros make.

## Spec
- `with_declared_access(workspace, path, data, facts, read_facts, overlay)` gives a `Settled`: the file's facts with
  those visibilities and names, and the other files that they rest on. The overlay stands in for headers on disk.

## Agentic Contracts
- `with_declared_access` makes a method private if it overrides a virtual one, since it belongs to its base's interface.
  Beside `using Base::name;` it takes the method for an overload.
- `with_declared_access` gives a constant the visibility that the file's own header declares it with.
- A method whose class is not found stays as it was. `with_declared_access` changes no definition.
- `with_declared_access` parses a header only if it seems to define the class, or is the file's own and seems to
  have an `extern` constant.

## Evals
- method_takes_its_access_from_the_header: public, protected, private, override → as the class says
- unmarked_override_is_not_public: `virtual` in a base, also of a base and in another file → private
- method_of_an_unknown_class_stays_public: no header, a binary one or a cycle of includes → public
- since_sees_a_header_that_changed: only the header makes a method public → `--since` reports it
"""

import re
from functools import cache, partial
from typing import NamedTuple

from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.facts import ModuleFacts, ReadFacts, Symbol, distinct_symbols
from module_harness.model.language import VISIBILITIES
from module_harness.project.headers import File, Headers
from module_harness.workspace.files import Overlay
from module_harness.workspace.workspace import Workspace

_VIRTUAL = re.compile(rb"[^(]*\bvirtual\b")
_MAY_BE_A_MACRO = re.compile(rb"[\s*&:][A-Z][A-Z\d_]{2}\w*+ ?\(")


class Settled(NamedTuple):
    """A file's facts, in the light of what it includes."""

    facts: ModuleFacts
    rests_on: tuple[tuple[str, bytes], ...] = ()
    """The path and content hash of each other file that was read. The hash is empty where its absence mattered."""


class _Class(NamedTuple):
    """What the definition of a class says."""

    name: str
    bases: list[str]
    overloads: set[str]
    """The names that it takes over with `using Base::name;`, so as to add overloads."""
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
    if language is None or not language.includes or facts.symbols is None:
        return Settled(facts)
    headers = Headers(workspace, File(path, data, language), overlay, confined)
    facts = _with_access(headers.own, facts, headers, read_facts)
    # The edit hook pays for each import.
    if language.preprocessed and _MAY_BE_A_MACRO.search(data):
        from module_harness.project.made_names import with_made_names

        facts = with_made_names(facts, headers, partial(_read_expanded, headers, read_facts))
    return Settled(facts, tuple(headers.rests_on.items()))


def _read_expanded(headers: Headers, read_facts: ReadFacts, file: File) -> ModuleFacts | None:
    facts = _facts_of(file, read_facts)
    if facts is None:
        return None
    return _with_access(file, facts, headers, read_facts)


def _with_access(own: File, facts: ModuleFacts, headers: Headers, read_facts: ReadFacts) -> ModuleFacts:
    classes = _Classes(own, facts, headers, read_facts)
    externs = cache(partial(_externs, headers, read_facts))
    symbols = []
    for symbol in facts.symbols or ():
        settled = symbol
        is_private = symbol.visibility == "private"
        if symbol.kind == "method" and not is_private:
            settled = _as_its_class_says(symbol, classes)
        elif symbol.kind == "variable" and is_private:
            settled = symbol._replace(visibility=externs().get(symbol.name, "private"))
        symbols.append(settled)
    return facts._replace(symbols=distinct_symbols(symbols))


def _externs(headers: Headers, read_facts: ReadFacts) -> dict[str, str]:
    """The visibility of each variable of the file's own header."""
    header = headers.own_header()
    if header is None or not re.search(rb"extern [^;(\"]*\bconst\b", header.data):
        return {}
    facts = _facts_of(header, read_facts)
    symbols = facts.symbols if facts else None
    return {symbol.name: symbol.visibility for symbol in symbols or () if symbol.kind == "variable"}


def _as_its_class_says(method: Symbol, classes: "_Classes") -> Symbol:
    parent, _, name = method.name.rpartition(".")
    owner = classes.named(parent)
    if owner is None:
        return method
    method = method._replace(visibility=_visibility(name, owner, classes))
    if owner.name == parent:
        return method
    # It was written with its namespace.
    return method._replace(name=f"{owner.name}.{name}", declared_as=method.name)


def _visibility(name: str, owner: _Class, classes: "_Classes") -> str:
    pending = [] if name in owner.overloads else list(owner.bases)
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

    def __init__(self, own: File, facts: ModuleFacts, headers: Headers, read_facts: ReadFacts) -> None:
        self._headers = headers
        self._read_facts = read_facts
        self._classes = {own.path: _classes_in(own.data, facts)}
        self.named = cache(self._find)

    def _find(self, name: str) -> _Class | None:
        # Namespaces are no part of a name, but may be written in front of one.
        parts = name.split(".")
        endings = [".".join(parts[start:]) for start in range(len(parts))]
        word = re.escape(parts[-1].encode())
        opening = re.compile(rb"\b(?:class|struct|union)\b[^;{]{0,200}?\b%b\b[^;{]{0,400}\{" % word)
        for file in self._headers.nearest_first():
            if file.path not in self._classes and opening.search(file.data):
                self._classes[file.path] = self._parse(file)
            defined = self._classes.get(file.path, {})
            for ending in endings:
                if ending in defined:
                    return defined[ending]
        return None

    def _parse(self, file: File) -> dict[str, _Class]:
        facts = _facts_of(file, self._read_facts)
        return _classes_in(file.data, facts) if facts else {}


def _facts_of(file: File, read_facts: ReadFacts) -> ModuleFacts | None:
    try:
        return read_facts(file.data, file.language)
    except LanguageError:
        raise
    except HarnessError:
        return None  # A header that cannot be read has a finding of its own.


def _classes_in(data: bytes, facts: ModuleFacts) -> dict[str, _Class]:
    classes: dict[str, _Class] = {}
    for definition in facts.definitions:
        text = data[definition.start : definition.end]
        owner = classes.get(definition.parent)
        if definition.kind in ("class", "struct"):
            overloads = set(re.findall(r"using [^;=]*::(\w+);", text.decode(errors="replace")))
            classes.setdefault(definition.name, _Class(definition.name, _bases(text), overloads, {}, set()))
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
