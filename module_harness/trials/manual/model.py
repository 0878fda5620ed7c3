"""# Module: trials.manual.model

A manual as a list of things to do, whatever its markup.

## Spec
- `Document` is one page, with its steps and files in order; `Document.steps` are the commands alone.
- `ShownStep` is one command with the output that is shown for it, and `OutputPlace` is where that output stands.
- `ShownFile` is a block that shows a file, and its `Role` says whether to write the file or to check it.
- `Series` is the pages that run in one folder and one shell, with what the settings give them first.

## Agentic Contracts
- `ShownStep.line` counts from 1, and is 0 for a step that the settings add. An `OutputPlace` counts from 0 and leaves
  out its end, like a slice.

## Evals
- transcript_dialects_give_the_same_steps: one session written in each dialect → the same commands and output
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal


@dataclass(frozen=True)
class OutputPlace:
    """The lines of a page that hold a step's output, and what stands in front of each."""

    start: int
    end: int
    margin: str


@dataclass(frozen=True)
class ShownStep:
    """One command of a page."""

    line: int
    command: str
    place: OutputPlace
    expected: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """Lines that start with `#` before the next prompt: output, or remarks on the next command."""
    misplaced: tuple[int, ...] = ()
    """Lines that cram reads as output, though they do not follow a command."""
    exit: tuple[int, ...] | Literal["any"] | None = None
    skip: str = ""
    """Why it is not run."""
    evals: tuple[str, ...] = ()
    block: int = 0
    """The same for the steps of one block."""
    steps_above: int = 0
    """How many steps just before it the shown output may also be from."""
    shows_file: str = ""
    """The file that it prints, if the page may mean the reader to write that file."""


class Role(Enum):
    """Why a page shows a file."""

    FIXTURE = auto()
    FIXTURE_UNLESS_IN_PROJECT = auto()
    OUTPUT = auto()


@dataclass(frozen=True)
class ShownFile:
    """A file whose content a page shows."""

    line: int
    name: str
    content: str
    role: Role
    is_partial: bool = False
    """The page leaves some of its lines out."""


@dataclass(frozen=True)
class Document:
    """One page, with its exact text."""

    path: str
    text: str
    dialect: Literal["prose", "cram"]
    items: tuple[ShownStep | ShownFile, ...]
    warnings: tuple[str, ...] = ()

    @property
    def steps(self) -> list[ShownStep]:
        return [item for item in self.items if isinstance(item, ShownStep)]


@dataclass(frozen=True)
class Series:
    """The pages of a tutorial, or one page alone."""

    documents: tuple[Document, ...]
    fixtures: str = ""
    """A folder, from the project's root."""
    setup: str = ""
    unasked: frozenset[str] = frozenset()
    """The pages that run only because a later one needs their state."""
