"""# Module: model.facts

## Spec
- `ModuleFacts` is all that one file says: its block, `Symbol` and `Test` values, and first syntax error.
- `Piece` is one thing above a file's first declaration, and `Opening` is all of them.
- `Fingerprint` identifies a symbol's signature and body, apart from comments and layout.

## Agentic Contracts
- Facts are named tuples: they cost a tenth of a dataclass to define, and the hook pays that on every edit.
- `symbols` is None where a language has no symbol queries, which is not the same as having no symbols.

## Evals
- drift_is_null_without_symbol_queries: a YAML block → drift not measured
"""

from typing import Literal, NamedTuple

from module_harness.model.block import Block


class Symbol(NamedTuple):
    name: str
    """Qualified with dots in every language: `Type.method`."""
    kind: str
    line: int
    visibility: str


DefinitionRole = Literal["symbol", "constructor", "override", "field", "variant", "test", "other"]


class Definition(NamedTuple):
    name: str
    """Qualified with dots in every language: `Type.method`. Overloads share it."""
    kind: str
    role: DefinitionRole
    """Only a `symbol` can need a Spec entry."""
    visibility: str
    parent: str
    """The name of the type or module that it belongs to, which another file may define. Empty at the top."""
    line: int
    """Where its name is."""
    first_line: int
    last_line: int
    start: int
    """Byte offsets of all of it, with its decorators, attributes and `export`."""
    end: int


class Test(NamedTuple):
    name: str
    line: int
    suites: tuple[str, ...] = ()
    skipped: bool = False
    title: str = ""
    """A display name that the framework reports in place of the name."""


class Piece(NamedTuple):
    role: Literal["header", "preamble", "import", "anchor", "enclosure"]
    """An enclosure opens a construct that holds the whole module, such as `defmodule`."""
    start: int
    end: int


class Opening(NamedTuple):
    pieces: tuple[Piece, ...]
    code: int
    """Offset of the first declaration, or the file's length."""


class Fingerprint(NamedTuple):
    signature: str
    body: str


class ModuleFacts(NamedTuple):
    block: Block | None
    symbols: tuple[Symbol, ...] | None
    """Of every visibility, without test code."""
    tests: tuple[Test, ...]
    absent_words: frozenset[str]
    """Words of the Spec's code spans that occur nowhere in the file outside comments and docstrings."""
    error_line: int | None
    definitions: tuple[Definition, ...] | None = None
    hiding_error_line: int | None = None
    """The first syntax error that could hide a declaration."""
    misplaced_block_line: int | None = None
    """Where a harness stands in a top-level comment or string below code."""
