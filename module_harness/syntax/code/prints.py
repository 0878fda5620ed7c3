"""# Module: syntax.code.prints

Hashes each definition's tokens into its fingerprints.

## Spec
- `hash_pieces(tokens, pieces, marks)` gives a `CodePrint` for each name, and one for the top of the file.

## Agentic Contracts
- `hash_pieces` makes one print of definitions that share a name. Their order counts unless the query calls them
  overloads.
- In the `renamed` hash of `hash_pieces`, a private name stands as the hash of its definition's tokens, with all
  private names left out of those. That is done only where no other private name in the file has the same hash, and no
  visible definition has the same name. A definition that the query marks `@named` counts as visible.

## Evals
- renamed_helper_keeps_renamed_equal: a private helper renamed with its uses → its own `exact` and its callers'
  `renamed` stay equal
- call_to_another_helper_changes_both: `_a()` becomes `_b()` → `exact` and `renamed` change
- twin_helpers_are_told_apart_by_name: two private helpers with the same code → calling the other one is a change
"""

from bisect import bisect_left
from collections import Counter, defaultdict

from module_harness.model.facts import Definition
from module_harness.model.fingerprint import TOP, CodePrint, Use
from module_harness.syntax.code.marks import Marks
from module_harness.syntax.code.names import SELF
from module_harness.syntax.code.pieces import Piece, short_name
from module_harness.syntax.code.spans import Cover, Span, outermost_first
from module_harness.syntax.code.streams import OwnName, Stream, digest, own_tokens
from module_harness.syntax.code.tokens import Token, Tokens
from module_harness.syntax.code.usage import given_values_of, type_names_of, uses_of, words_of

_NO_NAME = OwnName(b"", False, ())
_BETWEEN = b"\0|"


class _Part:
    """One definition, which may be one of several with its name."""

    def __init__(self, own: list[Token], own_name: OwnName, heading: list[Token], is_overload: bool) -> None:
        self.is_overload = is_overload
        running = [token for token in own if not token.is_type]
        annotations = _annotations(own) if len(running) < len(own) else []
        self.stream = Stream(running, own_name)
        self.signature = Stream([_as_callers_see(token) for token in heading], own_name).text()
        self.types = Stream(annotations, own_name).text()
        self.type_names = type_names_of(annotations)
        self.uses = uses_of(running, own_name)
        self.given_values: set[str] = set()
        self.running_words = words_of(running)
        self.words = self.running_words | words_of(annotations)


def hash_pieces(tokens: Tokens, pieces: list[Piece], marks: Marks) -> dict[str, CodePrint]:
    named = Cover(marks.of("named"))
    parts = _parts_by_name(tokens, pieces, marks, named)
    aliases = _private_identities(pieces, parts, named)
    return {name: _print(parts[name], aliases) for name in parts}


def _parts_by_name(tokens: Tokens, pieces: list[Piece], marks: Marks, named: Cover) -> dict[str, list[_Part]]:
    overloads = Cover(marks.of("overloads"))
    implicit = Cover(marks.of("self.implicit"))
    bodies = sorted(marks.without("body", "keep"), key=outermost_first)
    parts: dict[str, list[_Part]] = defaultdict(list)
    parts[TOP].append(_Part(own_tokens(pieces[0], tokens), _NO_NAME, [], is_overload=False))
    for piece in pieces[1:]:
        own = own_tokens(piece, tokens)
        for definition in piece.definitions:
            is_in_type = piece.parent is None or not piece.parent.is_namespace or definition.kind == "method"
            own_name = _own_name(definition, is_bare=implicit.holds(definition.start) or not is_in_type)
            if named.holds(definition.end - 1):
                own_name = _NO_NAME
            heading = _without_bodies(own, definition, bodies)
            is_overload = overloads.holds(definition.start) or overloads.holds(definition.end - 1)
            # Initializers share a name too, but they run in their order.
            is_overload = is_overload and definition.kind != "initializer"
            part = _Part(own + piece.amendments, own_name, heading, is_overload)
            if definition.role == "constructor":
                part.given_values = given_values_of([token for token in own if not token.is_type])
            parts[definition.name].append(part)
    return parts


