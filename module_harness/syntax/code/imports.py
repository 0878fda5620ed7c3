"""# Module: syntax.code.imports

Reads where each imported name comes from, and takes the import statements out of the fingerprints.

## Spec
- `take_imports(tokens, pieces, marks)` gives the origin of each name that is imported outside functions.

## Agentic Contracts
- `take_imports` leaves one token for each name of an import that says more than its origin: a wildcard, a re-export,
  one with an attribute and one inside a definition. Neither their grouping nor their order among neighbours counts.
- `take_imports` gives a name with several origins the parts of all of them.

## Evals
- imports_are_what_each_sample_says: each language's samples → the listed origins
"""

import re
from collections import defaultdict

from module_harness.syntax.code.context import attribute_starts
from module_harness.syntax.code.marks import Marks, Match
from module_harness.syntax.code.pieces import Piece
from module_harness.syntax.code.spans import Cover, Span, innermost, outermost_first
from module_harness.syntax.code.tokens import Token, Tokens

_SEPARATORS = (b"", b".", b":", b"\\", b'"', b"(", b")")
# A path's last part, less a version and the marks of a language or a file: `x/go-yaml.v3` gives `yaml`.
_PACKAGE = rb"(?:^|/)(?:go-)?([^/.]+?)(?:-go)?(?:\.\w+|/v(?!1$)\d+)?$"

_Origin = tuple[bytes, ...]


class _Item:
    """One imported name, or a wildcard."""

    def __init__(self, anchor: Token, name: bytes, origin: _Origin) -> None:
        self.anchor = anchor
        """The token that stands for it if it stays."""
        self.name = name
        self.origin = origin
        self.is_guessed = False


def take_imports(tokens: Tokens, pieces: list[Piece], marks: Marks) -> dict[str, tuple[str, ...]]:
    statements = sorted(marks.of("import"), key=outermost_first)
    by_statement = _read_items(tokens, marks, statements)
    details = _read_details(tokens, marks, statements)
    for statement in by_statement:
        for token in tokens.within(statement):
            token.erase()
    in_function = Cover(marks.of("scope.function"))
    used = _guesses_in_use(tokens, by_statement)
    origins: dict[bytes, list[_Origin]] = defaultdict(list)
    for statement, items in by_statement.items():
        is_local = in_function.holds(statement.start)
        stays = is_local or statement in marks.of("keep") or statement in details
        for item in items:
            if item.name and not is_local and item.origin not in origins[item.name]:
                origins[item.name].append(item.origin)
            is_known = item.name and (item.name in used or not item.is_guessed)
            # In `const {a} = require("b")` the definition does not hold the import, but is it.
            owner = pieces[item.anchor.owner]
            is_in_a_definition = not owner.is_namespace and tokens.items[owner.first].start < statement.start
            if stays or not is_known or is_in_a_definition:
                _leave_token(item, details.get(statement, []))
    return {_decoded(name): _joined(found, marks) for name, found in sorted(origins.items())}


def _read_items(tokens: Tokens, marks: Marks, statements: list[Span]) -> dict[Span, list[_Item]]:
    matches = marks.matches_with("import.item") + marks.matches_with("import.all")
    matches.sort(key=_place)
    offsets = [_place(match).start for match in matches]
    groups, paths = _read_groups(tokens, marks)
    by_statement: dict[Span, list[_Item]] = defaultdict(list)
    statement_indexes = innermost(statements, offsets)
    group_indexes = innermost(groups, offsets)
    for match, statement, group in zip(matches, statement_indexes, group_indexes, strict=True):
        own = tokens.within(_place(match))
        if statement >= 0 and own:
            path = paths[group] if group >= 0 else ()
            by_statement[statements[statement]].append(_read_item(tokens, match, own[0], path))
    return by_statement


def _place(match: Match) -> Span:
    return match.get("import.item") or match["import.all"]


def _group_order(match: Match) -> tuple[int, int, int]:
    return *outermost_first(match["import.group"]), match["import.path"].start


