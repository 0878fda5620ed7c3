"""# Module: model.block

Holds a header comment and the harness that is read from it.

## Spec
- A `Block` is a comment that holds a harness, read into `Section`, `Entry`, `Eval`, `Excuse` and `Problem` values. Its
  `Comment` keeps each `Line` with its place in the file, so that a writer can change one entry alone.
- `Block.entries(kind)` gathers the bullets of every section of one `SectionKind`; `Block.passages(kind)` adds their
  paragraphs.
- `Block.is_harness` is true with a Module heading and a section, or with two sections.
- `Block.line` is the line of the first heading of a harness; other headings do not count.
- `SECTION_TITLES` gives the three sections in their written order.

## Agentic Contracts
- `Entry.row` indexes the comment's lines from 0, while `Entry.line` counts the file's lines from 1.

## Evals
- positions_point_at_the_source: each entry → its own bytes and line
- partial_block_is_not_a_harness: one section alone → read, but not counted
"""

from typing import Literal, NamedTuple

from module_harness.model.language import CommentStyle

SectionKind = Literal["intro", "spec", "contracts", "evals", "other"]
SECTION_TITLES: dict[SectionKind, str] = {"spec": "Spec", "contracts": "Agentic Contracts", "evals": "Evals"}


class Line(NamedTuple):
    """One line of a comment's text."""

    text: str
    number: int
    lead: int
    """Offset of the line break before this line."""
    start: int
    """Offset of the text, after the comment's marker and margin."""
    end: int


class Comment(NamedTuple):
    """A comment, a run of line comments or a docstring."""

    style: CommentStyle
    start: int
    end: int
    lines: tuple[Line, ...]


class Entry(NamedTuple):
    """A bullet or a paragraph, with its wrapped lines joined."""

    text: str
    line: int
    row: int
    end_row: int


class Section(NamedTuple):
    """A heading and what stands under it."""

    kind: SectionKind
    row: int
    end_row: int
    entries: tuple[Entry, ...]
    paragraphs: tuple[Entry, ...]


class Eval(NamedTuple):
    """An entry of the Evals section."""

    name: str
    description: str
    line: int
    annotation: str = ""
    """The type as written between the brackets; empty unless it is valid."""
    aspirational: bool = False
    link: str = ""


class Excuse(NamedTuple):
    """A note that a symbol needs no Spec entry."""

    symbol: str
    reason: str
    line: int


class Problem(NamedTuple):
    """Something in a block that cannot be read as it was meant."""

    line: int
    subject: str
    message: str


class Block(NamedTuple):
    """A comment that has at least one harness heading."""

    comment: Comment
    module: str
    module_row: int | None
    sections: tuple[Section, ...]
    evals: tuple[Eval, ...]
    excuses: tuple[Excuse, ...]
    problems: tuple[Problem, ...]
    has_conflict: bool = False
    """Git's conflict markers stand in it. One of its problems says so, and the rest is one side of the merge."""
    is_ordinary: bool = False
    """It is documentation that only happens to have an Evals heading, so it is not checked."""

    def entries(self, kind: SectionKind) -> list[Entry]:
        return [entry for section in self.sections if section.kind == kind for entry in section.entries]

    def passages(self, kind: SectionKind) -> list[Entry]:
        passages = self.entries(kind)
        for section in self.sections:
            if section.kind == kind:
                passages += section.paragraphs
        return passages

    @property
    def is_harness(self) -> bool:
        kinds = {section.kind for section in self.sections} & SECTION_TITLES.keys()
        return len(kinds) + (self.module_row is not None) >= 2

    @property
    def line(self) -> int:
        rows = [section.row for section in self.sections if section.kind in SECTION_TITLES]
        if self.module_row is not None:
            rows.append(self.module_row)
        return self.comment.lines[min(rows)].number
