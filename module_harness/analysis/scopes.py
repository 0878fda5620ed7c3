"""# Module: analysis.scopes

Finds what a quoted name stands for, as the language would.

## Spec
- `Names(home, language, surroundings)` resolves names from one `Home`, which is a file with its outline. Each result is
  a `Found`, whose `Found.shape` is the definition. `Names.own_module` is what other files call this one.
- `Names.here(name)` are the file's own definitions with that last name, and `Names.type_named(name, home)` is the one
  type that a name means. `Names.owner_named(qualifiers)` is the type that stands before a quoted member.
  `Names.members(owner, name)` gives a type's `Members` of that name, inherited ones too.
  `Names.constructors(owner)` gives its constructors, and `Names.shared(name)` what other files lend this one.
  `named_in(home, name)` are any file's definitions with a last name, and `is_extension_method(signature)` is true
  where a signature names the type that it is called on.
- `lies_within(found, outer_names)` is true if each of those names is in a definition's path, name or namespaces.
- `Surroundings` is the rest of the project: `Surroundings.imported`, `Surroundings.in_module`, `Surroundings.sharing`,
  `Surroundings.passed_on` and `Surroundings.holding` each lead to other files.
- `Alone` stands in where there is only one file: `Alone.imported`, `Alone.in_module`, `Alone.sharing`,
  `Alone.passed_on` and `Alone.holding` raise `UnsettledError`.

## Agentic Contracts
- `Names.type_named` and `Names.members` do not ask the surroundings for what the file itself declares, unless
  `everywhere` is given.
- Where `Names.members` finds nothing, its answer is complete only if every base is known, and none is open or damaged.

## Evals
- members_are_found_where_the_language_finds_them: base, embedded field, other `impl`, header → no finding until it goes
  (test: test_members_are_found_where_the_language_finds_them)
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from module_harness.analysis.habits import habits_of
from module_harness.evals.file_names import name_key
from module_harness.model.language import Language
from module_harness.model.outline import Outline, Shape, Signature
from module_harness.workspace.folders import bare_name

_LONGEST_LINEAGE = 10


class Home:
    """A file, with its names by their last parts."""

    def __init__(self, path: str, outline: Outline) -> None:
        self.path = path
        self.outline = outline
        self.names: dict[str, list[str]] = {}
        self.namespaces: set[str] = set()
        """Those in which it has a function."""
        for name, shape in outline.shapes.items():
            self.names.setdefault(name.rpartition(".")[2], []).append(name)
            if shape.kind == "function":
                self.namespaces.update(shape.namespaces)


class Found(NamedTuple):
    """A name of a file's outline."""

    home: Home
    name: str

    @property
    def shape(self) -> Shape:
        return self.home.outline.shapes[self.name]


class Members(NamedTuple):
    """What was found under one name."""

    found: list[Found]
    is_complete: bool


class UnsettledError(Exception):
    """The answer lies in other files."""


class Surroundings(Protocol):
    """The rest of the project, as one file sees it."""

    def imported(self, name: str, home: Home) -> list[Found] | None:
        """None if the file does not import the name; empty if it comes from outside the project."""

    def in_module(self, module: str, name: str, home: Home) -> list[Found]:
        """What a module that the file imports has under that name."""

    def sharing(self, name: str, home: Home) -> list[Home]:
        """The files with that word whose names this one sees without importing them."""

    def passed_on(self, name: str, home: Home) -> Members:
        """What the file re-exports under that name without listing it."""

    def holding(self, word: str, home: Home) -> list[Home]:
        """All other files whose code has a word."""


class Alone:
    """The surroundings of a file that is read by itself: they cannot answer."""

    def imported(self, name: str, home: Home) -> list[Found] | None:
        raise UnsettledError

    def in_module(self, module: str, name: str, home: Home) -> list[Found]:
        raise UnsettledError

    def sharing(self, name: str, home: Home) -> list[Home]:
        raise UnsettledError

    def passed_on(self, name: str, home: Home) -> Members:
        raise UnsettledError

    def holding(self, word: str, home: Home) -> list[Home]:
        raise UnsettledError


