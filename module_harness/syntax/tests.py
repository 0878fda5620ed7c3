"""
# Module: syntax.tests

Finds a file's tests and suites, so that evals can be linked to them and test code kept out of the symbols.

## Spec
- `find_tests(root, source, language)` gives `FoundTests`: the tests, each suite that holds one or has a base class, the
  ranges of test code, and a `TestNode` for each test and each suite that holds one.

## Agentic Contracts
- `find_tests` applies suites and skips by containment. A subtest counts only inside a test, and has no node of its
  own.
- `find_tests` takes a table's row as a subtest only if its test runs rows by that column.
- `find_tests` writes a computed name as a slot, such as `${row.name}`, which no formatter changes.

## Evals
- tests_match_each_sample: each language's samples → the tests marked in them
- rewrapped_slot_keeps_the_name: other line breaks and quotes inside `${…}` → the same name
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from module_harness.model.language import Language
from module_harness.model.tests import Test
from module_harness.syntax.queries import Captures, find, text_of

# Of those on one node, a skip comes first so that it holds the others, and a test wins over a suite.
_ORDER = ("ignore", "skip", "test", "subtest", "row", "suite")
_SLOT_OPENINGS = (b"${", b"#{")
_LITERAL = r"""r?(["'])((?:\\.|(?!\1)[^\\])*+)\1[\s\\]*"""


class TestNode(NamedTuple):
    """Where a test or a suite is in the tree."""

    kind: str
    node: Node
    named: Node
    path: tuple[str, ...]
    """Its suites and its name."""


class FoundTests(NamedTuple):
    """What `tests.scm` says of one file."""

    tests: tuple[Test, ...]
    ranges: list[tuple[int, int]]
    nodes: list[TestNode]
    suites: tuple[Test, ...] = ()


class _Mark(NamedTuple):
    """One capture of `_ORDER`."""

    role: str
    node: Node
    named: Node | None
    name: str
    is_computed: bool = False
    column: str = ""


class _Marks:
    """All that the query captures in one file."""

    def __init__(self, root: Node, source: bytes, language: Language) -> None:
        self.titles: dict[tuple[int, int], str] = {}
        self.bases: dict[tuple[int, int], dict[int, str]] = {}
        """By the heir's span, then by where each base is written, since two walks may find the same one."""
        self._source = source
        self._marks: dict[tuple[tuple[int, int], str, str], _Mark] = {}
        self._runners: dict[str, list[int]] = {}
        """Where rows are run, by the column that names them."""
        for captures in find("tests", root, source, language):
            self._add(captures)
        for starts in self._runners.values():
            starts.sort()

    def nested(self) -> Iterator[tuple[_Mark, list[_Mark]]]:
        """Each mark that counts, in the file's order, with the marks around it."""
        stack: list[_Mark] = []
        for mark in sorted(self._marks.values(), key=_position):
            while stack and stack[-1].node.end_byte <= mark.node.start_byte:
                stack.pop()
            if stack and stack[-1].node.byte_range == mark.node.byte_range and stack[-1].role != "skip":
                continue
            if mark.role == "row" and not self._is_run(mark, stack):
                continue
            yield mark, stack
            stack.append(mark)

    def _add(self, captures: Captures) -> None:
        column = text_of(captures["column"][0], self._source) if "column" in captures else ""
        for role in captures.keys() & _ORDER:
            mark = _mark(role, captures, self._source)
            if column:
                mark = mark._replace(column=column)
            span = mark.node.byte_range
            self._marks.setdefault((span, role, column), mark)
            if "title" in captures:
                self.titles[span] = _string_of(captures["title"][0], self._source)
        if "runner" in captures:
            self._runners.setdefault(column, []).append(captures["runner"][0].start_byte)
        if "heir" in captures and "base" in captures:
            bases = self.bases.setdefault(captures["heir"][0].byte_range, {})
            base = captures["base"][0]
            bases[base.start_byte] = _class_name(text_of(base, self._source))

    def _is_run(self, row: _Mark, stack: list[_Mark]) -> bool:
        # A table inside a row is that row's data.
        if not stack or stack[-1].role == "row":
            return False
        starts = self._runners.get(row.column, [])
        following = bisect_left(starts, row.node.end_byte)
        return following < len(starts) and starts[following] < stack[-1].node.end_byte


def find_tests(root: Node, source: bytes, language: Language) -> FoundTests:
    marks = _Marks(root, source, language)
    tests = []
    suites = []
    ranges = []
    nodes: dict[int, TestNode] = {}
    for mark, stack in marks.nested():
        if mark.role == "suite" and mark.name:
            suites.append(_describe(mark, stack, marks))
        elif _is_test(mark, stack):
            tests.append(_describe(mark, stack, marks))
            ranges.append(_test_code(mark, stack))
            if mark.role == "test":
                _add_nodes([*stack, mark], nodes)
    return FoundTests(tuple(tests), ranges, list(nodes.values()), _in_use(suites, tests))


def _in_use(suites: list[Test], tests: list[Test]) -> tuple[Test, ...]:
    paths = {test.suites for test in tests}
    paths.update(suite.path for suite in suites if suite.bases)
    holders = set()
    for path in paths:
        for length in range(1, len(path) + 1):
            holders.add(path[:length])
    return tuple(suite for suite in suites if suite.path in holders)


def _is_test(mark: _Mark, stack: list[_Mark]) -> bool:
    around = {outer.role for outer in stack}
    if mark.named is None or "ignore" in around:
        return False
    if mark.role in ("subtest", "row"):
        return "test" in around
    # With no name of its own and none around it, nothing could refer to it.
    if mark.is_computed and around.isdisjoint(("suite", "test")):
        return False
    return mark.role == "test"


def _describe(mark: _Mark, stack: list[_Mark], marks: _Marks) -> Test:
    assert mark.named is not None
    span = mark.node.byte_range
    around = {outer.role for outer in stack}
    suites = tuple(outer.name for outer in stack if outer.name)
    test = Test(mark.name, mark.named.start_point[0] + 1, suites, "skip" in around, marks.titles.get(span, ""))
    if mark.role == "suite":
        return test._replace(kind="suite", bases=tuple(marks.bases.get(span, {}).values()))
    if "test" in around:
        return test._replace(kind="subtest")
    return test


def _test_code(test: _Mark, stack: list[_Mark]) -> tuple[int, int]:
    """The class that holds a test is test code too."""
    for outer in reversed(stack):
        if outer.role == "suite":
            return outer.node.byte_range
    return test.node.byte_range


def _add_nodes(chain: list[_Mark], nodes: dict[int, TestNode]) -> None:
    path: tuple[str, ...] = ()
    for mark in chain:
        if mark.name or mark is chain[-1]:
            path = (*path, mark.name)
        if mark.named and path and mark.role in ("test", "suite") and mark.node.id not in nodes:
            nodes[mark.node.id] = TestNode(mark.role, mark.node, mark.named, path)


def _mark(role: str, captures: Captures, source: bytes) -> _Mark:
    node = captures[role][0]
    if "computed" in captures:
        named = captures["computed"][0]
        return _Mark(role, node, named, "${" + _steady(text_of(named, source)) + "}", is_computed=True)
    names = captures.get("name") or node.children_by_field_name("name")[:1]
    if not names or role in ("skip", "ignore"):
        return _Mark(role, node, None, "")
    return _Mark(role, node, names[0], " ".join(_title_of(name, source) for name in names))


def _title_of(named: Node, source: bytes) -> str:
    title = _string_of(named, source)
    if "{" not in title:
        return title
    for child in named.named_children:
        if source.startswith(_SLOT_OPENINGS, child.start_byte, child.end_byte):
            slot = text_of(child, source)
            title = title.replace(slot, slot[:2] + _steady(slot[2:-1]) + "}")
    return title


def _string_of(node: Node, source: bytes) -> str:
    """A long title may be several literals in a row, and one may be raw or have three quotes."""
    text = text_of(node, source)
    if "'" not in text and '"' not in text:
        return text
    written = source[node.start_byte : node.end_byte].decode(errors="replace")
    literals = list(re.finditer(_LITERAL, written))
    if "".join(literal[0] for literal in literals) != written:
        return text
    return "".join(literal[2].replace("\\" + literal[1], literal[1]) for literal in literals)


def _steady(expression: str) -> str:
    """A formatter may change the spaces, quotes, commas and brackets of all but a plain name."""
    unspaced = "".join(expression.split())
    if re.fullmatch(r"[\w.@$]+", unspaced):
        return unspaced
    return "…"


def _class_name(base: str) -> str:
    """`shop.Contract<Disk>()` names `Contract`."""
    qualified = re.split(r"[<\[(]", base, maxsplit=1)[0]
    return re.split(r"[.:\\]", qualified)[-1].strip()


def _position(mark: _Mark) -> tuple[int, int, int]:
    return mark.node.start_byte, -mark.node.end_byte, _ORDER.index(mark.role)
