"""# Module: syntax.code.streams

Writes out the bytes that are hashed for one definition.

## Spec
- `own_tokens(piece, tokens)` are a piece's tokens, with its context. Of its members they have only the names of
  fields and variants.
- `Stream(tokens, own_name)` is the spelling of some tokens. `Stream.text(aliases)` joins it up, with other names put
  for those in `aliases`, and `Stream.names` are the names that could be replaced.
- `OwnName` says which tokens are a definition's own name: `OwnName.matches(token)`.
- `digest(text)` is 12 hex digits.

## Agentic Contracts
- The bytes of a `Stream` are stored data: changing how anything is spelt makes the records that rest on it suspect.
- `Stream` spells a local as a number, in the order of first use, unless its name counts.

## Evals
- fingerprints_are_pinned: each language's first sample → the digest that is written under it
  (test: test_fingerprints_are_pinned)
"""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

from module_harness.syntax.code.pieces import Piece, short_name
from module_harness.syntax.code.tokens import Token, Tokens, Variable

_OWN_NAME = b"\0@ "
_LISTED_ROLES = ("field", "variant")


class OwnName(NamedTuple):
    """A definition's name, and the ways in which it can refer to itself."""

    text: bytes
    is_bare: bool
    """Its name alone means it, as it does not in a Python method."""
    qualifiers: tuple[bytes, ...]

    def matches(self, token: Token) -> bool:
        if token.role == "declared":
            return token.text.lstrip(b"$@") == self.text.lstrip(b"$@")
        if token.text != self.text:
            return False
        if token.role == "member":
            return token.qualifier in self.qualifiers
        return self.is_bare and token.role in ("reference", "global") and not token.is_shorthand


def own_tokens(piece: Piece, tokens: Tokens) -> list[Token]:
    items = tokens.items
    own = list(piece.context)
    listed_count = 0
    position = piece.first
    for member in piece.members:
        own += items[position : member.first]
        listed = _listed_names(member, items[member.first].start)
        own += listed
        listed_count += len(listed)
        position = member.stop
        # A member takes its separator along, so that adding a method is no change to what holds it.
        if position < piece.stop and items[position].text in (b",", b";"):
            position += 1
    own = _with_imports_sorted(own + items[position : piece.stop])
    # An `impl` goes by the name of its type, and is no part of it.
    if piece.members and len(own) <= listed_count + len(piece.context):
        return []
    return own


def digest(text: bytes) -> str:
    return blake2b(text, digest_size=6).hexdigest()


class Stream:
    """Tokens as they are hashed."""

    def __init__(self, tokens: list[Token], own_name: OwnName) -> None:
        self._parts: list[bytes] = []
        self._numbers: dict[Variable, int] = {}
        self.names: dict[bytes, list[int]] = {}
        """The places in the stream of each name that is not a local."""
        parts = self._parts
        for token in tokens:
            if token.opens:
                parts.append(token.opens)
            if token.role:
                self._add_name(token, own_name)
            elif token.is_content:
                parts.append(token.text)
            elif token.text:
                parts.append(b"\0 " + token.text + b" ")
            if token.closes:
                parts.append(token.closes)

    def text(self, aliases: Mapping[bytes, bytes] | None = None) -> bytes:
        if not aliases:
            return b"".join(self._parts)
        parts = list(self._parts)
        for name, places in self.names.items():
            if name in aliases:
                for place in places:
                    parts[place] = b"\0&" + aliases[name] + b" "
        return b"".join(parts)

    def _add_name(self, token: Token, own_name: OwnName) -> None:
        parts = self._parts
        if token.is_shorthand:
            if token.qualifier:
                self.names.setdefault(token.text, []).append(len(parts))
            parts.append(b"\0 " + token.text + b" ")
            parts.append(b"\0 : ")
        variable = token.variable
        if variable and variable.place:
            parts.append(b"\0$" + variable.place + b" ")
        elif variable and not variable.is_fixed:
            number = self._numbers.setdefault(variable, len(self._numbers))
            parts.append(b"\0$%d " % number)
        elif not variable and own_name.matches(token):
            parts.append(_OWN_NAME)
        else:
            if not variable and token.role != "label":
                self.names.setdefault(token.text, []).append(len(parts))
            parts.append(b"\0 " + token.text + b" ")


def _listed_names(member: Piece, start: int) -> list[Token]:
    """A type's fields and variants are a part of it, but only by name."""
    listed = []
    for definition in member.definitions:
        if definition.role in _LISTED_ROLES:
            # A computed key's name has the quotes that it was written with.
            token = Token(start, short_name(definition).replace(b"'", b'"'))
            token.role = "key"
            listed.append(token)
    return listed


def _with_imports_sorted(tokens: list[Token]) -> list[Token]:
    """Also leaves out the tokens of which nothing is left."""
    ordered: list[Token] = []
    run: list[Token] = []
    for token in tokens:
        if token.is_sortable:
            run.append(token)
        elif token.text or token.opens or token.closes:
            if run:
                ordered += sorted(run, key=lambda item: item.text)
                run = []
            ordered.append(token)
    return ordered + sorted(run, key=lambda item: item.text)
