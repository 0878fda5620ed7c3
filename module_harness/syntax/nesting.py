"""# Module: syntax.nesting

Puts each declaration in its container, and decides which of them are symbols.

## Spec
- `nest(collected, root, test_ranges)` gives the declarations in the order of the file, each with its container,
  its path and the visibility marks that apply to it. The first one stands for the file.
- `VALUE_KINDS` are the kinds that are fields when a type holds them.

## Agentic Contracts
- `nest` goes by byte ranges, so no language needs code. What is unscoped belongs to the file.
- `nest` makes no symbol of what is in an ignored range or in test code, of values in a type that are not associated
  constants, or of a `@repeat` whose type is in this file, since the type's own declaration knows better.
- `nest` gives a symbol the nearest container that counts, so other definitions never change a symbol's name.
- `nest` leaves out what is indented inside a syntax error and has no container.

## Evals
- symbols_match_each_sample: each language's samples → the symbols marked in them
"""

from bisect import bisect_right

from tree_sitter import Node

from module_harness.markup.comments import line_start
from module_harness.syntax.declarations import Collected, Declaration, Listing, Note, Range
from module_harness.syntax.naming import name_of, name_parts, squeezed

VALUE_KINDS = ("constant", "variable")
_NEVER_OWNERS = (*VALUE_KINDS, "variant")
_NAMESPACE_KINDS = ("file", "module", "namespace", "suite")


def nest(collected: Collected, root: Node, test_ranges: list[Range]) -> list[Declaration]:
    ignored = _Ranges(collected.ignored + test_ranges)
    test_code = _Ranges(test_ranges)
    errors = _Ranges([node.byte_range for node in collected.damaged if node.is_error])
    file = Declaration(root, "file")
    nested = [file]
    stack = [file]
    events: list[Declaration | Note] = [*collected.declarations.values(), *collected.notes.values()]
    for event in sorted(events, key=_position):
        start = event.node.start_byte
        while len(stack) > 1 and (stack[-1].end <= start or _are_siblings(stack[-1], event)):
            stack.pop()
        counts = event.counts and not ignored.holds(start)
        if isinstance(event, Note):
            _apply_note(event, stack, collected.source, counts=counts)
            continue
        container = _container(stack, counts=counts)
        if container is file and errors.holds(start) and _is_indented(collected.source, start):
            continue
        if event.is_unscoped:
            container = file
        event.counts = counts
        event.is_test_code = event.is_test_code or test_code.holds(start)
        _adopt(container, event)
        _gather_marks(event, collected)
        nested.append(event)
        stack.append(event)
    _discount_repeats(nested)
    return nested


class _Ranges:
    """Byte ranges, which may hold each other, for quick look-up."""

    def __init__(self, ranges: list[Range]) -> None:
        self._outermost: list[Range] = []
        for start, end in sorted(ranges, key=lambda span: (span[0], -span[1])):
            if not self._outermost or end > self._outermost[-1][1]:
                self._outermost.append((start, end))

    def holds(self, offset: int) -> bool:
        index = bisect_right(self._outermost, (offset + 1, 0))
        return index > 0 and offset < self._outermost[index - 1][1]


def _position(event: Declaration | Note) -> tuple[int, int]:
    """What is wider comes first, and a note after every declaration that starts where it does."""
    if isinstance(event, Note):
        return event.node.start_byte, 0
    return event.start, -event.end


def _are_siblings(earlier: Declaration, event: Declaration | Note) -> bool:
    """One node may define several names."""
    if isinstance(event, Note):
        return False
    if event.counts:
        return event.node.id == earlier.node.id
    return event.start == earlier.start and event.end == earlier.end


def _container(stack: list[Declaration], *, counts: bool) -> Declaration:
    for candidate in reversed(stack):
        if counts and candidate.counts:
            return candidate
        # In `struct Point { … } origin;` the type is no member of the variable.
        if not counts and candidate.kind not in _NEVER_OWNERS:
            return candidate
    return stack[0]


def _adopt(container: Declaration, declaration: Declaration) -> None:
    declaration.container = container
    holder = container
    while holder.container and not holder.kind and not holder.name:
        holder = holder.container
    declaration.is_member = bool(declaration.owner) or declaration.repeats or holder.kind not in _NAMESPACE_KINDS
    if declaration.is_member and declaration.kind == "function":
        declaration.kind = "method"
    if declaration.is_member and declaration.kind in VALUE_KINDS and not declaration.is_associated:
        declaration.counts = False
    declaration.path = (*container.path, *name_parts(declaration.owner), *_own_parts(declaration))
    declaration.parent_path = declaration.path[:-1]
    if container.implements:
        declaration.parent_path = container.parent_path
    if declaration.kind == "suite":
        declaration.path = declaration.test_path


def _own_parts(declaration: Declaration) -> tuple[str, ...]:
    if declaration.implements or declaration.test_path:
        return (declaration.name,)
    parts = name_parts(declaration.name)
    if declaration.counts or " " not in declaration.name or not declaration.kind:
        return parts
    # `operator ==` is `operator==`.
    return tuple(squeezed(part) for part in parts)


def _gather_marks(declaration: Declaration, collected: Collected) -> None:
    marks = {**collected.marks.get(declaration.node.id, {}), **declaration.marks}
    if not declaration.counts:
        marks.update(collected.extra_marks.get(declaration.node.id, {}))
    if declaration.container and "current section" in declaration.container.marks:
        marks["section"] = declaration.container.marks["current section"]
    declaration.marks = marks


def _apply_note(note: Note, stack: list[Declaration], source: bytes, *, counts: bool) -> None:
    container = _container(stack, counts=counts)
    while container.kind in VALUE_KINDS and container.container:
        container = container.container
    if container.counts and not counts:
        return
    if note.mark == "section":
        container.marks["current section"] = note.level
    elif note.mark != "listed":
        container.marks[note.mark] = note.level
    elif counts:
        name = name_of(note.node, source)
        lists_itself = container.name == name and container.kind in ("function", "method")
        if lists_itself and container.container:
            container = container.container
        container.listed.append(Listing(name, note.alias or name, note.level, note.node))


def _discount_repeats(declarations: list[Declaration]) -> None:
    symbol_paths = {declaration.path for declaration in declarations if declaration.kind and declaration.counts}
    for declaration in declarations:
        if declaration.repeats and declaration.path[:-1] in symbol_paths:
            declaration.counts = False


def _is_indented(source: bytes, offset: int) -> bool:
    begin = line_start(source, offset)
    return source[begin : begin + 1].isspace()
