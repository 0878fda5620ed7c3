"""# Module: model.resting

The claims that rest on a file, as `context` and the editor show them.

## Spec
- A `RestingClaim` is an entry on record, with each `RestingPlace` of one file that is among its evidence.

## Agentic Contracts
- The fields of `RestingClaim` and `RestingPlace` are the library's attributes: add to them, never rename.

## Evals
- claims_on_a_file_name_their_definitions: cited constant in another file → the entry, and that constant's lines
  (test: test_claims_on_a_file_name_their_definitions)
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class RestingPlace:
    """A definition that an entry rests on. A name in brackets stands for the file, or for a part with no lines."""

    name: str
    line: int
    spans: tuple[tuple[int, int], ...]
    """The first and last line of each of its overloads."""


@dataclass(frozen=True)
class RestingClaim:
    """An entry that rests on the file given to `Project.claims_on`. Its own header may be in any file."""

    file: str
    line: int
    text: str
    state: Literal["confirmed", "suspect", "unreviewed"]
    cited: bool
    """Its evidence was named by whoever confirmed it, and not inferred."""
    definitions: tuple[RestingPlace, ...]
    """Those of its evidence that are in the file that was asked about."""