def _read_groups(tokens: Tokens, marks: Marks) -> tuple[list[Span], list[_Origin]]:
    """Each group's span, and its path with those of the groups round it."""
    groups: list[Span] = []
    paths: list[_Origin] = []
    opened: list[int] = []
    # A pattern may match once for each name in its group.
    matches = {_group_order(match): match for match in marks.matches_with("import.group")}
    for order in sorted(matches):
        match = matches[order]
        group = match["import.group"]
        while opened and groups[opened[-1]].end <= group.start:
            opened.pop()
        outer = paths[opened[-1]] if opened else ()
        opened.append(len(groups))
        groups.append(group)
        paths.append(outer + _parts(tokens, match["import.path"]))
    return groups, paths


def _read_item(tokens: Tokens, match: Match, anchor: Token, path: _Origin) -> _Item:
    if "import.all" in match:
        return _Item(anchor, b"", path + _parts(tokens, match["import.all"]))
    if "import.name" in match:
        path += _parts(tokens, match["import.name"])
    if "import.default" in match:
        path += (b"default",)
    if "import.alias" in match:
        return _Item(anchor, b"".join(_parts(tokens, match["import.alias"])), path)
    item = _Item(anchor, path[-1] if path else b"", path)
    if "import.package" in match:
        found = re.search(_PACKAGE, item.name)
        item.name = found[1] if found else b""
        item.is_guessed = True
    return item


def _parts(tokens: Tokens, span: Span) -> _Origin:
    held = tokens.within(span)
    parts = []
    for token in held:
        if token.is_content:
            parts.append(token.text)
        elif token.text not in _SEPARATORS:
            parts += filter(None, token.text.split(b"."))
    dots = 0
    while dots < len(held) and held[dots].text == b"." and not held[dots].is_content:
        dots += 1
    if dots:
        parts.insert(0, b"." * dots)
    return tuple(parts)


def _read_details(tokens: Tokens, marks: Marks, statements: list[Span]) -> dict[Span, list[bytes]]:
    """What else each statement says, such as `pub`, and the attributes above it, which this drops."""
    details: dict[Span, list[bytes]] = defaultdict(list)
    spans = sorted(marks.of("import.detail"))
    for span, index in zip(spans, innermost(statements, [span.start for span in spans]), strict=True):
        if index >= 0:
            details[statements[index]] += [token.text for token in tokens.within(span)]
    attributes = attribute_starts(tokens, marks)
    for statement in statements:
        stop, _ = tokens.bounds(statement)
        first = stop
        while first in attributes:
            first = attributes[first]
        for token in tokens.items[first:stop]:
            if token.text not in (b"", b","):
                details[statement].append(token.text)
            token.erase()
    return details


def _guesses_in_use(tokens: Tokens, by_statement: dict[Span, list[_Item]]) -> set[bytes]:
    """A package's name is guessed from its path. A guess that the code never uses may be wrong, so its import stays."""
    guessed: set[bytes] = set()
    for items in by_statement.values():
        guessed.update(item.name for item in items if item.is_guessed)
    if not guessed:
        return guessed
    return guessed.intersection(token.text for token in tokens.items if token.role)


def _leave_token(item: _Item, details: list[bytes]) -> None:
    item.anchor.text = b" ".join([b"import", *details, *item.origin, b"as", item.name])
    item.anchor.written = b" ".join([*item.origin, item.name])
    item.anchor.is_content = False
    item.anchor.is_sortable = True


def _joined(origins: list[_Origin], marks: Marks) -> tuple[str, ...]:
    # Where attributes choose among the imports, their order means nothing. Otherwise the last one wins.
    if marks.of("attribute"):
        origins = sorted(origins)
    parts: list[str] = []
    for origin in origins:
        parts += map(_decoded, origin)
    return tuple(parts)


def _decoded(text: bytes) -> str:
    return text.decode(errors="replace")
