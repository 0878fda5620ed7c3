"""# Module: model.facts

What one file says, as plain values that can be cached.

## Spec
- `ModuleFacts` holds a file's block, its tests, where its faults are, and a `Symbol` for each name that a Spec may have
  to mention, of any visibility.
- `distinct_symbols(symbols)` are those in the order of their lines, with overloads as one.
- A `Definition` is any named piece of code. It has an `Alias` for each name that it is exported by.
- `DefinitionRole` is the part that a definition plays. A query can give those in `CAPTURED_ROLES`.
- A `FileHead` is what a writer needs: a file's bytes, its block, and its `Opening`, which has a `Piece` for each
  comment or import above the first declaration.
- `ReadFacts` is the type of a function that gives the facts of some bytes, by parsing or from the cache.

## Agentic Contracts
- `ModuleFacts` and its parts are named tuples: they are quicker to define than dataclasses, and the hook pays for that
  on every edit.
- `ModuleFacts.symbols` is None where a language has no symbol queries, which is not the same as having no symbols.

## Evals
- drift_is_null_without_symbol_queries: a YAML block → drift not measured
- facts_survive_the_cache: each sample's facts → equal after msgpack
  (test: test_facts_survive_the_cache)
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Literal, NamedTuple

from module_harness.model.block import Block
from module_harness.model.language import VISIBILITIES, Language
from module_harness.model.outline import Outline
from module_harness.model.tests import Test

DefinitionRole = Literal["symbol", "constructor", "override", "field", "variant", "test", "other"]
CAPTURED_ROLES: tuple[DefinitionRole, ...] = ("test", "constructor", "override", "variant", "field")
"""Of several on one definition, the first wins."""

_PLACE = attrgetter("line", "name")


class Symbol(NamedTuple):
    """A name that a Spec must mention, if it is visible enough."""

    name: str
    """Qualified with dots in every language: `Type.method`."""
    kind: str
    line: int
    visibility: str
    declared_as: str = ""
    """Its name in the source, if it is not known by that."""


class Alias(NamedTuple):
    """A qualified name that a definition is known by, and how visible it is under that name."""

    name: str
    visibility: str


class Definition(NamedTuple):
    """A named piece of code outside function bodies, of any visibility."""

    name: str
    """As it is declared, qualified with dots in every language: `Type.method`. Overloads share it."""
    kind: str
    role: DefinitionRole
    """An `override` is called without being named: also an operator, a special method or a trait's implementation."""
    visibility: str
    """Under the most visible of its names."""
    parent: str
    """The name of the type or module that it belongs to, which another file may define. Empty at the top."""
    line: int
    """Where its name is."""
    first_line: int
    last_line: int
    start: int
    """Byte offsets of all of it, with its decorators, attributes and `export`."""
    end: int
    is_symbol: bool = False
    """It can need a Spec entry. So can some in other roles than `symbol`, such as a `toString` in JavaScript."""
    aliases: tuple[Alias, ...] = ()
    """All of a symbol's names, if it or its type is exported under another. Otherwise empty."""


class Piece(NamedTuple):
    """One comment, import or the like above a file's first declaration."""

    role: Literal["header", "preamble", "import", "anchor", "enclosure"]
    """An enclosure opens a construct that holds the whole module, such as `defmodule`."""
    start: int
    end: int


class Opening(NamedTuple):
    """All that stands above a file's first declaration."""

    pieces: tuple[Piece, ...]
    code: int
    """Offset of the first declaration, or the file's length."""


class FileHead(NamedTuple):
    """A file, with what a writer needs to know of its top."""

    data: bytes
    text: bytes
    """The same bytes, but with a line feed for each lone carriage return."""
    language: Language
    opening: Opening
    block: Block | None


class ModuleFacts(NamedTuple):
    """All that a check needs to know of one file."""

    block: Block | None
    tests: tuple[Test, ...]
    outline: Outline | None
    """Only what bears on the words that the Spec and the Contracts quote. None if they quote nothing."""
    error_line: int | None
    symbols: tuple[Symbol, ...] | None = None
    """Of every visibility, without test code."""
    definitions: tuple[Definition, ...] = ()
    """Those of the symbols, only in a language whose files include each other. `read_definitions` gives them all."""
    hiding_error_line: int | None = None
    """The first syntax error that could hide a declaration."""
    misplaced_block_line: int | None = None
    """Where a harness stands in a top-level comment or string below code, or below the block."""


def distinct_symbols(symbols: Iterable[Symbol]) -> tuple[Symbol, ...]:
    # Overloads are one symbol, at the first of the most visible.
    by_name: dict[str, Symbol] = {}
    for symbol in sorted(symbols, key=_PLACE):
        known = by_name.setdefault(symbol.name, symbol)
        if known is not symbol and VISIBILITIES.index(symbol.visibility) > VISIBILITIES.index(known.visibility):
            by_name[symbol.name] = symbol
    return tuple(sorted(by_name.values(), key=_PLACE))


ReadFacts = Callable[[bytes, Language], ModuleFacts]
"""Parses a file, or recalls its facts."""
