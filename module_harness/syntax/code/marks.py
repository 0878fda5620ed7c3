"""# Module: syntax.code.marks

Runs a language's `tokens.scm` over a file, and keeps what it captured as plain spans.

## Spec
- `find_marks(root, source, language)` gives the file's `Marks`: `Marks.of(capture)` is the spans of one capture,
  `Marks.without(capture, exception)` is those that lack another, and `Marks.add(capture, span)` adds one.
- `Marks.matches_with(capture)` is the matches whose captures belong together, each a `Match`.

## Agentic Contracts
- This is the only module of the package that reads the syntax tree.
- Without a `tokens.scm`, comments are ignored, and every other token and all of the tree's nesting count.
- What a repair turned into a comment is not a comment.

## Evals
- own_language_needs_no_token_query: no `tokens.scm` → comments and layout are free, and all else counts
- repaired_text_counts: an edit under a repair → a change
"""

import re
from collections import defaultdict
from collections.abc import KeysView

from tree_sitter import Node

from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.language import Language
from module_harness.syntax.code.spans import Cover, Span
from module_harness.syntax.parser import parse
from module_harness.syntax.queries import Captures, find, has_query

Match = dict[str, Span]

# A match with one of these is also kept whole.
_LEADING = frozenset(["holder", "scope.from", "key", "typed", "import.group", "import.item", "import.all"])
_PARTNERS = {"holder": "held", "scope.from": "scope.function", "typed": "typed.as", "import.group": "import.path"}
# What is put round the text of a macro's arguments so that it parses as a file.
_WRAPPINGS = {"embedded.arguments": (b"f", b";"), "embedded.expression": (b"", b";")}
_DEEPEST_EMBEDDING = 6


class Marks:
    """All that was captured in one file."""

    def __init__(self) -> None:
        self.spans: dict[str, dict[Span, None]] = defaultdict(dict)
        """Sets that keep their order. Visiting a long file's tokens in order is much faster than at random."""
        self.matches: dict[str, list[Match]] = defaultdict(list)
        self.inside: dict[Span, Span] = {}
        """The one node that each `@parens` holds."""
        self.bracketed: list[Span] = []
        """Each `@tuple` that is written with its own round brackets."""

    def of(self, capture: str) -> KeysView[Span]:
        return self.spans[capture].keys()

    def without(self, capture: str, exception: str) -> list[Span]:
        excepted = self.spans[exception]
        if not excepted:
            return list(self.spans[capture])
        return [span for span in self.spans[capture] if span not in excepted]

    def add(self, capture: str, span: Span) -> None:
        self.spans[capture][span] = None

    def matches_with(self, capture: str) -> list[Match]:
        return self.matches[capture]


def find_marks(root: Node, source: bytes, language: Language) -> Marks:
    marks = Marks()
    if has_query(language, "tokens"):
        # A capture on an attribute means the attribute here, not what it decorates.
        _run_query(marks, root, source, language._replace(attributes=()), offset=0, depth=0)
    else:
        _mark_by_shape(marks, root)
    openers = {style.open.encode()[:1] for style in language.comments}
    for comment in marks.without("comment", "keep"):
        if source[comment.start : comment.end].lstrip()[:1] in openers:
            marks.add("ignore", comment)
    for span in marks.of("unparsed"):
        _ignore_line_comment(marks, span, source, language)
    return marks


def _ignore_line_comment(marks: Marks, span: Span, source: bytes, language: Language) -> None:
    """A grammar that leaves the body of a macro unparsed leaves the comment after it there too."""
    openers = [re.escape(style.open.encode()) for style in language.comments if not style.close]
    if not openers:
        return
    pattern = re.compile(rb""""(?:[^"\\]|\\.)*+"?|'\\?.'|((?:%s).*)""" % b"|".join(openers))
    for found in pattern.finditer(source, span.start, span.end):
        if found[1]:
            marks.add("ignore", Span(*found.span()))


def _run_query(marks: Marks, root: Node, source: bytes, language: Language, offset: int, depth: int) -> None:
    nodes: dict[str, list[Node]] = defaultdict(list)
    related = []
    for captures in find("tokens", root, source, language):
        if len(captures) > 1 or not _LEADING.isdisjoint(captures):
            related.append(captures)
            continue
        for capture, captured in captures.items():
            nodes[capture] += captured
    for captures in _with_needs_met(related, source):
        _keep_match(marks, captures, offset)
        for capture, captured in captures.items():
            nodes[capture] += captured
    parsed = []
    if depth < _DEEPEST_EMBEDDING:
        parsed = _run_embedded(marks, nodes, source, language, offset, depth)
    _keep_nodes(marks, nodes, offset, parsed)
    _note_shapes(marks, nodes, offset)


