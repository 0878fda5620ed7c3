"""# Module: syntax.spans

Widens a definition's node to all the text that belongs to it.

## Spec
- `Spans(source, language)` measures the nodes of one file. `Spans.of(node)` is a `Span`: the node with the
  language's `wrappers` around it, and the `leading` and `trailing` siblings of those.
- `Spans.layers(node)` is the node and those wrappers, from the inside out.
- `Spans.between(first, last)` is the span of a run of nodes.

## Agentic Contracts
- `Spans.layers` gives a wrapper that declares several names, as `const a = 1, b = 2` does, to none of them.
- `Spans.of` neither starts nor ends with a comment of its own level, unless `leading` lists it. It never ends with
  white space.

## Evals
- spans_match_each_sample: each language's samples → the text marked in them
- wrapper_of_several_names_belongs_to_none: `const a = 1, b = 2` → two spans without the keyword
"""

import re
from collections import Counter
from typing import NamedTuple

from tree_sitter import Node

from module_harness.model.language import Language

_ATTRIBUTE_NAME = re.compile(rb"@\w+|//[\w:]+")
_LONGEST_HIDDEN = 2000  # With no limit, each definition of a minified file would search all that is before it.


class Span(NamedTuple):
    """Where a definition's text is."""

    first_line: int
    last_line: int
    start: int
    end: int


class Spans:
    """Measures the definitions of one file."""

    def __init__(self, source: bytes, language: Language) -> None:
        self._source = source
        self._language = language
        self._repeated_types: dict[int, set[str]] = {}
        self._previous: dict[int, Node | None] = {}

    def of(self, node: Node) -> Span:
        outermost = self.layers(node)[-1]
        return self.between(self._first(outermost), self._last(outermost))

    def layers(self, node: Node) -> list[Node]:
        layers = [node]
        while self._language.wrappers:
            wrapper = node.parent
            if wrapper is None or wrapper.type not in self._language.wrappers:
                break
            if node.type in self._types_listed_in(wrapper):
                break
            layers.append(wrapper)
            node = wrapper
        return layers

    def between(self, first: Node, last: Node) -> Span:
        end = self._end(last)
        final = last.named_descendant_for_byte_range(end - 1, end)
        if final is not None and final.is_extra:
            last = _without_final_comments(last)
            end = self._end(last)
        last_line = last.end_point[0] + 1 - self._source.count(b"\n", end, last.end_byte)
        return Span(first.start_point[0] + 1, last_line, self._start(first), end)

    def _end(self, node: Node) -> int:
        """Some nodes, such as a C macro, take in the line break that ends them."""
        start, end = node.byte_range
        while end > start and self._source[end - 1] in b" \t\r\n":
            end -= 1
        return end

    def _start(self, node: Node) -> int:
        """Text that a repair hid from the parser, such as an export macro, has no node."""
        start = node.start_byte
        if not self._language.repairs:
            return start
        line_break = self._source.rfind(b"\n", max(start - _LONGEST_HIDDEN, 0), start)
        hidden = self._source[line_break:start].lstrip() if line_break >= 0 else b""
        if not hidden:
            return start
        above = self._before(node)
        if above is None or above.end_byte > line_break + 1:
            return start
        return start - len(hidden)

    def _first(self, node: Node) -> Node:
        if not self._language.leading:
            return node
        first = node
        sibling = self._before(node)
        while sibling is not None:
            if self._is_leading(sibling):
                first = sibling
            elif not sibling.is_extra or sibling.is_error:
                break
            sibling = self._before(sibling)
        return first

    def _before(self, node: Node) -> Node | None:
        """`prev_sibling` searches from the root each time, which adds up over the lines of a doc comment."""
        if node.id not in self._previous:
            parent = node.parent
            previous = None
            for child in parent.children if parent else [node]:
                self._previous[child.id] = previous
                previous = child
        return self._previous.get(node.id)

    def _last(self, node: Node) -> Node:
        sibling = node.next_named_sibling if self._language.trailing else None
        while sibling is not None:
            if sibling.type in self._language.trailing:
                return sibling
            if not sibling.is_extra or sibling.is_error:
                break
            sibling = sibling.next_named_sibling
        return node

    def _is_leading(self, node: Node) -> bool:
        leading = self._language.leading
        if node.type in leading:
            return True
        attribute = _ATTRIBUTE_NAME.match(self._source, node.start_byte)
        if attribute is None:
            return False
        word = attribute[0].decode()
        if word in leading:
            return True
        if word[0] not in leading:
            return False
        # A repair has made one word of an attribute that stands alone. In a definition's own, the `@` is a token.
        first_token = node.descendant_for_byte_range(node.start_byte, node.start_byte + 1)
        return first_token is not None and first_token.end_byte >= attribute.end()

    def _types_listed_in(self, wrapper: Node) -> set[str]:
        """The node types of which it has several in one place. The two sides of an assignment are no list."""
        if wrapper.named_child_count < 2:
            return set()
        if wrapper.id not in self._repeated_types:
            places: Counter[tuple[str | None, str]] = Counter()
            for index, child in enumerate(wrapper.children):
                places[wrapper.field_name_for_child(index), child.type] += 1
            self._repeated_types[wrapper.id] = {kind for (_, kind), count in places.items() if count > 1}
        return self._repeated_types[wrapper.id]


def _without_final_comments(node: Node) -> Node:
    """Where layout ends a body, the grammar may put the next declaration's comment inside it."""
    last = node
    while last.child_count:
        code = [child for child in last.children if child.is_error or not child.is_extra]
        if not code:
            break
        last = code[-1]
    return last
