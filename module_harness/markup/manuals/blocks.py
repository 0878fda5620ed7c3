"""
# Module: markup.manuals.blocks

Gives the literal blocks of a manual one form, whatever its markup, with the `harness:` directives above them.

## Spec
- `CodeBlock` has a block's lines without their margin, and what stands just above it. `CodeBlock.text` joins the
  lines, and `CodeBlock.dedented()` moves their common indent into the margin.
- `cut_block(source, start, text)` makes one from a part of a document. Its margin is what the source has in front of
  that text.
- `Directives` holds what comments say of the next block; `read_directives(text, line, directives)` adds one comment,
  or raises a `DirectiveError` that has the line.
- `eval_fault(reference)` says what is wrong with a `path::name`, or gives None.

## Agentic Contracts
- `read_directives` refuses a misspelt directive, since ignoring `skpi` would run what the author meant to skip.

## Evals
- unknown_directive_names_its_line: `harness: skpi` → an error with the file and line
"""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from module_harness.model.errors import HarnessError

_DIRECTIVE = re.compile(
    r"""(?P<key>\w+)=(?P<value>"[^"]*"|'[^']*'|[^\s|,;]+)|(?P<skip_with_reason>skip\s*[:(].*)|[^\s|,;]+""", re.DOTALL
)


class DirectiveError(HarnessError):
    """A directive that cannot be understood. The caller knows the file."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class Directives(NamedTuple):
    """What the author says of one block."""

    skip: bool = False
    run: bool = False
    exit: int | None = None
    file: str | None = None
    evals: tuple[tuple[int, str], ...] = ()
    """Each `path::name`, after the line of the comment that has it."""


class CodeBlock(NamedTuple):
    """Text that a manual shows literally."""

    start: int
    """The index of its first line in the document."""
    lines: tuple[str, ...]
    margin: str
    language: str = ""
    title: str = ""
    lead: str = ""
    """The last paragraph or heading since the block before. Empty if nothing stands between the two."""
    directives: Directives = Directives()
    can_name_language: bool = True
    """False where the markup has no place for one, as after `::` in reStructuredText."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def dedented(self) -> "CodeBlock":
        lines = tuple(textwrap.dedent(self.text).split("\n"))
        return self._replace(lines=lines, margin=self.margin + _margin(self.lines, 0, lines))


def cut_block(source: Sequence[str], start: int, text: str) -> CodeBlock:
    lines = tuple(text.removesuffix("\n").split("\n"))
    return CodeBlock(start, lines, _margin(source, start, lines))


def read_directives(text: str, line: int, directives: Directives) -> Directives:
    for found in _DIRECTIVE.finditer(text):
        key = found["key"]
        value = (found["value"] or "").strip("\"'")
        if found["skip_with_reason"] or found[0] == "skip":
            directives = directives._replace(skip=True)
        elif found[0] == "run":
            directives = directives._replace(run=True)
        elif key == "exit" and re.fullmatch("[0-9]{1,3}", value):
            directives = directives._replace(exit=int(value))
        elif key == "file":
            directives = directives._replace(file=value)
        elif key == "eval" and not eval_fault(value):
            directives = directives._replace(evals=(*directives.evals, (line, value)))
        else:
            known = "skip, run, exit=N, file=NAME or eval=PATH::NAME"
            raise DirectiveError(f"`{found[0]}` is not a directive: use {known}", line)
    return directives


def eval_fault(reference: str) -> str | None:
    path, _, name = reference.partition("::")
    if path and name:
        return None
    return f"{reference!r} is not of the form path::name"


def _margin(source: Sequence[str], start: int, lines: Sequence[str]) -> str:
    """What the source has in front of the first line that is not blank."""
    for index, line in enumerate(lines, start):
        if line.strip():
            return source[index].removesuffix(line)
    return ""
