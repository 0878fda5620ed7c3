"""
# Module: syntax.code.tokens

Holds a file's tokens, which each later step annotates.

## Spec
- `Token` is one word, sign or run of a string's content, with what is known about it. `Token.drop()` takes it out of
  the fingerprints, and `Token.erase()` takes its marks of nesting too. `Token.copy()` is another like it.
- `Variable` is a local, a parameter or a type parameter, shared by the tokens that name it.
- `Tokens(items)` is the list. `Tokens.bounds(span)` gives the indexes of a span's tokens, `Tokens.within(span)` the
  tokens themselves, and `Tokens.at(offset)` the one that starts there.
- `Role` is what a name does.

## Agentic Contracts
- `Tokens` are in the order of the source, and a dropped one keeps its place, so indexes never shift.

## Evals
"""

from bisect import bisect_left
from typing import Literal

from module_harness.syntax.code.spans import Span

Role = Literal["", "reference", "global", "member", "key", "label", "self", "declared"]


class Variable:
    """A name that is bound inside a definition."""

    is_fixed = False
    """Its name counts, as a parameter's does."""
    is_parameter = False
    is_receiver = False
    is_used = False
    place = b""
    """Stands for a type parameter, which is known by its place in its list."""
    type_name = b""

    def __init__(self, owner: int, visible_from: int) -> None:
        self.owner = owner
        self.visible_from = visible_from


class Token:
    """One word, sign or run of a string's content. Every step reads every token, and slots are the fastest to read."""

    __slots__ = (
        "closes",
        "is_content",
        "is_shorthand",
        "is_sortable",
        "is_type",
        "opens",
        "owner",
        "qualifier",
        "role",
        "start",
        "text",
        "variable",
        "written",
    )

    def __init__(self, start: int, text: bytes) -> None:
        self.start = start
        self.text = text
        self.is_content = False
        """Content joins the content beside it, so how a string is cut up does not count."""
        self.is_type = False
        """It is part of an annotation that does not run."""
        self.is_shorthand = False
        """It is both a key and a variable, as in `{x}`."""
        self.is_sortable = False
        """It stands for an import, whose place among its neighbours does not count."""
        self.opens = b""
        self.closes = b""
        """Marks of nesting, which are hashed before and after the text."""
        self.written = b""
        """The source of a number or a string, which its words are taken from."""
        self.role: Role = ""
        self.qualifier = b""
        self.variable: Variable | None = None
        self.owner = 0
        """The index of the innermost piece of the file that holds it."""

    def copy(self) -> "Token":
        twin = Token(self.start, self.text)
        for name in self.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def drop(self) -> None:
        self.text = b""
        self.written = b""
        self.role = ""
        self.variable = None

    def erase(self) -> None:
        self.drop()
        self.opens = b""
        self.closes = b""


class Tokens:
    """A file's tokens, which can be found by their offsets."""

    def __init__(self, items: list[Token]) -> None:
        self.items = items
        self._starts = [token.start for token in items]
        # Backwards, so that the first of the tokens at one offset is the one that stays.
        self._indexes = dict(zip(reversed(self._starts), range(len(items) - 1, -1, -1), strict=True))

    def bounds(self, span: Span) -> tuple[int, int]:
        first = self._indexes.get(span.start)
        if first is None:
            first = bisect_left(self._starts, span.start)
        # No span has more tokens than about its bytes, which keeps the search short in a long file.
        furthest = min(len(self._starts), first + 2 * (span.end - span.start) + 1)
        return first, bisect_left(self._starts, span.end, first, furthest)

    def within(self, span: Span) -> list[Token]:
        first, stop = self.bounds(span)
        return self.items[first:stop]

    def at(self, offset: int) -> Token | None:
        index = self._indexes.get(offset)
        return None if index is None else self.items[index]
