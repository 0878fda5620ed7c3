"""# Module: analysis.quotes

Finds the code spans of a block that may state a fact about the code.

## Spec
- `quotes_in(block)` gives a `Quoted` for each span of the Spec and the Contracts that starts with a name, with how
  its sentence uses it.
- `is_call(quote)` is true where brackets follow the name.
- `with_successors(quotes, outline, unmentioned)` notes a rename: one name is lost, one symbol is new, and the two have
  the same parameters or are spelt alike.

## Agentic Contracts
- `quotes_in` takes a quote as supposed or denied by the words of its own clause only. Which quote of a name is the
  first depends on the whole block.

## Evals
- examples_and_denials_are_not_claims: "with `MAX = 9`", "never calls `sleep()`" → no finding
  (test: test_examples_and_denials_are_not_claims)
"""

import re
from typing import Literal

from module_harness.analysis.mentions import leading_path
from module_harness.markup.inline import CODE_SPAN, WORD
from module_harness.model.block import Block, Entry
from module_harness.model.facts import Symbol
from module_harness.model.outline import Outline, Quoted

_SECTIONS: tuple[Literal["spec", "contracts"], ...] = ("spec", "contracts")
_ALIKE = 0.6
_PRESENTING = "function method class constructor exports exposes provides defines offers"
_SUPPOSING = "when whenever with if unless set sets setting as like example eg given after once"
_DENYING = "no not never without nor neither instead rather unlike avoid avoids former formerly cannot t"
"""The last is the end of "don't"."""
_DENIED_AFTER = r" *(?:is|are|was|were|has been|must|may|should|does) +(?:never|not|no|gone|removed|banned|forbidden)\b"


def quotes_in(block: Block) -> list[Quoted]:
    quotes = []
    for section in _SECTIONS:
        bullets = set(block.entries(section))
        for entry in sorted(block.passages(section), key=lambda passage: passage.row):
            quotes += _quotes_of(entry, section, is_bullet=entry in bullets)
    by_name: dict[str, list[Quoted]] = {}
    for quote in quotes:
        by_name.setdefault(quote.path[-1], []).append(quote)
    return [_among(quote, by_name[quote.path[-1]]) for quote in quotes]


def is_call(quote: Quoted) -> bool:
    return quote.rest.startswith(("(", "!("))


def with_successors(quotes: list[Quoted], outline: Outline, unmentioned: list[Symbol]) -> list[Quoted]:
    if len(unmentioned) != 1:
        return quotes
    owner, _, new_name = unmentioned[0].name.rpartition(".")
    lost = []
    for quote in quotes:
        is_of_owner = quote.path[:-1] in ((), (owner.rpartition(".")[2],))
        if is_of_owner and quote.path[-1] not in outline.words and (quote.opens_entry or is_call(quote)):
            lost.append(quote)
    if len({quote.path[-1] for quote in lost}) != 1 or not _is_renamed(lost[0], unmentioned[0], outline):
        return quotes
    return [quote._replace(successor=new_name) if quote in lost else quote for quote in quotes]


def _is_renamed(quote: Quoted, symbol: Symbol, outline: Outline) -> bool:
    from difflib import SequenceMatcher

    shape = outline.shapes.get(symbol.name)
    quoted_words = WORD.findall(quote.rest)
    signatures = shape.signatures if shape else ()
    for signature in signatures:
        names = [parameter.name for parameter in signature.parameters if "receiver" not in parameter.marks]
        if names and all(name in quoted_words for name in names):
            return True
    old_name = quote.path[-1].lower()
    new_name = symbol.name.rpartition(".")[2].lower()
    return SequenceMatcher(None, old_name, new_name).ratio() >= _ALIKE


def _among(quote: Quoted, namesakes: list[Quoted]) -> Quoted:
    if len(namesakes) == 1:
        return quote._replace(is_first=True)
    same = [other for other in namesakes if other.path == quote.path or len(other.path) != len(quote.path)]
    siblings = {other.rest for other in same if other.rest != quote.rest}
    first = next((other for other in same if other.opens_clause), same[0])
    return quote._replace(is_first=first is quote, siblings=tuple(sorted(siblings)))


def _quotes_of(entry: Entry, section: Literal["spec", "contracts"], *, is_bullet: bool) -> list[Quoted]:
    quotes = []
    clause: list[str] = []
    read_to = 0
    for found in CODE_SPAN.finditer(entry.text):
        between = entry.text[read_to : found.start()]
        opens_entry = is_bullet and not read_to and not between.strip("*_[")
        read_to = found.end()
        *ended_clauses, last = re.split(r"[.;] ", between.lower().replace("e.g.", "eg"))
        if ended_clauses:
            clause = []
        clause += re.findall(r"\w+", last)
        span = found[2].strip()
        path, rest = leading_path(span)
        if not path or len(path) > 3 or "*" in "".join(path):
            continue
        is_supposed = any(word in clause[-3:] for word in _SUPPOSING.split())
        is_listed = last.rstrip().endswith((", and", ", or", ", while")) or last.strip() in (",", "and", "or", "/")
        is_presented = not clause or clause[-1] in _PRESENTING.split()
        opens_clause = not is_supposed and (is_presented or is_listed)
        follows_denial = any(word in clause for word in _DENYING.split())
        is_denied = follows_denial or re.match(_DENIED_AFTER, entry.text[read_to:]) is not None
        quote = Quoted(span, tuple(path), rest, entry.line, section, is_bullet, opens_entry, opens_clause)
        quotes.append(quote._replace(is_supposed=is_supposed, is_denied=is_denied))
    return quotes
