"""# Module: model.drift

What `diff FILE` answers, as the library returns it and as its JSON is printed.

## Spec
- A `Drift` has a `SymbolStatus` for each public symbol, and a `Located` for each stale name and each test of the file.

## Agentic Contracts
- The fields of `Drift` and its parts are the JSON keys and the library's attributes: add to them, never rename.

## Evals
- outputs_fit_their_schemas: the command's JSON → valid (test: test_outputs_fit_their_schemas)
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Located:
    """A name, and its line counted from 1."""

    name: str
    line: int


@dataclass(frozen=True)
class SymbolStatus:
    """A public symbol, and whether the Spec has it."""

    name: str
    """Qualified with dots in every language: `Type.method`."""
    kind: str
    """Such as `function`, `method` or `constant`."""
    line: int
    mentioned: bool
    excused: bool
    """The block gives a reason why the Spec leaves it out."""


@dataclass(frozen=True)
class Drift:
    """What `Project.diff` returns: one file's block, held against its code."""

    file: str
    module: str
    """The block's title. Empty if there is none."""
    symbols: tuple[SymbolStatus, ...]
    """The public ones."""
    stale: tuple[Located, ...]
    """The names that the block describes and the code lacks, each at its entry's line."""
    tests: tuple[Located, ...]
    """Those in the file itself."""
    drift_score: float | None
    """The share of unexcused symbols that the Spec lacks. None in a language whose symbols are not read."""
