"""# Module: syntax.code.context

Gives each definition what it means by standing where it does.

## Spec
- `add_headings(tokens, pieces, marks)` gives the definitions in an `impl`, a group or an `if` a copy of its heading.
- `add_conditions(tokens, pieces, marks)` does so for an `#if` whose lines the grammar does not nest.
- `add_amendments(tokens, pieces, marks)` gives a definition the statements beside it that start with its name, unless
  they only call it.
- `add_visibility(pieces, marks)` gives a definition its visibility, in a language that sets it from elsewhere.
- `add_places(tokens, pieces, marks)` gives a constant with an implied value its place in its list, and the value that
  it counts from.
- `attribute_starts(tokens, marks)` leads from a token to the start of the attribute before it.

## Agentic Contracts
- `add_headings` erases a holder of nothing but definitions, unless it is marked `@keep`, so it can be moved, split or
  merged.

## Evals
- moving_a_definition_changes_nothing: functions and `impl` blocks in another order → the same fingerprints
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import chain, pairwise

from module_harness.syntax.code.marks import Marks, Match
from module_harness.syntax.code.pieces import Piece, holder_of, short_name
from module_harness.syntax.code.spans import Span, innermost, outermost_first
from module_harness.syntax.code.tokens import Token, Tokens

_PUNCTUATION = (b"", b"{", b"}", b"(", b")", b",", b";", b"end")


def add_headings(tokens: Tokens, pieces: list[Piece], marks: Marks) -> None:
    # A pattern may match once for each thing that is held, and the first of them ends the heading.
    holders: dict[Span, Match] = {}
    for match in sorted(marks.matches_with("holder"), key=lambda match: match["held"]):
        holders.setdefault(match["holder"], match)
    attributes = attribute_starts(tokens, marks)
    for holder in sorted(holders, key=outermost_first, reverse=True):
        first, stop = tokens.bounds(holder)
        if first == stop:
            continue
        outer = holder_of(pieces, tokens, first, stop)
        held = _members_between(outer, first, stop)
        if not held:
            continue
        while first in attributes and tokens.items[first - 1].owner == outer.index:
            first = attributes[first]
        body, _ = tokens.bounds(holders[holder]["held"])
        heading = _own(tokens, outer, first, body)
        rest = _own(tokens, outer, body, stop)
        # In `export class A { … }` what is held is `A`, which has the heading already, and not its members.
        if any(token.role == "declared" for token in rest):
            continue
        _share(heading, held)
        if holder not in marks.of("keep") and all(token.text in _PUNCTUATION for token in rest):
            for token in heading + rest:
                token.erase()


def add_conditions(tokens: Tokens, pieces: list[Piece], marks: Marks) -> None:
    directives = sorted([*marks.of("branch.if"), *marks.of("branch.else"), *marks.of("branch.end")])
    # For each `#if` that is open, its tokens and those of its branches so far.
    headings: list[list[Token]] = []
    for directive, following in pairwise(directives):
        if directive in marks.of("branch.if"):
            headings.append(tokens.within(directive))
        elif headings and directive in marks.of("branch.else"):
            headings[-1] += tokens.within(directive)
        elif headings:
            headings.pop()
        first, _ = tokens.bounds(directive)
        stop, _ = tokens.bounds(following)
        if headings and first < stop:
            outer = pieces[tokens.items[first].owner]
            _share(list(chain.from_iterable(headings)), _members_between(outer, first, stop))


def add_amendments(tokens: Tokens, pieces: list[Piece], marks: Marks) -> None:
    members: dict[tuple[Piece | None, bytes], Piece] = {}
    for piece in pieces:
        for definition in piece.definitions:
            members.setdefault((piece.parent, short_name(definition)), piece)
    for statement in sorted(marks.of("amendment")):
        first, stop = tokens.bounds(statement)
        if stop - first < 2 or tokens.items[first + 1].text == b"(":
            continue
        subject = tokens.items[first]
        owner = pieces[subject.owner]
        # `Button.defaults = …` is also a definition of its own.
        outer = owner.parent if owner.first == first and _is_a_field(owner) else owner
        amended = members.get((outer, subject.text))
        if amended is not None and amended is not owner and subject.variable is None:
            amended.amendments += [token.copy() for token in _own(tokens, owner, first, stop)]


def add_visibility(pieces: list[Piece], marks: Marks) -> None:
    if not marks.of("visibility"):
        return
    for piece in pieces:
        for definition in piece.definitions:
            if definition.visibility != "public":
                piece.context.append(Token(definition.start, definition.visibility.encode()))


def add_places(tokens: Tokens, pieces: list[Piece], marks: Marks) -> None:
    sequences = sorted(marks.of("sequence"), key=outermost_first)
    items = sorted(marks.without("item", "ignore"), key=outermost_first)
    values = _first_in_each(items, marks.of("item.value"))
    counters = _first_in_each(items, marks.of("item.counter"))
    lists: dict[int, list[Span]] = {}
    for item, sequence in zip(items, innermost(sequences, [item.start for item in items]), strict=True):
        lists.setdefault(sequence, []).append(item)
    for listed in lists.values():
        base: list[Token] = []
        base_place = 0
        for place, item in enumerate(listed):
            if item in values:
                base = tokens.within(Span(values[item].start, max(item.end, values[item].end)))
                base_place = place
            if item in counters:
                base_place = 0
                _give(tokens, pieces, item, [_count(item, place)])
            elif item not in values:
                _give(tokens, pieces, item, [_count(item, place - base_place), *base])


def attribute_starts(tokens: Tokens, marks: Marks) -> dict[int, int]:
    """By the index of the token after each attribute, the index of its first."""
    starts = {}
    for attribute in marks.of("attribute"):
        first, stop = tokens.bounds(attribute)
        if first < stop:
            starts[stop] = first
    return starts


def _is_a_field(piece: Piece) -> bool:
    return any(definition.role == "field" for definition in piece.definitions)


def _members_between(outer: Piece, first: int, stop: int) -> list[Piece]:
    low = bisect_left(outer.members, first, key=lambda member: member.first)
    high = bisect_left(outer.members, stop, key=lambda member: member.first)
    return outer.members[low:high]


def _share(heading: list[Token], members: list[Piece]) -> None:
    shared = [token.copy() for token in heading if token.text]
    if shared:
        shared[-1].closes = b""  # The holder's own end is marked here when nothing else follows.
    for member in members:
        member.context = shared + member.context


def _own(tokens: Tokens, piece: Piece, first: int, stop: int) -> list[Token]:
    return [token for token in tokens.items[first:stop] if token.owner == piece.index]


def _first_in_each(items: list[Span], spans: Iterable[Span]) -> dict[Span, Span]:
    """Each span goes with the last item that starts before it."""
    found: dict[Span, Span] = {}
    for span in sorted(spans):
        index = bisect_right(items, span.start, key=lambda item: item.start) - 1
        if index >= 0:
            found.setdefault(items[index], span)
    return found


def _count(item: Span, place: int) -> Token:
    return Token(item.start, b"#%d" % place)


def _give(tokens: Tokens, pieces: list[Piece], item: Span, context: list[Token]) -> None:
    first, stop = tokens.bounds(item)
    if first == stop:
        return
    piece = pieces[tokens.items[first].owner]
    # An item that is no definition, as in a function, is only tokens of the piece round it.
    if any(token.role == "declared" and token.owner == piece.index for token in tokens.items[first:stop]):
        piece.context = piece.context + context
