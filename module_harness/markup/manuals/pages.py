"""# Module: markup.manuals.pages

The way into a manual's markup, for the gate and for the command that runs it.

## Spec
- `page_blocks(path, text)` gives the literal blocks of a page, which is reStructuredText or Markdown by its suffix.
- `split_lines(text)` splits at each line ending that those formats know, and keeps the endings.
- `MANUAL_SUFFIXES` are the usual endings of Markdown, reStructuredText and cram files.

## Agentic Contracts
- `page_blocks` gives the same blocks and line numbers whatever the byte order mark or the kind of line ending.

## Evals
- saved_variants_give_the_same_result: BOM, CRLF, trailing space → the same verdicts as the clean file
"""

import re

from module_harness.markup.manuals.blocks import CodeBlock
from module_harness.markup.manuals.markdown import markdown_blocks
from module_harness.markup.manuals.rst import rst_blocks

MANUAL_SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".t")


def split_lines(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def page_blocks(path: str, text: str) -> list[CodeBlock]:
    lines = [line.rstrip("\r\n") for line in split_lines(text.removeprefix("\ufeff"))]
    if path.lower().endswith((".rst", ".rest", ".rst.txt")):
        return rst_blocks(lines)
    return markdown_blocks(lines)
