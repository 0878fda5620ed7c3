"""# Module: trials.manual.model

## Spec
- `Document` is a manual as a list of things to do; `Document.steps` is its commands.
- `ShownStep` is one command with the output that is shown for it, and `OutputPlace` is where that output stands in the
  file.
- `ShownFile` is a block that shows a file, and `Role` what to do with it.

## Agentic Contracts
- A `line` counts from 1. A `OutputPlace` counts from 0 and leaves out its end, like a slice.

## Evals
- transcript_dialects_give_the_same_steps: one session written in each dialect → the same commands and output
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal


@dataclass(frozen=True)
class OutputPlace:
    start: int
    end: int
    margin: str


@dataclass(frozen=True)
class ShownStep:
    line: int
    command: str
    place: OutputPlace
    expected: tuple[str, ...] = ()
    # Lines that start with `#` before the next prompt: output, or remarks on the next command.
    remarks: tuple[str, ...] = ()
    # Lines that cram reads as output, though they do not follow a command.
    misplaced: tuple[int, ...] = ()
    exit: tuple[int, ...] | Literal["any"] | None = None
    skip: str = ""
    evals: tuple[str, ...] = ()


class Role(Enum):
    FIXTURE = auto()
    FIXTURE_UNLESS_IN_PROJECT = auto()
    OUTPUT = auto()


@dataclass(frozen=True)
class ShownFile:
    line: int
    name: str
    content: str
    role: Role


@dataclass(frozen=True)
class Document:
    path: str
    text: str
    dialect: Literal["prose", "cram"]
    items: tuple[ShownStep | ShownFile, ...]
    warnings: tuple[str, ...] = ()

    @property
    def steps(self) -> list[ShownStep]:
        return [item for item in self.items if isinstance(item, ShownStep)]
