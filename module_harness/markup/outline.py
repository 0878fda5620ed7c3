"""# Module: markup.outline

Divides a comment's lines into Markdown parts.

## Spec
- `outline(comment)` divides a comment into `Part` values: headings, entries, paragraphs, fences, HTML
  comments and doc tags.
- `BULLET` matches the marker that opens an entry, and `FENCE` the line that opens a fence.
- `nested_bullet(text, indent, nesting)` is a bullet on a new line, with two spaces for each open bullet that is
  indented less.

## Agentic Contracts
- `outline` puts every line that is not blank in exactly one part. A fence or HTML comment that is never closed takes
  all the rest.
- `outline` joins an entry's wrapped lines by one space, and starts a new line at each nested bullet.

## Evals
- wrapped_lines_are_joined: indented or not → one entry
- nested_bullets_stay_in_their_entry: two levels → one entry of three lines
- fenced_text_is_never_markup: headings and bullets in a fence or HTML comment → ignored
"""

import re
from typing import Literal, NamedTuple

from module_harness.markup.headings import Heading, read_heading
from module_harness.model.block import Comment

BULLET = re.compile(r"(?:[-*+]|\d{1,9}[.)])(?: +|$)(?:\[[ xX]\] +)?|• *")
FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")

_CODE_INDENT = 4
_GOFMT_INDENT = 2
_LONGEST_MARKER = 12


class Part(NamedTuple):
    """The rows of a comment from `row` up to `end_row`, which are one thing in Markdown."""

    kind: Literal["heading", "entry", "paragraph", "fence", "unclosed", "html", "tag"]
    row: int
    end_row: int
    text: str
    heading: Heading | None = None


def outline(comment: Comment) -> list[Part]:
    top = _GOFMT_INDENT if comment.style.escapes == "gofmt" else 0
    rows = [_Row.of(line.text, top) for line in comment.lines]
    parts: list[Part] = []
    at = 0
    while at < len(rows):
        if not rows[at].text:
            at += 1
            continue
        part = _opening_part(rows, at, comment) or _text_part(rows, at, comment)
        parts.append(part)
        at = part.end_row
    return parts


def nested_bullet(text: str, indent: int, nesting: list[int]) -> str:
    """`nesting` holds the indents of the bullets that are open, and is brought up to date."""
    while nesting and nesting[-1] >= indent:
        nesting.pop()
    line = "\n" + "  " * len(nesting) + text
    nesting.append(indent)
    return line


class _Row(NamedTuple):
    """A line's text, apart from its indent."""

    indent: int
    text: str

    @staticmethod
    def of(line: str, top: int) -> "_Row":
        text = line.lstrip()
        if line.isascii() and "\t" not in line:
            return _Row(len(line) - len(text), text)
        indent = len(line[: len(line) - len(text)].expandtabs(_CODE_INDENT))
        # A tab or no-break space after a marker counts as a space; later ones are the author's text.
        bullet = BULLET.match(text[:_LONGEST_MARKER].replace("\xa0", " ").replace("\t", " "))
        if bullet:
            text = bullet[0] + text[bullet.end() :]
        # Editors turn a bullet's hyphen into a dash. Further in, a dash is a wrapped line's punctuation.
        if indent <= top and text.startswith(("– ", "— ")):
            text = "-" + text[1:]
        return _Row(indent, text)


def _opening_part(rows: list[_Row], at: int, comment: Comment) -> Part | None:
    """The part that this row opens, if it is one that interrupts an entry or a paragraph."""
    indent, text = rows[at]
    sign = text[0]
    if sign == "#" and indent < _CODE_INDENT:
        heading = read_heading(text)
        if heading:
            return Part("heading", at, at + 1, heading.title, heading)
    if sign in "`~":
        return _fence(rows, at)
    if text.startswith("<!--"):
        return _html_comment(rows, at)
    if comment.style.tags and indent < 2 and sign == "@" and text[1:2].isalpha():
        return Part("tag", at, at + 1, text)
    if sign in "-*_":
        rule = text.replace(" ", "")
        if len(rule) >= 3 and not rule.strip(sign):
            return Part("paragraph", at, at + 1, "")
    return None


def _fence(rows: list[_Row], at: int) -> Part | None:
    opening = rows[at].text
    fence = FENCE.match(opening)
    if fence is None:
        return None
    for row in range(at + 1, len(rows)):
        text = rows[row].text
        if text.startswith(fence[0]) and not text.strip(opening[0]):
            return Part("fence", at, row + 1, opening)
    return Part("unclosed", at, len(rows), opening)


def _html_comment(rows: list[_Row], at: int) -> Part:
    texts = []
    for row in range(at, len(rows)):
        texts.append(rows[row].text)
        if "-->" in rows[row].text:
            return Part("html", at, row + 1, " ".join(texts))
    return Part("unclosed", at, len(rows), rows[at].text)


def _text_part(rows: list[_Row], at: int, comment: Comment) -> Part:
    top, first = rows[at]
    bullet = BULLET.match(first)
    pieces = [first[bullet.end() :] if bullet else first]
    nesting: list[int] = []
    end = at + 1
    for row in range(at + 1, len(rows)):
        indent, text = rows[row]
        if not text:
            continue
        inside = bullet is not None and indent >= top + 2
        if not inside and (row > end or BULLET.match(text)):
            break
        part = _opening_part(rows, row, comment)
        if part and not (inside and _is_plain_heading(part)):
            break
        if inside and BULLET.match(text):
            pieces.append(nested_bullet(text, indent, nesting))
        else:
            pieces.append(" " + text)
        end = row + 1
    return Part("entry" if bullet else "paragraph", at, end, "".join(pieces).strip())


def _is_plain_heading(part: Part) -> bool:
    return part.heading is not None and part.heading.kind == "other"
