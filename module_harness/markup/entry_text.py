"""# Module: markup.entry_text

Tidies and wraps the text of an entry.

## Spec
- `tidy(text)` is an entry as it will read back: plain lines joined, nested bullets two spaces a level.
- `eval_text(wanted)` is the text of an eval's entry.
- `entry_lines(text, marker, width, is_flat)` wraps an entry behind its bullet.

## Agentic Contracts
- A line is broken only at a single space outside a code span, and never before a word that would read as markup.

## Evals
- wrapping_never_makes_markup: long entry full of `-`, `#`, `@` and `1.` → reads back equal
"""

import re
from collections.abc import Iterator

from module_harness.markup.eval_types import write_eval_type
from module_harness.markup.outline import BULLET
from module_harness.model.harness import HarnessEval

_UNBREAKABLE = re.compile(r"(?:`[^`]{1,60}`|[^ ]| +(?=[ \s\-*+•#@>~=|<_]|\d+[.)]|``|$)|(?<=\s) )+")


def tidy(text: str) -> str:
    first, *rest = re.split(r"\r\n|[\r\n]", text.strip())
    pieces, nesting = [first.strip()], [-1]
    for line in filter(str.strip, rest):
        if BULLET.match(line.strip()):
            indent = len(line) - len(line.lstrip())
            nesting = [*(level for level in nesting if level < indent), indent]
            pieces.append("\n" + "  " * (len(nesting) - 2) + line.strip())
        else:
            pieces.append(" " + line.strip())
    return "".join(pieces)


def eval_text(wanted: HarnessEval) -> str:
    name = wanted.name if re.fullmatch(r"(?!__)[^\W\d](?:[\w .]|::)*", wanted.name) else f"`{wanted.name}`"
    if wanted.eval_type:
        name += f" [{write_eval_type(wanted.eval_type)}]"
    if wanted.aspirational:
        name += " (aspirational)"
    if wanted.description.startswith("\n") or not wanted.description:
        return name + wanted.description
    return f"{name}: {wanted.description}"


def entry_lines(text: str, marker: str, width: int, is_flat: bool) -> list[str]:
    first, *nested = text.split("\n")
    inside = " " * len(marker.expandtabs())
    lines = list(_wrap(marker, first, inside, width))
    for line in nested:
        indent = len(line) - len(line.lstrip())
        opening = inside + line[:indent]
        lines += _wrap(opening, line[indent:], inside if is_flat else opening + "  ", width)
    return lines


def _wrap(opening: str, text: str, continuation: str, width: int) -> Iterator[str]:
    line, *rest = _UNBREAKABLE.findall(text) or [""]
    line, held = opening + line, 1
    for word in rest:
        # A nested bullet or task box needs its first word beside it.
        if len(line) + 1 + len(word) > width and (held > 2 or len(line) > len(opening) + 5):
            yield line
            line = continuation + word
        else:
            line += " " + word
        held += 1
    yield line
