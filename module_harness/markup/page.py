"""# Module: markup.page

Cuts a Markdown page, such as an `AGENTS.md`, into the passages that can each make a claim.

## Spec
- `is_page(path)` is true for the name of a Markdown file.
- `read_page(data)` gives a `Page`, with a `Passage` for each paragraph, at any depth of lists and quotes, and for each
  row of a table's body.

## Agentic Contracts
- `read_page` makes no passage of headings, fences, indented code, comments or front matter. It reads Markdown between
  HTML tags.
- `Passage.text` is one line, without the marks of its list or quote, so wrapping and indenting do not change it.
- Only `read_page` imports the Markdown parser, so `is_page` is cheap.

## Evals
- passages_are_paragraphs_items_and_rows: nested lists, a quote and a table → each with its own text and lines
- only_prose_is_a_passage: front matter, headings, fences and comments → none
- line_ends_and_bom_change_nothing: CRLF, CR or a BOM → the same page
- markdown_between_tags_is_read: a list right under `<rules>` → its items
"""

import re
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from module_harness.model.errors import HarnessError

if TYPE_CHECKING:
    from markdown_it.token import Token

_EXTENSIONS = (".md", ".markdown", ".mdx", ".mdc")
_DEEPEST_NESTING = 100


class Passage(NamedTuple):
    """One paragraph, list item or table row."""

    text: str
    line: int
    last_line: int


class Page(NamedTuple):
    """What a Markdown file says."""

    passages: tuple[Passage, ...]
    has_conflict: bool = False
    """It has the markers of a merge conflict."""


def is_page(path: str) -> bool:
    return path.lower().endswith(_EXTENSIONS)


def read_page(data: bytes) -> Page:
    if b"\0" in data:
        raise HarnessError("is not UTF-8 text")
    lines = [line.decode("utf-8-sig", "replace") for line in data.splitlines()]
    for row in range(_front_matter_lines(lines)):
        lines[row] = ""
    tokens = _parse(lines)
    if _open_html_blocks(tokens, lines):
        tokens = _parse(lines)
    has_conflict = any(re.search("^<{7} ", token.content, re.MULTILINE) for token in tokens if token.type == "inline")
    return Page(tuple(_passages(tokens)), has_conflict)


def _parse(lines: list[str]) -> "list[Token]":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_NESTING}).enable("table").disable("inline")
    return parser.parse("\n".join(lines))


def _front_matter_lines(lines: list[str]) -> int:
    # A rule at the top of a page has a blank line under it.
    if len(lines) < 2 or lines[0].rstrip() not in ("---", "+++") or not lines[1].strip():
        return 0
    for row, line in enumerate(lines[1:], 1):
        if line.rstrip() in (lines[0].rstrip(), "..."):
            return row + 1
    return 0


def _open_html_blocks(tokens: "list[Token]", lines: list[str]) -> bool:
    """CommonMark takes all from a tag to the next blank line as HTML. Emptying the tag's line frees what follows."""
    has_opened = False
    for token in tokens:
        if token.type != "html_block" or token.map is None:
            continue
        if re.match(r"\s*<(?:[!?]|(?:pre|script|style|textarea)\b)", token.content, re.IGNORECASE):
            continue
        for row in range(*token.map):
            if re.fullmatch(r"\s*</?[A-Za-z](?!.*(?:<!--|-->)).*>\s*", lines[row]):
                lines[row] = ""
                has_opened = True
    return has_opened


def _passages(tokens: "list[Token]") -> list[Passage]:
    passages = []
    cells = []
    for opening, token in pairwise(tokens):
        if opening.type == "paragraph_open":
            passages.append(_passage(token.content, token))
        elif opening.type == "td_open":
            cells.append(token)
        elif token.type == "tr_close" and cells:
            passages.append(_passage(" | ".join(cell.content for cell in cells), cells[0]))
            cells = []
    return passages


def _passage(text: str, token: "Token") -> Passage:
    assert token.map is not None
    first_row, end_row = token.map
    return Passage(" ".join(text.split()), first_row + 1, end_row)
