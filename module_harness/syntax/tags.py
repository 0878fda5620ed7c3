"""# Module: syntax.tags

Finds the declarations that a doc tag or an attribute hides or exports, such as `@internal` or `#[macro_export]`.

## Spec
- `apply_tags(declarations, source, spans, language)` marks the declarations that the language's `internal-marks` and
  `export-marks` apply to, and lowers the level of a hidden name in an export list.

## Agentic Contracts
- `apply_tags` applies a mark that ends in the comments directly above a declaration, between those and its name, or
  in a comment that ends the line of its name. A blank line cuts off the comments above it.
- In a language that has clauses, `apply_tags` also hides a bare one directly below a hidden one of the same name.
- For a file that has no mark, `apply_tags` costs one search for each kind.

## Evals
- mark_hides_only_its_own_declaration: a tag in a string, a body, the line above or a detached comment → still public
- hidden_symbol_counts_when_settings_add_internal: `@internal` function → a finding only with that level
"""

import re
from bisect import bisect_left
from itertools import pairwise

from tree_sitter import Node

from module_harness.markup.comments import line_start
from module_harness.model.language import Language
from module_harness.syntax.declarations import Declaration
from module_harness.syntax.spans import Spans

_INDENT = re.compile(rb"[ \t]*")


def apply_tags(declarations: list[Declaration], source: bytes, spans: Spans, language: Language) -> None:
    exporting = _Marks(language.export_marks, source, spans)
    if exporting.ends:
        for declaration in declarations[1:]:
            declaration.is_hoisted = exporting.apply_to(declaration.node, declaration.name_start)
    hiding = _Marks(language.internal_marks, source, spans)
    if not hiding.ends:
        return
    for above, declaration in pairwise(declarations):
        is_clause = language.has_clauses and above.is_hidden and _continues(above, declaration, source, spans)
        declaration.is_hidden = is_clause or hiding.apply_to(declaration.node, declaration.name_start)
    for container in declarations:
        for index, listing in enumerate(container.listed):
            if listing.level == "public" and hiding.apply_to(listing.node, listing.node.start_byte):
                container.listed[index] = listing._replace(level="internal")


def _continues(above: Declaration, below: Declaration, source: bytes, spans: Spans) -> bool:
    start = spans.layers(below.node)[-1].start_byte
    return above.path == below.path and source[above.end : start].isspace()


class _Marks:
    """The places in one file that match a pattern."""

    def __init__(self, pattern: str, source: bytes, spans: Spans) -> None:
        self._source = source
        self._spans = spans
        self.ends: list[int] = []
        if pattern:
            self.ends = [found.end() for found in re.finditer(pattern.encode(), source, re.MULTILINE)]

    def apply_to(self, node: Node, name_start: int) -> bool:
        root = node
        while root.parent is not None:
            root = root.parent
        start = self._spans.of(node).start
        if self._any_between(self._top_of_comments(root, start), name_start):
            return True
        # The statement may start further left, as in `export { name }`.
        margin = self._margin(start)
        if margin < start and self._any_between(self._top_of_comments(root, margin), margin):
            return True
        line_end = self._source.find(b"\n", name_start)
        comment = self._comment_before(root, line_end if line_end >= 0 else len(self._source))
        return comment is not None and self._any_between(comment.start_byte, comment.end_byte)

    def _any_between(self, first: int, last: int) -> bool:
        index = bisect_left(self.ends, first)
        return index < len(self.ends) and self.ends[index] <= last

    def _top_of_comments(self, root: Node, start: int) -> int:
        top = start
        comment = self._comment_before(root, top)
        while comment:
            ends_a_line_of_code = self._margin(comment.start_byte) < comment.start_byte
            if ends_a_line_of_code and b"\n" in self._source[comment.start_byte : top]:
                break
            top = comment.start_byte
            comment = self._comment_before(root, top)
        return top

    def _comment_before(self, root: Node, offset: int) -> Node | None:
        """The comment that ends there, or on the line above."""
        end = offset
        while end > 0 and self._source[end - 1] in b" \t\r\n":
            end -= 1
        if end == 0 or self._source.count(b"\n", end, offset) > 1:
            return None
        node = root.descendant_for_byte_range(end - 1, end)
        while node is not None and not node.is_extra:
            node = node.parent
        if node is None or node.is_error or node.start_byte >= offset:
            return None
        return node

    def _margin(self, offset: int) -> int:
        """Where the text of the line that holds an offset starts."""
        start = line_start(self._source, offset)
        indent = _INDENT.match(self._source, start)
        return indent.end() if indent else start
