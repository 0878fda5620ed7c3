"""# Module: syntax.code.marks

Runs a language's `tokens.scm` over a file, and keeps what it captured as plain spans.

## Spec
- `find_marks(root, source, language)` gives the file's `Marks`: `Marks.of(capture)` is the spans of one capture,
  `Marks.without(capture, exception)` is those that lack another, and `Marks.add(capture, span)` adds one.
  `Marks.update(other)` adds all of another's.
- `Marks.matches_with(capture)` is the matches whose captures belong together, each a `Match`.

## Agentic Contracts
- `Marks` holds no node of the syntax tree, so the later steps need none.
- Without a `tokens.scm`, `find_marks` ignores comments, and lets every other token and all of the tree's nesting
  count.
- `find_marks` does not take what a repair turned into a comment for one.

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
from module_harness.syntax.needs import with_needs_met
from module_harness.syntax.parser import parse
from module_harness.syntax.queries import Captures, find, has_query

Match = dict[str, Span]

# A match with one of these is also kept whole.
_LEADING = frozenset(["holder", "scope.from", "key", "typed", "import.group", "import.item", "import.all"])
_PARTNERS = {"holder": "held", "scope.from": "scope.function", "typed": "typed.as", "import.group": "import.path"}
_SHAPED = frozenset(["parens", "tuple", "import", "holder"])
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

    def update(self, other: "Marks") -> None:
        for capture, spans in other.spans.items():
            self.spans[capture].update(spans)
        for capture, matches in other.matches.items():
            self.matches[capture] += matches
        self.inside.update(other.inside)
        self.bracketed += other.bracketed


def find_marks(root: Node, source: bytes, language: Language) -> Marks:
    if has_query(language, "tokens"):
        # A capture on an attribute means the attribute here, not what it decorates.
        marks = _run_query(root, source, language._replace(attributes=()), offset=0, depth=0)
    else:
        marks = _marks_by_shape(root)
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


def _run_query(root: Node, source: bytes, language: Language, offset: int, depth: int) -> Marks:
    found = Marks()
    # Nodes are let go at once. Keeping some would scatter a long file's tokens in memory, which is much slower.
    for captures in with_needs_met(find("tokens", root, source, language), source):
        _keep(found, captures, offset)
    if depth < _DEEPEST_EMBEDDING:
        _run_embedded(found, source, language, offset, depth)
    return found


def _keep(marks: Marks, captures: Captures, offset: int) -> None:
    for capture, nodes in captures.items():
        if capture[0] == "_":
            continue
        for node in nodes:
            span = Span(node.start_byte + offset, node.end_byte + offset, node.kind_id)
            marks.spans[capture][span] = None
            if capture in _SHAPED:
                _note_shape(marks, capture, node, offset)
        if capture in _LEADING:
            marks.matches[capture].append(_match(capture, captures, offset))


def _match(leader: str, captures: Captures, offset: int) -> Match:
    if leader in _PARTNERS and _PARTNERS[leader] not in captures:
        raise LanguageError(f"tokens.scm: a pattern with `@{leader}` needs `@{_PARTNERS[leader]}` too")
    return {capture: _span(nodes[0], offset) for capture, nodes in captures.items() if nodes}


def _note_shape(marks: Marks, capture: str, node: Node, offset: int) -> None:
    span = _span(node, offset)
    # What is broken may not mean what it seems to, so its text stays.
    if node.has_error and capture == "import":
        del marks.spans[capture][span]
    elif node.has_error and capture == "holder":
        marks.add("keep", span)
    elif capture == "tuple" and _has_own_brackets(node):
        marks.bracketed.append(span)
    elif capture == "parens" and not node.has_error:
        held = [child for child in node.named_children if not child.is_extra]
        if len(held) == 1:
            marks.inside[span] = _span(held[0], offset)


def _run_embedded(marks: Marks, source: bytes, language: Language, offset: int, depth: int) -> None:
    """Parses each macro's arguments as code. Where they are code, that replaces the guesses about their names."""
    inner = Marks()
    parsed = []
    for capture, (before, after) in _WRAPPINGS.items():
        for span in marks.spans.pop(capture, ()):
            # A macro's own `$name` is shown as a plain name, which may stand anywhere.
            arguments = source[span.start - offset : span.end - offset].replace(b"$", b"X")
            text = before + arguments + after
            root = _parse_if_valid(text, language)
            if root:
                start = span.start - len(before)
                inner.update(_run_query(root, text, language, start, depth + 1))
                parsed.append(span)
    if not parsed:
        return
    reparsed = Cover(parsed)
    for capture in ("label", "member"):
        marks.spans[capture] = {span: None for span in marks.of(capture) if not reparsed.holds(span.start)}
    # The name that was put before the arguments is not in the file.
    inner.spans["reference"] = {span: None for span in inner.of("reference") if reparsed.holds(span.start)}
    marks.update(inner)


def _parse_if_valid(text: bytes, language: Language) -> Node | None:
    try:
        root = parse(text, language)
    except HarnessError:
        return None
    return None if root.has_error else root


def _has_own_brackets(node: Node) -> bool:
    children = node.children
    return len(children) > 1 and children[0].type == "(" and children[-1].type == ")" and not node.has_error


def _marks_by_shape(root: Node) -> Marks:
    """With no word on what matters in this language, assume that all of it does."""
    marks = Marks()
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
    return marks


def _mark_leaf(marks: Marks, node: Node) -> None:
    if "identifier" in node.type:
        marks.add("reference", _span(node, 0))
    elif node.is_named and not node.is_error and not node.is_extra:
        marks.add("verbatim", _span(node, 0))


def _span(node: Node, offset: int) -> Span:
    return Span(node.start_byte + offset, node.end_byte + offset, node.kind_id)
