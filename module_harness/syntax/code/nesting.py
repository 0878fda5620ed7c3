"""# Module: syntax.code.nesting

Replaces the brackets, commas and semicolons that a formatter may change by marks of the nesting that they stand for.

## Spec
- `mark_nesting(tokens, pieces, marks)` drops trailing commas and redundant brackets, and marks where each group, tuple
  and statement starts or ends.
- `TUPLE` is the pair of marks round a tuple.

## Agentic Contracts
- `mark_nesting` drops brackets only round one token, other brackets, a literal, or what the query calls a group, a
  tuple or an atom. So a kind of expression that a query forgets gives noise, and never hides a change.
- `mark_nesting` puts a mark on the tokens of the piece that holds all of its node, never on a member's.

## Evals
- flipped_operators_and_literals_are_changes: seeded edits to every sample → a fingerprint changes
"""

from module_harness.syntax.code.marks import Marks
from module_harness.syntax.code.pieces import Piece, holder_of
from module_harness.syntax.code.spans import Cover, Span
from module_harness.syntax.code.tokens import Token, Tokens

_CLOSERS = (b")", b"]", b"}", b">")
_CLOSED = ("group", "tuple", "atom", "parens", "string", "verbatim", "markup")
# What is hashed before and after each kind of node. These bytes are stored data.
_GROUP = (b"\0<(", b"\0>)")
TUPLE = (b"\0<[", b"\0>]")
_STATEMENT = (b"", b"\0>;")


def mark_nesting(tokens: Tokens, pieces: list[Piece], marks: Marks) -> None:
    _drop_trailing_commas(tokens, marks)
    for span in _redundant_parens(tokens, marks) + marks.bracketed:
        _drop_brackets(tokens, span)
    imports = Cover(marks.of("import"))
    for spans, signs in (
        (marks.without("group", "atom"), _GROUP),
        (marks.without("tuple", "atom"), TUPLE),
        (marks.without("statement", "sole"), _STATEMENT),
    ):
        for span in spans:
            # What is left of imports gets sorted, so no mark may rest on it.
            if not imports.holds(span.start) or not imports.holds(span.end - 1):
                _enclose(tokens, pieces, span, signs)


def _drop_trailing_commas(tokens: Tokens, marks: Marks) -> None:
    items = tokens.items
    for span in marks.without("trailing", "keep"):
        first, stop = tokens.bounds(span)
        if first == stop or first == 0 or stop == len(items):
            continue
        following = items[stop]
        # In `[a, , ]` and `[, ]` the last comma makes a hole.
        if following.text in _CLOSERS and not following.is_content and not _is_after_a_gap(items, first):
            items[first].drop()


def _is_after_a_gap(items: list[Token], index: int) -> bool:
    return items[index - 1].text in (b",", b"[")


def _redundant_parens(tokens: Tokens, marks: Marks) -> list[Span]:
    redundant = []
    for span, held in marks.inside.items():
        if span in marks.of("keep"):
            continue
        first, stop = tokens.bounds(held)
        if stop - first == 1 or any(held in marks.of(capture) for capture in _CLOSED):
            redundant.append(span)
    return redundant


def _drop_brackets(tokens: Tokens, span: Span) -> None:
    opening = tokens.at(span.start)
    closing = tokens.at(span.end - 1)
    if not opening or not closing or opening.text != b"(" or closing.text != b")":
        return
    first, stop = tokens.bounds(span)
    # With nothing between them, the brackets are all that there is to hash.
    if stop - first > 2:
        opening.drop()
        closing.drop()


def _enclose(tokens: Tokens, pieces: list[Piece], span: Span, signs: tuple[bytes, bytes]) -> None:
    first, stop = tokens.bounds(span)
    if first == stop:
        return
    items = tokens.items
    holder = holder_of(pieces, tokens, first, stop)
    if holder.parent and holder.first == first and holder.stop == stop:
        return
    opening = _nearest_own(items, range(first, stop), holder)
    closing = _nearest_own(items, range(stop - 1, first - 1, -1), holder)
    if opening and closing:
        opening.opens = signs[0] + opening.opens
        closing.closes += signs[1]


def _nearest_own(items: list[Token], indexes: range, holder: Piece) -> Token | None:
    """The first token that is the holder's own and runs. Failing that, a mark belongs to an annotation."""
    in_annotation = None
    for index in indexes:
        token = items[index]
        if token.owner != holder.index or not token.text:
            continue
        if not token.is_type:
            return token
        in_annotation = in_annotation or token
    return in_annotation
