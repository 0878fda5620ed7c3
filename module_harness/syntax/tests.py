"""# Module: syntax.tests

Finds a file's tests.

## Spec
- `may_hold_tests(source, language)` is a byte test for the marks of a test framework.
- `find_tests(root, source, language)` gives `FoundTests`: the tests, the ranges of test code, and a `TestNode` for
  each test and each suite that holds one.

## Agentic Contracts
- Suites and skips apply by containment. A subtest counts only inside a test, and has no node of its own.

## Evals
- tests_match_each_sample: each language's samples → the tests marked in them
"""

import re
from typing import NamedTuple

from tree_sitter import Node

from module_harness.model.language import Language
from module_harness.model.tests import Test
from module_harness.syntax.queries import find, text_of

# Of those on one node, a skip comes first so that it holds the others, and a test wins over a suite.
_ORDER = ("ignore", "skip", "test", "subtest", "suite")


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


class _Mark(NamedTuple):
    """One capture of `_ORDER`."""

    role: str
    node: Node
    named: Node | None
    name: str


def may_hold_tests(source: bytes, language: Language) -> bool:
    hint = language.tests.hint
    return bool(hint) and re.search(hint.encode(), source) is not None


def find_tests(root: Node, source: bytes, language: Language) -> FoundTests:
    marks, titles = _marks(root, source, language)
    tests = []
    ranges = []
    nodes: dict[int, TestNode] = {}
    stack: list[_Mark] = []
    for mark in sorted(marks, key=_position):
        span = mark.node.byte_range
        while stack and stack[-1].node.end_byte <= mark.node.start_byte:
            stack.pop()
        if stack and stack[-1].node.byte_range == span and stack[-1].role != "skip":
            continue
        around = {outer.role for outer in stack}
        is_test = mark.role == "test" or (mark.role == "subtest" and "test" in around)
        if mark.named and is_test and "ignore" not in around:
            suites = tuple(outer.name for outer in stack if outer.name)
            line = mark.named.start_point[0] + 1
            tests.append(Test(mark.name, line, suites, "skip" in around, titles.get(span, "")))
            ranges.append(_test_code(mark, stack))
            if mark.role == "test":
                _add_nodes([*stack, mark], nodes)
        stack.append(mark)
    return FoundTests(tuple(tests), ranges, list(nodes.values()))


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


def _marks(root: Node, source: bytes, language: Language) -> tuple[list[_Mark], dict[tuple[int, int], str]]:
    marks: dict[tuple[tuple[int, int], str], _Mark] = {}
    titles = {}
    for captures in find("tests", root, source, language):
        for role in captures.keys() & _ORDER:
            node = captures[role][0]
            named = captures["name"][0] if "name" in captures else node.child_by_field_name("name")
            if named is None or role in ("skip", "ignore"):
                mark = _Mark(role, node, None, "")
            else:
                mark = _Mark(role, node, named, text_of(named, source))
            marks.setdefault((node.byte_range, role), mark)
            if "title" in captures:
                titles[node.byte_range] = text_of(captures["title"][0], source)
    return list(marks.values()), titles


def _position(mark: _Mark) -> tuple[int, int, int]:
    return mark.node.start_byte, -mark.node.end_byte, _ORDER.index(mark.role)
