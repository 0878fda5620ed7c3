"""# Module: syntax.code.pieces

Shares a file's tokens out among its definitions.

## Spec
- `cut(tokens, definitions)` gives a `Piece` for the top of the file, and then one for each stretch that is a
  definition. It sets each token's `owner`.
- `Piece.is_namespace` is true for the top of the file, a module and a namespace. `short_name(definition)` is a name
  without its parent.
- `holder_of(pieces, tokens, first, stop)` is the smallest piece that has all of those tokens.
- `CALLABLES` are the kinds of definition that are called.

## Agentic Contracts
- `cut` gives one piece to definitions with the same tokens, as in `a, b = 1, 2`.
- `cut` leaves a definition inside a function a part of that function too, unless it is a test.

## Evals
- member_is_left_out_of_its_type: an edit to a method → only the method changes
"""

from collections.abc import Sequence

from module_harness.model.facts import Definition
from module_harness.syntax.code.spans import Span
from module_harness.syntax.code.tokens import Token, Tokens

CALLABLES = ("function", "method", "constructor", "operator", "macro")


class Piece:
    """The tokens from `first` up to `stop`, less those of its members."""

    def __init__(self, first: int, stop: int) -> None:
        self.first = first
        self.stop = stop
        self.index = 0
        self.definitions: list[Definition] = []
        self.parent: Piece | None = None
        self.members: list[Piece] = []
        self.context: list[Token] = []
        """Tokens from outside that are part of what it means, such as the heading of its `impl`."""
        self.amendments: list[Token] = []
        """Tokens of later statements that alter it, as `TABLE["a"] = 1` does."""

    @property
    def is_namespace(self) -> bool:
        return not self.definitions or self.definitions[0].kind in ("module", "namespace")


def cut(tokens: Tokens, definitions: Sequence[Definition]) -> list[Piece]:
    by_bounds: dict[tuple[int, int], Piece] = {}
    for definition in definitions:
        bounds = tokens.bounds(Span(definition.start, definition.end))
        if bounds not in by_bounds:
            by_bounds[bounds] = Piece(*bounds)
        by_bounds[bounds].definitions.append(definition)
    top = Piece(0, len(tokens.items))
    pieces = [top, *sorted(by_bounds.values(), key=lambda piece: (piece.first, -piece.stop))]
    _nest(pieces)
    for piece in pieces[1:]:
        if piece.parent:
            _claim(piece, tokens.items)
    return pieces


def short_name(definition: Definition) -> bytes:
    name = definition.name
    if definition.parent and name.startswith(definition.parent + "."):
        name = name[len(definition.parent) + 1 :]
    return name.encode()


def holder_of(pieces: list[Piece], tokens: Tokens, first: int, stop: int) -> Piece:
    piece = pieces[tokens.items[first].owner]
    while piece.parent and piece.stop < stop:
        piece = piece.parent
    return piece


def _nest(pieces: list[Piece]) -> None:
    opened = [pieces[0]]
    for index, piece in enumerate(pieces[1:], start=1):
        piece.index = index
        while len(opened) > 1 and opened[-1].stop <= piece.first:
            opened.pop()
        parent = opened[-1]
        if piece.stop > parent.stop or piece.first == piece.stop:
            continue
        if _is_callable(parent) and piece.definitions[0].role != "test":
            continue
        piece.parent = parent
        parent.members.append(piece)
        opened.append(piece)


def _is_callable(piece: Piece) -> bool:
    return any(definition.kind in CALLABLES for definition in piece.definitions)


def _claim(piece: Piece, items: list[Token]) -> None:
    position = piece.first
    for member in piece.members:
        for token in items[position : member.first]:
            token.owner = piece.index
        position = member.stop
    for token in items[position : piece.stop]:
        token.owner = piece.index