class Names:
    """Looks names up from one file."""

    def __init__(self, home: Home, language: Language, surroundings: Surroundings) -> None:
        self.home = home
        self.language = language
        self.surroundings = surroundings
        self.allows, self._known_bases = habits_of(language)

    @property
    def own_module(self) -> str:
        if self.language.package_is_folder:
            folder = self.home.path.rpartition("/")[0]
            return folder.rpartition("/")[2]
        return bare_name(self.home.path)

    def here(self, name: str) -> list[Found]:
        return named_in(self.home, name)

    def shared(self, name: str) -> list[Found]:
        found = []
        if self.language.package_is_folder or "includes" in self.allows:
            for other in self.surroundings.sharing(name, self.home):
                found += named_in(other, name)
        return found

    def type_named(self, name: str, home: Home) -> Found | None:
        found = [namesake for namesake in named_in(home, name) if namesake.shape.kind not in ("extension", "re-export")]
        # An embedded field has its type's name.
        found = [namesake for namesake in found if namesake.shape.is_type or "." not in namesake.name]
        if not found:
            found = self._declared_elsewhere(name, home)
        if len(found) == 1 and found[0].shape.is_type:
            return found[0]
        return None

    def owner_named(self, qualifiers: Sequence[str]) -> Found | None:
        *outer_names, name = qualifiers
        owner = self.type_named(name, self.home)
        if owner is not None and lies_within(owner, outer_names):
            return owner
        return None

    def members(self, owner: Found, name: str, *, everywhere: bool = False) -> Members:
        """Without `everywhere`, the nearest that has the name ends the search."""
        found: list[Found] = []
        is_complete = name not in self._known_bases.get("*", ())
        seen = set()
        pending = [owner]
        while pending and (everywhere or not found):
            current = pending.pop(0)
            if (current.home.path, current.name) in seen:
                continue
            seen.add((current.home.path, current.name))
            own = _members_of(current, name)
            if own and not everywhere:
                return Members(own, is_complete)
            for part in self._parts(current):
                in_part = _members_of(part, name)
                found += in_part
                bases = self._bases(part, name)
                pending += bases.found
                is_complete = is_complete and bases.is_complete and not _may_hide(part, name, bool(in_part))
        return Members(found, is_complete)

    def constructors(self, owner: Found) -> list[Found]:
        for _ in range(_LONGEST_LINEAGE):
            shapes = owner.home.outline.shapes
            if owner.shape.is_opaque or "constructors" not in self.allows:
                return []
            found = [owner] if owner.shape.signatures else []
            for name, shape in shapes.items():
                if shape.is_constructor and name.rpartition(".")[0] == owner.name:
                    found.append(Found(owner.home, name))
            # Where constructors are overloaded, they are not inherited.
            if found or owner.shape.is_open or len(owner.shape.bases) != 1 or "overloads" in self.allows:
                return found
            bases = self._bases(owner, "").found
            if not bases:
                return []
            owner = bases[0]
        return []

    def _declared_elsewhere(self, name: str, home: Home) -> list[Found]:
        if name in home.outline.loose_words or home is not self.home:
            imported = self.surroundings.imported(name, home)
            if imported is not None:
                return imported
        found = []
        may_be_a_type = name[:1].isupper() or name in home.names or home is not self.home
        if may_be_a_type and not self.allows.isdisjoint(("shared-names", "includes")):
            for other in self.surroundings.sharing(name, home):
                found += [namesake for namesake in named_in(other, name) if self._is_seen_from_afar(namesake)]
        return found

    def _is_seen_from_afar(self, found: Found) -> bool:
        outer = found.home.outline.shapes.get(found.name.rpartition(".")[0])
        return found.shape.is_type and (outer is None or not outer.is_type)

    def _parts(self, owner: Found) -> list[Found]:
        """A type, and each place that adds to it."""
        short_name = owner.name.rpartition(".")[2]
        parts = [part for part in named_in(owner.home, short_name) if part.shape.kind == "extension"]
        others = []
        if "extensions" in self.allows:
            others = self.surroundings.holding(short_name, owner.home)
        elif self.language.package_is_folder:
            others = self.surroundings.sharing(short_name, owner.home)
        for other in others:
            parts += [part for part in named_in(other, short_name) if self._adds_to(part, owner)]
        return [owner, *parts]

    def _adds_to(self, part: Found, owner: Found) -> bool:
        is_reopened = part.shape.is_type and part.name == owner.name and part.shape.kind == owner.shape.kind
        return part.shape.kind == "extension" or is_reopened

    def _bases(self, owner: Found, member: str) -> Members:
        found = []
        is_complete = True
        for written in owner.shape.bases:
            *qualifiers, name = re.split(r"\.|::|\\", written)
            is_own = any(namesake.shape.is_type for namesake in named_in(owner.home, name))
            if name in self._known_bases and not is_own:
                is_complete = is_complete and member not in self._known_bases[name]
                continue
            base = None if qualifiers else self.type_named(name, owner.home)
            if base is None or base == owner:
                is_complete = False
            else:
                found.append(base)
        return Members(found, is_complete)


def named_in(home: Home, name: str) -> list[Found]:
    return [Found(home, known) for known in home.names.get(name, ())]


def lies_within(found: Found, outer_names: Sequence[str]) -> bool:
    """In `requests.Session.get`, the type is not the project's own `Session`."""
    place = " ".join([found.home.path, found.name, *found.shape.namespaces])
    words = re.findall(r"\w+", name_key(place))
    return all(name_key(outer_name) in words for outer_name in outer_names)


def is_extension_method(signature: Signature) -> bool:
    return any("receiver" in parameter.marks and len(parameter.words) > 2 for parameter in signature.parameters)


def _members_of(owner: Found, name: str) -> list[Found]:
    """One step further in lie the members of a trait's implementation, and of a companion."""
    return [member for member in named_in(owner.home, name) if member.name.startswith(f"{owner.name}.")]


def _may_hide(owner: Found, name: str, is_declared: bool) -> bool:
    outline = owner.home.outline
    if owner.shape.is_open or outline.is_damaged:
        return True
    is_loose = name in owner.shape.loose_words or name in outline.loose_words
    return is_loose and not is_declared
