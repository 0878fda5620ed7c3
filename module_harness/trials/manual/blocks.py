"""# Module: trials.manual.blocks

## Spec
- `CodeBlock` is a literal block of any markup: its lines without their margin, and what stands just above it.
  `make_block` builds one from the lines of the document, and `dedented` moves its lines' common indent into the margin.
- `Directives` holds what `harness:` comments say of the next block; `read_directives` adds one comment to them.

## Agentic Contracts
- A misspelt directive is an error, since ignoring `skpi` would run what the author meant to skip.

## Evals
- unknown_directive_names_its_line: `harness: skpi` → exit 2, with the file and line
"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from module_harness.model.errors import HarnessError
from module_harness.trials.expect.files import eval_fault

_DIRECTIVE = re.compile(r"""(\w+)=("[^"]*"|'[^']*'|[^\s|,;]+)|(skip)\s*[:(].*|([^\s|,;]+)""", re.DOTALL)


@dataclass(frozen=True)
class Directives:
    skip: bool = False
    run: bool = False
    exit: int | None = None
    file: str | None = None
    evals: tuple[str, ...] = ()


@dataclass(frozen=True)
class CodeBlock:
    start: int
    lines: tuple[str, ...]
    margin: str
    language: str
    title: str
    lead: str
    directives: Directives


def make_block(
    source: Sequence[str], start: int, text: str, language: str, title: str, lead: str, directives: Directives
) -> CodeBlock:
    lines = tuple(text.removesuffix("\n").split("\n"))
    first = next((index for index, line in enumerate(lines) if line.strip()), None)
    margin = "" if first is None else source[start + first].removesuffix(lines[first])
    return CodeBlock(start, lines, margin, language.lower(), title, lead, directives)


def dedented(block: CodeBlock) -> CodeBlock:
    lines = tuple(textwrap.dedent("\n".join(block.lines)).split("\n"))
    indent = next((old.removesuffix(new) for old, new in zip(block.lines, lines, strict=True) if new), "")
    return replace(block, lines=lines, margin=block.margin + indent)


def read_directives(text: str, where: str, directives: Directives) -> Directives:
    for key, value, skip_with_reason, word in _DIRECTIVE.findall(text):
        value = value.strip("\"'")
        if skip_with_reason or word == "skip":
            directives = replace(directives, skip=True)
        elif word == "run":
            directives = replace(directives, run=True)
        elif key == "exit" and re.fullmatch("[0-9]{1,3}", value):
            directives = replace(directives, exit=int(value))
        elif key == "file":
            directives = replace(directives, file=value)
        elif key == "eval" and not eval_fault(value):
            directives = replace(directives, evals=(*directives.evals, value))
        else:
            known = "skip, run, exit=N, file=NAME or eval=PATH::NAME"
            raise HarnessError(f"{where}: `{word or f'{key}={value}'}` is not a directive: use {known}")
    return directives
