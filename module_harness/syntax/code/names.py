"""# Module: syntax.code.names

Works out what each name in a file does: refers, selects a member, labels or declares.

## Spec
- `mark_names(tokens, pieces, marks, source)` sets each name's role, and marks the annotations that do not run.
- `qualify_members(tokens, marks, source)` sets what each member is a member of. Locals and nesting come first.
- `type_name(text)` is the plain name of a type as it is written: `&mut io::Reader<T>` is `Reader`.
- `SELF` is the qualifier for the receiver.

## Agentic Contracts
- `mark_names` makes one token of a name that has signs in it, as `$x`, `empty?` and `#secret` do.

## Evals
- uses_are_what_each_sample_says: each language's samples → the listed names and qualifiers
  (test: test_uses_are_what_each_sample_says)
"""

import re
from bisect import bisect_right

from module_harness.model.facts import Definition
from module_harness.syntax.code.marks import Marks
from module_harness.syntax.code.pieces import CALLABLES, Piece, short_name
from module_harness.syntax.code.spans import Cover, Span
from module_harness.syntax.code.tokens import Role, Token, Tokens

SELF = b"self"
_UNKNOWN = b"?"
# Of captures on the same name, the last here decides.
_ROLES: dict[str, Role] = {
    "reference": "reference",
    "global": "global",
    "label": "label",
    "key": "key",
    "shorthand": "reference",
    "member": "member",
    "member.self": "member",
    "member.imported": "global",
    "self": "self",
    "self.type": "self",
}
_ACCESSORS = (b"", b".", b":", b"?", b"!", b"-", b"&", b"\\")
_TYPE_NAME = re.compile(rb"(?:[\s:&*?\"]|'\w+|(?:mut|dyn|impl|const|struct)\b)*(?:\w+(?:\.|::|\\))*(\w+)")


def mark_names(tokens: Tokens, pieces: list[Piece], marks: Marks, source: bytes) -> None:
    for capture, role in _ROLES.items():
        for span in marks.of(capture):
            token = tokens.at(span.start)
            length = span.end - span.start
            # A name inside a longer one, as `a` is in `'a`, is not a name of its own.
            if token is None or token.is_content or not 0 < len(token.text) <= length:
                continue
            if len(token.text) == length or _join(tokens, span, source):
                token.role = role
    for span in marks.of("unparsed"):
        for token in tokens.within(span):
            if token.text[:1].isalpha() or token.text.startswith(b"_"):
                token.role = "global"
    for span in marks.of("shorthand"):
        for token in tokens.within(span)[:1]:
            token.is_shorthand = True
    _mark_annotations(tokens, marks)
    _mark_declared(tokens, pieces, source)
    _name_own_types(tokens, pieces, marks)
    _echo(tokens, marks, source)


def qualify_members(tokens: Tokens, marks: Marks, source: bytes) -> None:
    for match in marks.matches_with("typed"):
        token = tokens.at(match["typed"].start)
        if token and token.variable:
            written = match["typed.as"]
            token.variable.type_name = type_name(source[written.start : written.end])
    items = tokens.items
    for index, token in enumerate(items):
        if token.role == "member" and not token.is_type:
            token.qualifier = _qualifier(items, index)
    for span in marks.of("member.self"):
        for token in tokens.within(span)[:1]:
            token.qualifier = SELF
    for match in marks.matches_with("key"):
        _qualify_key(tokens, match["key"], match.get("key.of"), source)


def type_name(text: bytes) -> bytes:
    found = _TYPE_NAME.match(text)
    return found[1] if found else b""


def _join(tokens: Tokens, span: Span, source: bytes) -> bool:
    parts = tokens.within(span)
    if not parts or any(part.is_content for part in parts):
        return False
    for part in parts:
        part.drop()
    parts[0].text = b"".join(source[span.start : span.end].split())
    return True


def _mark_annotations(tokens: Tokens, marks: Marks) -> None:
    running = Cover(marks.of("runs"))
    for span in marks.of("annotation"):
        if not running.holds(span.start):
            for token in tokens.within(span):
                token.is_type = True


def _mark_declared(tokens: Tokens, pieces: list[Piece], source: bytes) -> None:
    line_starts = [0] + [found.end() for found in re.finditer(b"\n", source)]
    for piece in pieces:
        for definition in piece.definitions:
            token = _declaring_token(tokens, definition, line_starts)
            if token:
                token.role = "declared"


def _declaring_token(tokens: Tokens, definition: Definition, line_starts: list[int]) -> Token | None:
    name = short_name(definition)
    line_start = line_starts[min(definition.line, len(line_starts)) - 1]
    first, stop = tokens.bounds(Span(max(definition.start, line_start), max(definition.end, line_start)))
    items = tokens.items
    found = None
    for index in range(first, stop):
        token = items[index]
        if found and bisect_right(line_starts, token.start) > definition.line:
            break
        if token.text != name and token.text.lstrip(b"$@") != name:
            continue
        if token.is_content:
            continue
        # In `func (r *Route) Route()` the name is the one that the parameters follow.
        is_followed = index + 1 < stop and items[index + 1].text in (b"(", b"<", b"[", b"=", b":")
        if is_followed or definition.kind not in CALLABLES:
            return token
        found = found or token
    return found


def _name_own_types(tokens: Tokens, pieces: list[Piece], marks: Marks) -> None:
    """`Self` is hashed as the name of the type that it stands for."""
    for span in marks.of("self.type"):
        token = tokens.at(span.start)
        if token is None or not pieces[token.owner].definitions:
            continue
        definition = pieces[token.owner].definitions[0]
        name = definition.name
        if definition.kind not in ("struct", "enum", "trait", "class"):
            name = definition.parent
        if name:
            token.text = name.rpartition(".")[2].encode()
            token.role = "global"
            token.qualifier = SELF


def _echo(tokens: Tokens, marks: Marks, source: bytes) -> None:
    for span in marks.of("echo"):
        written = source[span.start : span.end].replace(b"\r\n", b"\n")
        for token in tokens.within(span)[:1]:
            token.opens += b"\0=" + written + b"\0="


def _qualifier(items: list[Token], index: int) -> bytes:
    index -= 1
    while index > 0 and _is_accessor(items, index):
        index -= 1
    before = items[max(index, 0)]
    if before.closes:
        return _UNKNOWN
    if before.variable:
        if before.variable.is_receiver:
            return SELF
        return before.variable.type_name or _UNKNOWN
    if before.role == "self" or (before.role == "global" and before.qualifier == SELF):
        return SELF
    return before.text if before.role else _UNKNOWN


def _is_accessor(items: list[Token], index: int) -> bool:
    token = items[index]
    if token.is_type:
        return True
    if token.text == b">":
        return items[index - 1].text == b"-"
    return token.text in _ACCESSORS


def _qualify_key(tokens: Tokens, key: Span, of: Span | None, source: bytes) -> None:
    token = tokens.at(key.start)
    if token is None:
        return
    if of is None:
        token.qualifier = token.qualifier or _UNKNOWN
        return
    named = tokens.at(of.start)
    if named and named.qualifier == SELF and of.end - of.start == len(b"Self"):
        token.qualifier = SELF
    else:
        token.qualifier = type_name(source[of.start : of.end]) or _UNKNOWN
