"""# Module: model.harness

A block as users read and write it, in JSON and in the library.

## Spec
- `Harness`, with `HarnessEval` and `EvalType`, is what `parse` prints.
- `HarnessUpdate` is what `format` reads: the same JSON, in which a key that is left out keeps what the file has.
- A `Score` is a value of a typed eval, mapped to 0..1.

## Agentic Contracts
- The fields of `Harness`, `Score` and their parts are the JSON keys and the library's attributes: add to them, never
  rename.
- `Harness.prose`, `HarnessEval.eval_type`, `HarnessEval.aspirational` and the bounds of an `EvalType` are absent from
  JSON while they have their defaults.

## Evals
- marked_default_is_left_out: untyped eval → no `eval_type` key (test: test_marked_default_is_left_out)
- omitted_key_keeps_the_section: only `spec` given → contracts and evals unchanged
"""

from dataclasses import dataclass, field
from typing import Literal

_OMITTED = {"omit_default": True}


@dataclass(frozen=True)
class EvalType:
    """How the value of a typed eval is scored. `read_eval_type` makes one from text such as `range: 3..8`."""

    type: Literal["boolean", "continuous", "ordinal", "range"]
    min: int | None = field(default=None, metadata=_OMITTED)
    """With `max`, the ends of an `ordinal` scale."""
    max: int | None = field(default=None, metadata=_OMITTED)
    low: float | None = field(default=None, metadata=_OMITTED)
    """With `high`, the bounds of a `range`."""
    high: float | None = field(default=None, metadata=_OMITTED)


@dataclass(frozen=True)
class HarnessEval:
    """A named scenario, as an entry of the Evals section gives it."""

    name: str
    """The name of its test, in any spelling."""
    description: str = ""
    """`scenario → outcome`. It may end with a link such as `(test: NAME)`."""
    eval_type: EvalType | None = field(default=None, metadata=_OMITTED)
    """A typed eval is measured and scored, and needs no test."""
    aspirational: bool = field(default=False, metadata=_OMITTED)
    """It has no test yet, and needs none."""


@dataclass(frozen=True)
class Harness:
    """What `Project.parse` returns: a file's block, without its comment marks. With no block, all of it is empty."""

    module: str
    """The title after `# Module:`."""
    spec: tuple[str, ...]
    """The text of each entry, without its bullet."""
    contracts: tuple[str, ...]
    evals: tuple[HarnessEval, ...]
    prose: str = field(default="", metadata=_OMITTED)
    """The comment's own words, such as the sentence on what the module is for."""


@dataclass(frozen=True)
class Score:
    """What `score` returns: a measured value, mapped to 0..1."""

    name: str
    eval_type: EvalType
    score: float
    """From 0 for the worst to 1 for the best."""
    deviation: float
    """How far the value lies outside a range, negative below it. It is 0 for the other types."""
    direction: Literal["under", "within", "over"]
    raw_value: float
    """The value that was given."""


@dataclass(frozen=True)
class HarnessUpdate:
    """What `Project.format` is to write, in the fields of a `Harness`.

    None keeps what the file has, and an empty text or tuple removes it. A tuple replaces its whole section.
    """

    module: str | None = None
    spec: tuple[str, ...] | None = None
    contracts: tuple[str, ...] | None = None
    evals: tuple[HarnessEval, ...] | None = None
    prose: str | None = None
