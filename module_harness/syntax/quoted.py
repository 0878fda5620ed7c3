"""# Module: syntax.quoted

Tells how much must be known of a file to judge what its block quotes.

## Spec
- `spans_of(block)` gives a `Span` for each code span of the Spec and the Contracts.
- `has_details(spans)` is true if one of them has arguments or a value.
- `are_plain(spans, symbols)` is true if each is the name of a symbol, or a word in passing. Such a block has nothing
  that could be proved false.

## Agentic Contracts
- `are_plain` is false where there is doubt. That costs only the time to read the file's outline.

## Evals
- plain_block_needs_no_outline: names of symbols, and words in passing → no outline; anything else → one
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from module_harness.markup.inline import CODE_SPAN
from module_harness.model.block import Block
from module_harness.model.facts import Symbol

_DETAIL = re.compile(r"=|\([^)]")


class Span(NamedTuple):
    """Text between backticks."""

    code: str
    is_first: bool
    """No word of its entry comes before it."""


def spans_of(block: Block) -> list[Span]:
    spans = []
    for entry in block.passages("spec") + block.passages("contracts"):
        for found in CODE_SPAN.finditer(entry.text):
            is_first = not entry.text[: found.start()].strip("*_[")
            spans.append(Span(found[2].strip(), is_first))
    return spans


def has_details(spans: list[Span]) -> bool:
    return any(_DETAIL.search(span.code) for span in spans)


def are_plain(spans: list[Span], symbols: Iterable[Symbol]) -> bool:
    names = set()
    for symbol in symbols:
        # A field does not keep a quoted call alive.
        if symbol.kind != "field":
            names.add(symbol.name)
            names.add(symbol.name.rpartition(".")[2])
    for span in spans:
        is_in_passing = span.code.isidentifier() and not span.is_first
        name = span.code.removesuffix("()").replace("::", ".")
        if not is_in_passing and name not in names:
            return False
    return True
