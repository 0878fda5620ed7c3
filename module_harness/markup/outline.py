"""# Module: markup.outline

Divides a comment's lines into Markdown parts.

## Spec
- `outline(comment)` divides a comment into `Part` values: headings, entries, paragraphs, fences, HTML
  comments and doc tags.
- `BULLET` matches the marker that opens an entry, and `FENCE` the line that opens a fence.

## Agentic Contracts
- One pass, with no recursion. Every line that is not blank is in exactly one part.
- An entry's wrapped lines are joined by one space, and each nested bullet starts a new line.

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


class Part(NamedTuple):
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
        if rows[at].text:
            parts.append(_opening_part(rows, at, comment) or _text_part(rows, at, comment))
        at = parts[-1].end_row if rows[at].text else at + 1
    return parts


class _Row(NamedTuple):
    indent: int
    text: str

    @staticmethod
    def of(line: str, top: int) -> "_Row":
        text = line.lstrip()
        if line.isascii() and "\t" not in line:
            return _Row(len(line) - len(text), text)
        indent = len(line[: len(line) - len(text)].expandtabs(_CODE_INDENT))
        # A tab or no-break space after a marker counts as a space; later ones are the author's text.
        marker = text[:12].replace("\xa0", " ").replace("\t", " ")
        if marker != text[:12] and (bullet := BULLET.match(marker)):
            text = bullet[0] + text[bullet.end() :]
        # Editors turn a bullet's hyphen into a dash. Further in, a dash is a wrapped line's punctuation.
        return _Row(indent, "-" + text[1:] if indent <= top and text.startswith(("– ", "— ")) else text)


def _opening_part(rows: list[_Row], at: int, comment: Comment) -> Part | None:
    """The part that this row opens, if it is one that interrupts an entry or a paragraph."""
    indent, text = rows[at]
    if text[0] == "#" and indent < _CODE_INDENT and (heading := read_heading(text)):
        return Part("heading", at, at + 1, heading.title, heading)
    if text[0] in "`~" and (fence := FENCE.match(text)):
        for row in range(at + 1, len(rows)):
            if rows[row].text.startswith(fence[0]) and not rows[row].text.strip(text[0]):
                return Part("fence", at, row + 1, text)
        return Part("unclosed", at, len(rows), text)
    if text.startswith("<!--"):
        for row in range(at, len(rows)):
            if "-->" in rows[row].text:
                return Part("html", at, row + 1, " ".join(each.text for each in rows[at : row + 1]))
        return Part("unclosed", at, len(rows), text)
    if comment.style.tags and indent < 2 and text[0] == "@" and text[1:2].isalpha():
        return Part("tag", at, at + 1, text)
    if text[0] in "-*_" and len(rule := text.replace(" ", "")) >= 3 and not rule.strip(text[0]):
        return Part("paragraph", at, at + 1, "")
    return None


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
        if (part := _opening_part(rows, row, comment)) and not (inside and _is_plain_heading(part)):
            break
        if inside and BULLET.match(text):
            nesting = [*(level for level in nesting if level < indent), indent]
            pieces.append("\n" + "  " * (len(nesting) - 1) + text)
        else:
            pieces.append(" " + text)
        end = row + 1
    return Part("entry" if bullet else "paragraph", at, end, "".join(pieces).strip())


def _is_plain_heading(part: Part) -> bool:
    return part.heading is not None and part.heading.kind == "other"
