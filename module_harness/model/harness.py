"""# Module: model.harness

A block as users read and write it, in JSON and in the library.

## Spec
- `Harness`, with `HarnessEval` and `EvalType`, is what `parse` prints.
- `HarnessUpdate` is what `format` reads: the same JSON, with every key optional.
- `Score` is the answer of `score`.

## Agentic Contracts
- Field names are the JSON keys and the library's attributes: add to them, never rename.
- A field marked `omit_default` is absent from JSON while it has its default, as in the Rust tool.

## Evals
- marked_default_is_left_out: untyped eval → no `eval_type` key (test: test_marked_default_is_left_out)
- omitted_key_keeps_the_section: only `spec` given → contracts and evals unchanged
"""

from dataclasses import dataclass, field
from typing import Literal

_OMITTED = {"omit_default": True}


@dataclass(frozen=True)
class EvalType:
    """How the value of a typed eval is scored."""

    type: Literal["boolean", "continuous", "ordinal", "range"]
    min: int | None = field(default=None, metadata=_OMITTED)
    max: int | None = field(default=None, metadata=_OMITTED)
    low: float | None = field(default=None, metadata=_OMITTED)
    high: float | None = field(default=None, metadata=_OMITTED)


@dataclass(frozen=True)
class HarnessEval:
    """A named scenario."""

    name: str
    description: str = ""
    eval_type: EvalType | None = field(default=None, metadata=_OMITTED)
    aspirational: bool = field(default=False, metadata=_OMITTED)


@dataclass(frozen=True)
class Harness:
    """A file's block."""

    module: str
    spec: tuple[str, ...]
    contracts: tuple[str, ...]
    evals: tuple[HarnessEval, ...]
    prose: str = field(default="", metadata=_OMITTED)


@dataclass(frozen=True)
class Score:
    """A measured value, mapped to 0..1."""

    name: str
    eval_type: EvalType
    score: float
    deviation: float
    direction: Literal["under", "within", "over"]
    raw_value: float


@dataclass(frozen=True)
class HarnessUpdate:
    """What to write. None keeps what the file has; an empty text or list removes it."""

    module: str | None = None
    spec: tuple[str, ...] | None = None
    contracts: tuple[str, ...] | None = None
    evals: tuple[HarnessEval, ...] | None = None
    prose: str | None = None
