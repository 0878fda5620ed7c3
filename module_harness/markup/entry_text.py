"""
# Module: markup.entry_text

Sets out the text of an entry so that it reads back the same after it is wrapped.

## Spec
- `tidy(text)` is an entry as it will read back: plain lines joined, nested bullets two spaces a level.
- `eval_text(wanted)` writes an eval as `name [type] (aspirational): description`, without the parts that it lacks.
- `entry_lines(text, marker, width, is_flat)` wraps an entry behind its bullet.
- `with_other_spans(lines, old_text, new_text)` gives an entry's lines with the code spans of its new text, or None if
  more than its spans differ or one is wrapped.
- `wrapped_prose(prose, held, width)` wraps one plain line of prose, if the block held none or holds just that. Other
  prose stays as it is given.

## Agentic Contracts
- `entry_lines` breaks a line only at a single space, and never before a word that would read as markup. A code span
  of up to 60 characters stays whole.

## Evals
- wrapping_never_makes_markup: long entry full of `-`, `#`, `@` and `1.` → reads back equal
- first_prose_is_wrapped: one long line, and no prose before → broken outside its code span
"""

import re
from collections.abc import Iterator

from module_harness.markup.eval_types import write_eval_type
from module_harness.markup.inline import CODE_SPAN
from module_harness.markup.outline import BULLET, nested_bullet
from module_harness.model.harness import HarnessEval

_UNBREAKABLE = re.compile(r"(?:`[^`]{1,60}`|[^ ]| +(?=[ \s\-*+•#@>~=|<_]|\d+[.)]|``|$)|(?<=\s) )+")


def tidy(text: str) -> str:
    first, *rest = re.split(r"\r\n|[\r\n]", text.strip())
    pieces = [first.strip()]
    nesting: list[int] = []
    for line in rest:
        bare = line.strip()
        if BULLET.match(bare):
            indent = len(line) - len(line.lstrip())
            pieces.append(nested_bullet(bare, indent, nesting))
        elif bare:
            pieces.append(" " + bare)
    return "".join(pieces)


def eval_text(wanted: HarnessEval) -> str:
    name = wanted.name
    if not re.fullmatch(r"(?!__)[^\W\d](?:[\w .]|::)*", name):
        name = f"`{name}`"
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


def with_other_spans(lines: list[str], old_text: str, new_text: str) -> list[str] | None:
    written = "\n".join(lines)
    # A span that is wrapped over two lines is not found in them.
    are_spans_whole = CODE_SPAN.findall(written) == CODE_SPAN.findall(old_text)
    if not are_spans_whole or CODE_SPAN.sub("`", old_text) != CODE_SPAN.sub("`", new_text):
        return None
    new_spans = CODE_SPAN.finditer(new_text)
    return CODE_SPAN.sub(lambda _: next(new_spans)[0], written).split("\n")


def wrapped_prose(prose: str, held: str, width: int) -> str:
    is_plain_line = "\n" not in prose and not re.match(r"\s|[#|<>@]|```|~~~", prose)
    if not is_plain_line:
        return prose
    wrapped = "\n".join(_wrap("", prose, "", width))
    # The same update, given again, must not undo the wrapping.
    if held in ("", wrapped):
        return wrapped
    return prose


def _wrap(opening: str, text: str, continuation: str, width: int) -> Iterator[str]:
    first, *rest = _UNBREAKABLE.findall(text) or [""]
    line = opening + first
    for words_before, word in enumerate(rest, start=1):
        # A nested bullet or task box needs its first word beside it.
        may_break = words_before > 2 or len(line) > len(opening) + len("- [x]")
        if may_break and len(line) + 1 + len(word) > width:
            yield line
            line = continuation + word
        else:
            line += " " + word
    yield line
