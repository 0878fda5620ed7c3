"""# Module: syntax.declarations

Collects what the symbol and definition queries capture in one file.

## Spec
- `collect(matches, source)` gives a `Collected`: each `Declaration`, each `Note` on visibility, and the marks,
  ranges and loans that apply to them.
- `Declaration.is_symbol` is true for one that counts and has a kind, which a mere scope lacks.
- `Listing` is a name in an export list, and `Range` is a start and an end in bytes. A `Loan` gives the members of one
  name to another.

## Agentic Contracts
- In `collect` an extra match, which is one that `symbols.scm` alone would not give, never makes or changes a symbol.

## Evals
- extra_patterns_never_change_a_symbol: `definitions.scm` that descends further and marks all public → the
  same symbols
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from module_harness.model.language import VISIBILITIES
from module_harness.syntax.naming import (
    bound_names,
    core_type,
    declared_name,
    interface_part,
    name_of,
    on_one_line,
    squeezed,
)
from module_harness.syntax.needs import with_needs_met
from module_harness.syntax.queries import DAMAGED, EXTRA, Captures, text_of
from module_harness.syntax.spans import Span

Range = tuple[int, int]


class Listing(NamedTuple):
    """A name in an export list."""

    name: str
    alias: str
    level: str
    node: Node


class Loan(NamedTuple):
    """The members of `origin` can also be reached through `owner.alias`. Either of those two may be empty."""

    origin: str
    owner: str
    alias: str


class Declaration:
    """A definition while it is being worked out, or with an empty `kind` a scope that only holds some."""

    def __init__(self, node: Node, kind: str, name: str = "", line: int = 0, *, counts: bool = True) -> None:
        self.node = node
        self.kind = kind
        self.name = name
        self.line = line
        self.start, self.end = node.byte_range
        self.counts = counts
        """It is a symbol, or a scope that may hold some."""
        self.owner = ""
        self.implements = False
        """It implements an interface for its owner, to which its members belong."""
        self.repeats = False
        """It defines a member that its type has declared, perhaps in another file."""
        self.name_start = self.start
        self.is_associated = False
        """It is a value that is a symbol even in a type, where others are fields."""
        self.is_unscoped = False
        """It belongs to the file wherever it stands, as a C macro does."""
        self.is_hidden = False
        """A mark keeps it out of the public interface."""
        self.is_hoisted = False
        """A mark exports it from the top of the file."""
        self.has_code = kind != "re-export"
        self.is_member = False
        self.is_test_code = False
        self.test_path: tuple[str, ...] = ()
        """For a test or a suite: its suites and its name."""
        self.span: Span | None = None
        """Given only where it does not follow from the node."""
        self.container: Declaration | None = None
        self.path: tuple[str, ...] = ()
        self.parent_path: tuple[str, ...] = ()
        self.marks: dict[str, str] = {}
        """Levels by capture: `visibility`, `members`, and the `section` that it stands in."""
        self.listed: list[Listing] = []

    @property
    def is_symbol(self) -> bool:
        return self.counts and bool(self.kind)


class Note(NamedTuple):
    """A capture that tells of the declarations around it: `listed`, `section`, `closed` or `open`."""

    mark: str
    level: str
    node: Node
    alias: str
    counts: bool


class Collected:
    """All that the matches of one file say, not yet nested."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.declarations: dict[tuple[int, str], Declaration] = {}
        self.notes: dict[tuple[int, str, str], Note] = {}
        self.ignored: list[Range] = []
        self.loans: list[Loan] = []
        self.damaged: list[Node] = []
        """The containers that hold a syntax error, or are one."""
        self.marks: dict[int, dict[str, str]] = {}
        """By node id, as are the next two."""
        self.extra_marks: dict[int, dict[str, str]] = {}
        self.roles: dict[int, set[str]] = {}


def collect(matches: Iterable[Captures], source: bytes) -> Collected:
    collected = Collected(source)
    extra_matches = []
    for captures in _one_for_each_name(with_needs_met(matches, source)):
        if EXTRA in captures:
            extra_matches.append(captures)
        else:
            _add(collected, captures, counts=True)
    # The first match of a node decides its kind, so these come last.
    for captures in extra_matches:
        _add(collected, captures, counts=False)
    return collected