def _own_name(definition: Definition, is_bare: bool) -> OwnName:
    qualifiers: tuple[bytes, ...] = ()
    if definition.parent:
        qualifiers = (SELF, definition.parent.rpartition(".")[2].encode())
    return OwnName(short_name(definition), is_bare, qualifiers)


def _without_bodies(own: list[Token], definition: Definition, bodies: list[Span]) -> list[Token]:
    index = bisect_left(bodies, definition.start + 1, key=lambda body: body.start)
    inside = []
    while index < len(bodies) and bodies[index].start < definition.end:
        inside.append(bodies[index])
        index = bisect_left(bodies, bodies[index].end, index + 1, key=lambda body: body.start)
    if len(inside) == 1:
        start, end, _ = inside[0]
        return [token for token in own if not start <= token.start < end]
    hidden = Cover(inside)
    return [token for token in own if not hidden.holds(token.start)]


def _as_callers_see(token: Token) -> Token:
    """An underscore that marks a parameter as unused changes nothing for a caller."""
    if token.variable and token.variable.is_parameter and token.text.startswith(b"_"):
        token = token.copy()
        token.text = token.text.lstrip(b"_")
    return token


def _annotations(own: list[Token]) -> list[Token]:
    """Each annotation, after a token that names its parameter if it has one."""
    annotations = []
    previous = Token(0, b"")
    for token in own:
        if token.is_type and not previous.is_type:
            is_parameter = previous.variable and previous.variable.is_parameter
            annotations.append(Token(token.start, b"of " + previous.text if is_parameter else b"of"))
        if token.is_type:
            annotations.append(token)
        previous = token
    return annotations


def _private_identities(pieces: list[Piece], parts: dict[str, list[_Part]], named: Cover) -> dict[bytes, bytes]:
    """By each private short name that can be told from all others without it, what stands for it."""
    private: dict[bytes, set[str]] = defaultdict(set)
    visible = set()
    for piece in pieces:
        for definition in piece.definitions:
            is_private = definition.visibility == "private" and not named.holds(definition.end - 1)
            if is_private and definition.role not in ("constructor", "override"):
                private[short_name(definition)].add(definition.name)
            elif definition.role != "constructor":
                visible.add(short_name(definition))
    blanks = {name: b"" for name in private if name not in visible}
    identities = {}
    for name in blanks:
        shapes = sorted(_joined(parts[full_name], blanks) for full_name in private[name])
        identities[name] = digest(_BETWEEN.join(shapes)).encode()
    counts = Counter(identities.values())
    return {name: identity for name, identity in identities.items() if counts[identity] == 1}


def _print(parts: list[_Part], aliases: dict[bytes, bytes]) -> CodePrint:
    type_names: set[str] = set()
    uses: set[Use] = set()
    words: set[str] = set()
    running_words: set[str] = set()
    given_values: set[str] = set()
    for part in parts:
        given_values |= part.given_values
        running_words |= part.running_words
        type_names |= part.type_names
        uses |= part.uses
        words |= part.words
    types = ""
    if any(part.types for part in parts):
        types = digest(_in_order(parts, [part.types for part in parts]))
    return CodePrint(
        exact=digest(_joined(parts, {})),
        renamed=digest(_joined(parts, aliases)),
        signature=digest(_in_order(parts, [part.signature for part in parts])),
        types=types,
        type_names=tuple(sorted(type_names)),
        only_in_types=tuple(sorted(type_names - running_words)),
        uses=tuple(sorted(uses)),
        words=tuple(sorted(words)),
        given_values=tuple(sorted(given_values)),
    )


def _joined(parts: list[_Part], aliases: dict[bytes, bytes]) -> bytes:
    return _in_order(parts, [part.stream.text(aliases) for part in parts])


def _in_order(parts: list[_Part], texts: list[bytes]) -> bytes:
    overloads = []
    ordered = []
    for part, text in zip(parts, texts, strict=True):
        if not text:
            continue
        if part.is_overload:
            overloads.append(text)
        else:
            ordered.append(text)
    return _BETWEEN.join(sorted(overloads) + ordered)
