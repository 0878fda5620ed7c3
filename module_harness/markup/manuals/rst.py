"""# Module: markup.manuals.rst

Finds the literal blocks of a reStructuredText manual.

## Spec
- `rst_blocks(lines)` gives the literal blocks and code directives of a document. Our directives are comments there too:
  `.. harness: skip`.

## Agentic Contracts
- `rst_blocks` searches the bodies of other directives, whatever their name, and keeps tabs. Docutils would do
  neither.

## Evals
- rst_directive_bodies_are_searched: blocks in an unknown directive and in a comment → only the first is run
"""

import re
from collections.abc import Sequence

from module_harness.markup.manuals.blocks import CodeBlock, Directives, cut_block, read_directives

_DIRECTIVE = re.compile(r"\.\. +(?P<name>[\w:+.-]+?) ?::(?: +(?P<argument>.*))?$")
_COMMENT = re.compile(r"\.\.(?: +(?![_\[|])(.*))?$")
_OPTION = re.compile(r"\s+:([\w-]+):\s*(.*)")
_MARGIN = re.compile(r"^\s*(?:(?:[-*+]|#\.|\d+[.)]) +)*")
_CODE_DIRECTIVES = ("code", "code-block", "sourcecode")
_ADORNMENT = ":=-~^"


def rst_blocks(lines: Sequence[str]) -> list[CodeBlock]:
    return _Reader(lines).read()


class _Reader:
    """Goes through a document once, and keeps what it has seen since the last block."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._next = 0
        self._lead = ""
        self._directives = Directives()
        self._blocks: list[CodeBlock] = []

    def read(self) -> list[CodeBlock]:
        while self._next < len(self._lines):
            line = self._lines[self._next]
            self._next += 1
            text = _MARGIN.sub("", line)
            margin = line.removesuffix(text)
            self._read_line(text.rstrip(), len(margin.expandtabs()))
        return self._blocks

    def _read_line(self, text: str, indent: int) -> None:
        directive = _DIRECTIVE.match(text)
        comment = _COMMENT.match(text)
        if directive and directive["name"] in _CODE_DIRECTIVES:
            self._read_block(indent, directive["argument"] or "")
        elif directive:
            self._add_to_lead(text)
        elif comment:
            self._read_comment(comment[1] or "", indent)
        else:
            self._add_to_lead(text)
            if text.endswith("::"):
                self._read_block(indent, None)

    def _add_to_lead(self, text: str) -> None:
        if not text.strip(_ADORNMENT):
            return
        if self._has_text(self._next - 2):
            self._lead += f"\n{text}"
        else:
            self._lead = text

    def _read_comment(self, text: str, indent: int) -> None:
        if text.startswith("harness:"):
            self._directives = read_directives(text.removeprefix("harness:"), self._next, self._directives)
        elif text or self._has_text(self._next):
            # Only a bare `..` above a blank line has no body.
            self._next = self._end_of_body(indent)

    def _read_block(self, indent: int, language: str | None) -> None:
        """The language is None for a block after `::`."""
        end = self._end_of_body(indent)
        options = {} if language is None else self._read_options(end)
        if self._next < end:
            block = cut_block(self._lines, self._next, "\n".join(self._lines[self._next : end]))._replace(
                language=(language or "").lower(),
                title=options.get("caption", ""),
                lead=self._lead,
                directives=self._directives,
                can_name_language=language is not None,
            )
            self._blocks.append(block.dedented())
            self._lead = ""
            self._directives = Directives()
        self._next = end

    def _read_options(self, end: int) -> dict[str, str]:
        options = {}
        while self._next < end:
            option = _OPTION.match(self._lines[self._next])
            if option is None:
                break
            options[option[1]] = option[2].strip(" `")
            self._next += 1
        return options

    def _end_of_body(self, indent: int) -> int:
        end = self._next
        for index in range(self._next, len(self._lines)):
            line = self._lines[index].expandtabs()
            if not line.strip():
                continue
            if len(line) - len(line.lstrip()) <= indent:
                break
            end = index + 1
        return end

    def _has_text(self, index: int) -> bool:
        return 0 <= index < len(self._lines) and bool(self._lines[index].strip())
