"""
# Module: syntax.parameters

Reads a list of parameters in any language, so that a quoted call can be held against it.

## Spec
- `read_signature(holder, marks, code)` gives the `Signature` between a node's round brackets, or of its fields.
- `Marks(nodes)` holds what `signatures.scm` captured. `Marks.within(start, end)` are the captures on parameters in a
  range, less those of a list inside it.

## Agentic Contracts
- `read_signature` divides the list at commas, and starts a default at the first `=` after a name and outside
  brackets, so a query need capture neither.

## Evals
- true_quotes_are_silent_and_false_ones_are_found: a function in each language → only the false quotes are findings
  (test: test_true_quotes_are_silent_and_false_ones_are_found)
"""

import re
from bisect import bisect_left
from typing import NamedTuple

from tree_sitter import Node

from module_harness.markup.inline import WORD
from module_harness.model.outline import Parameter, Signature

_PLAIN_MARKS = ("optional", "rest", "keywords", "receiver", "keyword", "positional")
_BRACKETS = ("(", ")", "[", "]", "{", "}")
_BRACKET_OR_EQUALS = re.compile(rb"[()\[\]{}]|(?<![=!<])=(?![=>])")


class _Mark(NamedTuple):
    """One capture on a parameter or on a list of them."""

    start: int
    end: int
    capture: str


class Marks:
    """The captures of one file, by position."""

    def __init__(self, nodes: dict[str, list[Node]]) -> None:
        self.groups = {node.id for node in nodes.get("group", ())}
        self.fields = {node.id for node in nodes.get("field", ())}
        self.is_lenient = "lenient" in nodes
        self._marks: list[_Mark] = []
        for capture, captured in nodes.items():
            if capture.startswith("parameter"):
                short_name = capture.removeprefix("parameter.")
                self._marks += [_Mark(node.start_byte, node.end_byte, short_name) for node in captured]
        self._marks.sort()

    def within(self, start: int, end: int) -> list[_Mark]:
        """Less those of a list inside the range, such as a callback's."""
        found = []
        inner_end = 0
        first = bisect_left(self._marks, (start,))
        stop = bisect_left(self._marks, (end,))
        for mark in self._marks[first:stop]:
            if mark.capture == "parameters":
                if mark.start > start:
                    inner_end = max(inner_end, mark.end)
            elif mark.start >= inner_end:
                found.append(mark)
        return found


def read_signature(holder: Node, marks: Marks, code: bytes) -> Signature:
    fields = [child.byte_range for child in holder.children if child.id in marks.fields]
    listed = _inside_brackets(holder)
    places = fields or _places_between_commas(_ungrouped(listed, marks))
    parameters: list[Parameter] = []
    only_by_name = False
    for start, end in places:
        text = _text(code, start, end)
        if text == "/":
            parameters = [_marked(earlier, "positional") for earlier in parameters]
        elif text not in ("*", "void"):
            parameter = _parameter(start, end, marks.within(start, end), code)
            if only_by_name:
                parameter = _marked(parameter, "keyword")
            parameters.append(parameter)
        only_by_name = only_by_name or re.match(r"\*(?!\*)", text) is not None
    if marks.is_lenient and holder.parent is not None:
        parameters = _with_unmarked_options(parameters, _text(code, holder.end_byte, holder.parent.end_byte))
    # A group keeps its own brackets, as Dart's named parameters have.
    shown = fields or _places_between_commas(listed)
    written = ", ".join(_text(code, start, end) for start, end in shown)
    return Signature(f"({written})", tuple(parameters))


def _with_unmarked_options(parameters: list[Parameter], body: str) -> list[Parameter]:
    """Where a caller may leave out any argument, one that the body tests or hands on last may be meant for that."""
    for position, parameter in enumerate(parameters):
        name = re.escape(parameter.name)
        tested_before = rf"(?:\b(?:typeof|type|if|not|and|or)\b|[!?]|&&|\|\|)[ (]*{name}\b"
        tested_after = rf"\b{name} *(?:\|\||&&|\?|[!=~]=|=|or\b|and\b)"
        is_tested = re.search(f"{tested_before}|{tested_after}", body)
        is_handed_on = position > 0 and re.search(rf"[,(] *{name} *\)|\.\.\.{name}\b", body)
        if parameter.name and (is_tested or is_handed_on):
            optional = [_marked(later, "optional") for later in parameters[position:]]
            return parameters[:position] + optional
    return parameters


def _marked(parameter: Parameter, mark: str) -> Parameter:
    return parameter._replace(marks=(*parameter.marks, mark))


def _inside_brackets(holder: Node) -> list[Node]:
    children = holder.children
    types = [child.type for child in children]
    if "(" in types and ")" in types:
        return children[types.index("(") + 1 : types.index(")")]
    # A keyword stands for the list of a function that has none.
    if not holder.is_named:
        return []
    return children or [holder]


def _ungrouped(nodes: list[Node], marks: Marks) -> list[Node]:
    flat = []
    for node in nodes:
        flat += node.children if node.id in marks.groups else [node]
    return flat


def _places_between_commas(nodes: list[Node]) -> list[tuple[int, int]]:
    places: list[list[Node]] = [[]]
    for node in nodes:
        if node.type == ",":
            places.append([])
        elif not node.is_extra and node.type not in _BRACKETS:
            places[-1].append(node)
    return [(place[0].start_byte, place[-1].end_byte) for place in places if place]


def _parameter(start: int, end: int, found: list[_Mark], code: bytes) -> Parameter:
    # Backwards, so that the first mark of each capture is the one that stays.
    first = {mark.capture: mark for mark in reversed(found)}
    name = first.get("parameter")
    head_end = end
    default = ""
    equals = _default_sign(code, name.end if name else start, end)
    if "default" in first:
        head_end = first["default"].start
        default = _text(code, head_end, end)
    elif equals is not None and name:
        head_end = equals
        default = code[equals + 1 : end].decode(errors="replace").strip()
    head = _text(code, start, head_end)
    marks = [mark for mark in _PLAIN_MARKS if mark in first]
    if "required" in first and "optional" in marks:
        marks.remove("optional")
    if default or equals is not None:
        marks.append("optional")
    # The dots in a callback's own list are not this parameter's.
    if "..." in re.sub(r"\([^()]*\)", "", head):
        marks.append("rest")
    words = tuple(WORD.findall(head))
    if name is None:
        return Parameter("", words, default, tuple(marks), pattern=head)
    return Parameter(_text(code, name.start, name.end), words, default, tuple(marks))


def _default_sign(code: bytes, start: int, end: int) -> int | None:
    """Where the first `=` outside brackets is."""
    depth = 0
    for sign in _BRACKET_OR_EQUALS.finditer(code, start, end):
        if sign[0] in b"([{":
            depth += 1
        elif sign[0] in b")]}":
            depth -= 1
        elif depth <= 0:
            return sign.start()
    return None


def _text(code: bytes, start: int, end: int) -> str:
    text = code[start:end].decode(errors="replace").strip()
    return re.sub(r"\s*\n\s*", " ", text) if "\n" in text else text
