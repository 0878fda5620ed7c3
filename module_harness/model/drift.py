"""# Module: model.drift

What `diff FILE` answers, as the library returns it and as its JSON is printed.

## Spec
- `Drift`, with `SymbolStatus` and `Located`, is the answer of `diff`.

## Agentic Contracts
- Field names are the JSON keys and the library's attributes: add to them, never rename.

## Evals
- outputs_fit_their_schemas: the command's JSON → valid (test: test_outputs_fit_their_schemas)
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Located:
    """A name and its line."""

    name: str
    line: int


@dataclass(frozen=True)
class SymbolStatus:
    """A public symbol, and whether the Spec has it."""

    name: str
    kind: str
    line: int
    mentioned: bool
    excused: bool


@dataclass(frozen=True)
class Drift:
    """One file's block, held against its code."""

    file: str
    module: str
    symbols: tuple[SymbolStatus, ...]
    stale: tuple[Located, ...]
    tests: tuple[Located, ...]
    drift_score: float | None
