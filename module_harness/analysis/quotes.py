"""# Module: analysis.quotes

Finds the code spans of a block that may state a fact about the code.

## Spec
- `quotes_in(block, endings)` gives a `Quoted` for each span of the Spec and the Contracts that starts with a name, with
  how its sentence uses it. A member that a span wraps, as `Err(Kind::Busy)` does, is a quote too.
- `is_call(quote)` is true where brackets follow the name, and `arity_of(quote)` is the number in `load/2`.

## Agentic Contracts
- `quotes_in` takes a quote as supposed or denied by the words of its own clause only. Which quote of a name is the
  first depends on the whole block.

## Evals
- examples_and_denials_are_not_claims: "with `MAX = 9`", "never calls `sleep()`" → no finding
  (test: test_examples_and_denials_are_not_claims)
"""

import re
from typing import Literal, NamedTuple

from module_harness.analysis.quoted_names import from_its_name, quoted_name, wrapped_member
from module_harness.markup.inline import CODE_SPAN
from module_harness.model.block import Block, Entry
from module_harness.model.outline import Quoted

_SECTIONS: tuple[Literal["spec", "contracts"], ...] = ("spec", "contracts")
_PRESENTING = "function method class constructor exports exposes provides defines offers"
_SUPPOSING = "when whenever with if unless set sets setting as like example eg given after once"
_DENYING = "no not never without nor neither instead rather unlike avoid avoids former formerly cannot t"
"""The last is the end of "don't"."""
_DENIED_AFTER = r" *(?:is|are|was|were|has been|must|may|should|does) +(?:never|not|no|gone|removed|banned|forbidden)\b"
_SUPPOSED_AFTER = r" +(?:disables|enables|turns|would)\b"
"""As in "`LIMIT = 0` turns it off"."""
_CITING = "as eg example like similar equivalent analogous mirrors mimics resembles replaces"
_CITING += " accepts emits matches outputs parses prints recognises recognizes renders understands"
"""After a verb of the second line, a span is text that the code reads or writes."""
_BETWEEN_ITEMS = (",", "and", "or", "/")


class _Use(NamedTuple):
    """How a sentence uses a code span."""

    opens_text: bool = False
    is_subject: bool = False
    opens_clause: bool = False
    is_supposed: bool = False
    is_denied: bool = False
    is_cited: bool = False


def quotes_in(block: Block, endings: str) -> list[Quoted]:
    quotes = []
    for section in _SECTIONS:
        bullets = set(block.entries(section))
        for entry in sorted(block.passages(section), key=lambda passage: passage.row):
            quotes += _quotes_of(entry, section, endings, is_bullet=entry in bullets)
    by_name: dict[str, list[Quoted]] = {}
    for quote in quotes:
        by_name.setdefault(quote.path[-1], []).append(quote)
    return [_among(quote, by_name[quote.path[-1]]) for quote in quotes]


def is_call(quote: Quoted) -> bool:
    return quote.rest.startswith(("(", "!("))


def arity_of(quote: Quoted) -> int | None:
    arity = re.fullmatch(r"/(\d\d?)", quote.rest)
    return int(arity[1]) if arity else None


def _among(quote: Quoted, namesakes: list[Quoted]) -> Quoted:
    if len(namesakes) == 1:
        return quote._replace(is_first=True)
    same = [other for other in namesakes if other.path == quote.path or len(other.path) != len(quote.path)]
    siblings = {other.rest for other in same if other.rest != quote.rest}
    first = next((other for other in same if other.opens_clause), same[0])
    return quote._replace(is_first=first is quote, siblings=tuple(sorted(siblings)))


def _quotes_of(entry: Entry, section: Literal["spec", "contracts"], endings: str, *, is_bullet: bool) -> list[Quoted]:
    quotes = []
    for span, use in _spans_with_uses(entry.text):
        path, rest = quoted_name(from_its_name(span) if use.opens_clause else span, endings)
        is_a_family = "*" in "".join(path) or span.startswith("*_")
        if not path or is_a_family:
            continue
        quote = Quoted(
            span,
            tuple(path),
            rest,
            entry.line,
            section,
            is_in_bullet=is_bullet,
            opens_entry=is_bullet and use.opens_text,
            is_subject=use.is_subject,
            opens_clause=use.opens_clause,
            is_supposed=use.is_supposed,
            is_denied=use.is_denied,
            is_cited=use.is_cited,
        )
        quotes.append(quote)
        member = wrapped_member(span)
        if member:
            member_path = tuple(quoted_name(member, endings)[0])
            quotes.append(Quoted(member, member_path, "", entry.line, section, is_denied=use.is_denied))
    return quotes


def _spans_with_uses(text: str) -> list[tuple[str, _Use]]:
    spans: list[tuple[str, _Use]] = []
    clause: list[str] = []
    read_to = 0
    for found in CODE_SPAN.finditer(text):
        between = text[read_to : found.start()]
        read_to = found.end()
        *ended_clauses, lead = re.split(r"[.;] ", between.lower().replace("e.g.", "eg"))
        if ended_clauses:
            clause = []
        clause += re.findall(r"\w+", lead)
        if not spans and not between.strip("*_["):
            use = _Use(opens_text=True, is_subject=True, opens_clause=True)
        elif spans and between.strip() in _BETWEEN_ITEMS:
            # The items of a list are all used as the first is.
            use = spans[-1][1]._replace(opens_text=False)
        else:
            use = _use_after(clause, lead)
        span = found[2].strip()
        spans.append((span, _use_before(span, text[read_to:], use)))
    return spans


def _use_after(clause: list[str], lead: str) -> _Use:
    """`clause` is the words before a span, and `lead` is the text since the span before it."""
    is_supposed = any(word in clause[-3:] for word in _SUPPOSING.split())
    is_presented = not clause or clause[-1] in _PRESENTING.split()
    is_joined = lead.rstrip().endswith((", and", ", or", ", while"))
    return _Use(
        opens_clause=not is_supposed and (is_presented or is_joined),
        is_supposed=is_supposed,
        is_denied=any(word in clause for word in _DENYING.split()),
        is_cited=any(word in clause[-3:] for word in _CITING.split()),
    )


def _use_before(span: str, following: str, use: _Use) -> _Use:
    """Adds what the text after a span shows."""
    if re.match(_DENIED_AFTER, following):
        return use._replace(is_denied=True)
    if following.startswith(("](", "][")):
        return use._replace(is_cited=True)
    if "(" not in span and re.match(_SUPPOSED_AFTER, following):
        return use._replace(is_supposed=True)
    return use