def _one_for_each_name(matches: Iterable[Captures]) -> Iterator[Captures]:
    """A query cannot follow a destructuring pattern to any depth, so it captures the whole as the name."""
    for captures in matches:
        if "name" in captures and captures["name"][0].type.endswith("_pattern"):
            for name in bound_names(captures["name"][0]):
                yield {**captures, "name": [name]}
        else:
            yield captures


def _add(collected: Collected, captures: Captures, *, counts: bool) -> None:
    declaration = _declare(collected, captures, counts=counts)
    for capture, nodes in captures.items():
        mark, _, level = capture.partition(".")
        if mark in ("visibility", "members"):
            marks = _marks_for(collected, declaration, nodes[0], counts=counts)
            marks[mark] = min(level, marks.get(mark, level), key=VISIBILITIES.index)
        elif mark == "role":
            collected.roles.setdefault(nodes[0].id, set()).add(level)
        elif mark in ("listed", "section", "closed", "open"):
            alias = _text(captures, "alias", collected.source)
            for node in nodes:
                key = (node.start_byte, mark, alias)
                if counts or key not in collected.notes:
                    collected.notes[key] = Note(mark, level, node, alias, counts)
        elif mark == "ignore" and counts:
            collected.ignored += [node.byte_range for node in nodes]
        elif mark == "origin" and counts:
            names = [_text(captures, part, collected.source) for part in ("origin", "owner", "alias")]
            collected.loans.append(Loan(*names))
        elif mark == DAMAGED:
            collected.damaged += nodes


def _marks_for(collected: Collected, declaration: Declaration | None, node: Node, *, counts: bool) -> dict[str, str]:
    if not counts:
        marked = declaration.node if declaration else node
        return collected.extra_marks.setdefault(marked.id, {})
    if declaration:
        return declaration.marks
    return collected.marks.setdefault(node.id, {})


def _declare(collected: Collected, captures: Captures, *, counts: bool) -> Declaration | None:
    capture = _declaring_capture(captures)
    if capture is None:
        return None
    node = captures[capture][0]
    kind, _, variety = capture.partition(".")[2].partition(".")
    name, named = _name_and_node(captures, node, kind, collected.source)
    if kind and not name:
        return None
    declaration = collected.declarations.get((node.id, name))
    if declaration is None:
        line = named.start_point[0] + 1 if name else 0
        declaration = Declaration(node, kind, name, line, counts=counts)
        declaration.name_start = named.start_byte
        collected.declarations[node.id, name] = declaration
    if declaration.counts and not counts:
        return declaration
    if "owner" in captures and not declaration.owner:
        declaration.owner = _owner(captures, collected.source)
    if "interface" in captures:
        declaration.implements = True
    if variety == "associated":
        declaration.is_associated = True
    if variety == "unscoped":
        declaration.is_unscoped = True
    if "repeat" in captures:
        declaration.repeats = True
    if "mention" in captures:
        declaration.has_code = False
    return declaration


def _declaring_capture(captures: Captures) -> str | None:
    for capture in captures:
        if capture == "scope" or capture.startswith("definition."):
            return capture
    return None


def _name_and_node(captures: Captures, node: Node, kind: str, source: bytes) -> tuple[str, Node]:
    if "interface" in captures:
        first, last = _ends(captures["interface"])
        return interface_part(_text_between(first, last, source)), first
    if "words" in captures:
        first, last = _ends(captures["words"])
        return squeezed(_text_between(first, last, source)), first
    if "unnamed" in captures:
        return kind, node
    named = None
    if "declarator" in captures:
        named = declared_name(captures["declarator"][0])
    elif "name" in captures:
        named = captures["name"][0]
    elif kind:
        named = node.child_by_field_name("name")
    # Error recovery can make up a name that has no text.
    if named is None or named.is_missing:
        return "", node
    return name_of(named, source), named


def _owner(captures: Captures, source: bytes) -> str:
    written = captures["owner"][0]
    if "interface" in captures:
        return squeezed(text_of(core_type(written), source))
    return on_one_line(text_of(written, source))


def _ends(nodes: list[Node]) -> tuple[Node, Node]:
    in_order = sorted(nodes, key=lambda node: node.start_byte)
    return in_order[0], in_order[-1]


def _text_between(first: Node, last: Node, source: bytes) -> str:
    return source[first.start_byte : last.end_byte].decode(errors="replace")


def _text(captures: Captures, capture: str, source: bytes) -> str:
    if capture not in captures:
        return ""
    return text_of(captures[capture][0], source)