def _with_needs_met(matches: list[Captures], source: bytes) -> list[Captures]:
    provided = set()
    for captures in matches:
        for node in captures.get("provides", ()):
            provided.add(source[node.start_byte : node.end_byte])
    met = []
    for captures in matches:
        needed = captures.get("needs")
        if not needed or source[needed[0].start_byte : needed[0].end_byte] in provided:
            met.append(captures)
    return met


def _keep_match(marks: Marks, captures: Captures, offset: int) -> None:
    for leader in _LEADING.intersection(captures):
        if leader in _PARTNERS and _PARTNERS[leader] not in captures:
            raise LanguageError(f"tokens.scm: a pattern with `@{leader}` needs `@{_PARTNERS[leader]}` too")
        match = {capture: _span(captured[0], offset) for capture, captured in captures.items()}
        marks.matches[leader].append(match)


def _run_embedded(
    marks: Marks, nodes: dict[str, list[Node]], source: bytes, language: Language, offset: int, depth: int
) -> list[Span]:
    """Parses each macro's arguments as code, and gives the spans of those that are code."""
    parsed = []
    for capture, (before, after) in _WRAPPINGS.items():
        for node in nodes.pop(capture, ()):
            # A macro's own `$name` is shown as a plain name, which may stand anywhere.
            text = before + source[node.start_byte : node.end_byte].replace(b"$", b"X") + after
            try:
                root = parse(text, language)
            except HarnessError:
                continue
            if not root.has_error:
                start = offset + node.start_byte
                _run_query(marks, root, text, language, start - len(before), depth + 1)
                _unmark_wrapping(marks, root, start - len(before), len(before))
                parsed.append(_span(node, offset))
    return parsed


def _unmark_wrapping(marks: Marks, root: Node, offset: int, length: int) -> None:
    made_up = root.descendant_for_byte_range(0, length)
    if length and made_up:
        marks.spans["reference"].pop(_span(made_up, offset), None)


def _keep_nodes(marks: Marks, nodes: dict[str, list[Node]], offset: int, parsed: list[Span]) -> None:
    # Where a macro's arguments were parsed, what the parser says replaces the guesses about their names.
    reparsed = Cover(parsed)
    for capture, captured in nodes.items():
        if capture.startswith("_"):
            continue
        spans = [Span(node.start_byte + offset, node.end_byte + offset, node.kind_id) for node in captured]
        if parsed and capture in ("label", "member"):
            spans = [span for span in spans if not reparsed.holds(span.start)]
        marks.spans[capture].update(dict.fromkeys(spans))


def _note_shapes(marks: Marks, nodes: dict[str, list[Node]], offset: int) -> None:
    # What is broken may not mean what it seems to, so its text stays.
    for node in nodes.get("import", ()):
        if node.has_error:
            marks.spans["import"].pop(_span(node, offset), None)
    for node in nodes.get("holder", ()):
        if node.has_error:
            marks.add("keep", _span(node, offset))
    for node in nodes.get("parens", ()):
        held = [child for child in node.named_children if not child.is_extra]
        if len(held) == 1 and not node.has_error:
            marks.inside[_span(node, offset)] = _span(held[0], offset)
    for node in nodes.get("tuple", ()):
        if _has_own_brackets(node):
            marks.bracketed.append(_span(node, offset))


def _has_own_brackets(node: Node) -> bool:
    children = node.children
    return len(children) > 1 and children[0].type == "(" and children[-1].type == ")" and not node.has_error


def _mark_by_shape(marks: Marks, root: Node) -> None:
    """With no word on what matters in this language, assume that all of it does."""
    pending = root.children
    while pending:
        node = pending.pop()
        span = _span(node, 0)
        if "comment" in node.type:
            marks.add("comment", span)
        elif "string" in node.type or not node.child_count:
            _mark_leaf(marks, node)
        else:
            pending += node.children
            if sum(not child.is_extra for child in node.children) > 1:
                marks.add("group", span)
            body = node.child_by_field_name("body")
            if body:
                marks.add("body", _span(body, 0))


def _mark_leaf(marks: Marks, node: Node) -> None:
    if "identifier" in node.type:
        marks.add("reference", _span(node, 0))
    elif node.is_named and not node.is_error and not node.is_extra:
        marks.add("verbatim", _span(node, 0))


def _span(node: Node, offset: int) -> Span:
    return Span(node.start_byte + offset, node.end_byte + offset, node.kind_id)
