"""# Module: syntax.branches

Hides the preprocessor lines that a grammar cannot follow, because they stand in the middle of something.

## Spec
- `without_splits(source)` gives the file with one branch left of each `#if` that splits a declaration or a statement,
  and without the other directives that stand inside one.

## Agentic Contracts
- `without_splits` keeps all branches of an `#if` if each holds whole declarations, unless one is `#if 0`.
- `without_splits` keeps the first branch that agrees with the choices made above it, so that a brace which one `#if`
  opens is closed by its partner. It never chooses that of `#if 0`.
- Where the branches of an `#if` leave different brackets open and it has no partner, the code is wrong, and
  `without_splits` hides nothing.

## Evals
- directive_inside_a_declaration_is_no_error: `#if`, `#include` or `#define` in a head, a list or a body → the symbols
- whole_branches_all_count: members under `#if` and `#else`, in a file that needs a repair → both
- real_error_beside_a_directive_is_reported: unclosed brace in either branch, or below a split → a hiding error
"""

import re
from collections import Counter
from typing import NamedTuple

from module_harness.syntax.preprocessor import overwrite, split_source

_DIRECTIVE = re.compile(rb"\s*#\s*(\w*)(.*)", re.DOTALL)
_STATEMENT_END = re.compile(rb"(?:[;{}]|\b(?:public|protected|private)\s*:)\Z")
# A brace that opens a list of values or an enum ends nothing.
_LIST_START = re.compile(rb"(?:[=,(]|\benum\b[\w\s:]*)\s*\{\Z")
_GOES_ON = re.compile(rb"\s{0,1000}+(?:else|catch)\b")
_TAIL_LENGTH = 100


class _Place(NamedTuple):
    """What the code so far has left open."""

    depth: int = 0
    is_inside_statement: bool = False


class _Branch(NamedTuple):
    """An `#if`, `#elif` or `#else` line. It is taken where `condition` has the truth `wanted`."""

    start: int
    end: int
    condition: bytes
    wanted: bool


class _Group:
    """An `#if` with its branches, up to the `#endif`."""

    def __init__(self, before: _Place) -> None:
        self.before = before
        self.branches: list[_Branch] = []
        self.after: list[_Place] = []
        """Where each branch ends."""


class _Reader:
    """Goes through a file's directives in order, and notes the stretches to hide."""

    def __init__(self, code: bytes) -> None:
        self.hidden: list[tuple[int, int]] = []
        self.uneven: list[_Group] = []
        """The groups whose branches leave different brackets open."""
        self._code = code
        self._read_to = 0
        self._place = _Place()
        self._open: list[_Group] = []
        self._assumed = {b"0": False, b"": True}

    def read(self, start: int, end: int, word: bytes, rest: bytes) -> None:
        self._place = _place_after(self._code[self._read_to : start], self._place)
        self._read_to = end
        if word in (b"if", b"ifdef", b"ifndef"):
            self._open.append(_Group(self._place))
            self._open[-1].branches.append(_branch(start, end, word, rest))
        elif word in (b"elif", b"elifdef", b"elifndef", b"else") and self._open:
            self._add_branch(_branch(start, end, word, rest))
        elif word == b"endif" and self._open:
            self._close(start, end)
        elif self._place.is_inside_statement or not word:
            self.hidden.append((start, end))

    def _add_branch(self, branch: _Branch) -> None:
        group = self._open[-1]
        group.after.append(self._place)
        group.branches.append(branch)
        self._place = group.before

    def _close(self, start: int, end: int) -> None:
        has_else = not self._open[-1].branches[-1].condition
        # The `#endif` stands for the case that no branch is taken.
        self._add_branch(_Branch(start, end, b"", wanted=True))
        group = self._open.pop()
        if self._is_whole(group):
            return
        if not has_else:
            group.after.append(group.before)
        self._keep_one_branch(group)

    def _is_whole(self, group: _Group) -> bool:
        if group.before.is_inside_statement:
            return False
        for branch in group.branches:
            if branch.condition == b"0" or _GOES_ON.match(self._code, branch.end):
                return False
        return all(place == group.before for place in group.after)

    def _keep_one_branch(self, group: _Group) -> None:
        if _is_uneven(group):
            self.uneven.append(group)
        index = self._choose(group.branches)
        self._place = group.after[index]
        self.hidden.append((group.branches[0].start, group.branches[index].end))
        if index + 1 < len(group.branches):
            self.hidden.append((group.branches[index + 1].start, group.branches[-1].end))

    def _choose(self, branches: list[_Branch]) -> int:
        for index, branch in enumerate(branches[:-1]):
            if self._assumed.setdefault(branch.condition, branch.wanted) == branch.wanted:
                return index
        return len(branches) - 1


def without_splits(source: bytes) -> bytes:
    parts = split_source(source)
    reader = _Reader(parts.code)
    for start, end in parts.directives:
        word, rest = _DIRECTIVE.findall(source[start:end])[0]
        reader.read(start, end, word, rest)
    if not reader.hidden or not _have_partners(reader.uneven):
        return source
    shown = bytearray(source)
    hidden_to = 0
    for start, end in sorted(reader.hidden):
        if end > hidden_to:
            overwrite(shown, max(start, hidden_to), end)
            hidden_to = end
    # A comment stays one, so that an edit to it is no change of code.
    for start, end in parts.comments:
        shown[start:end] = source[start:end]
    return bytes(shown)


def _is_uneven(group: _Group) -> bool:
    """A chain of `#elif` is taken to cover every case, even without an `#else`."""
    written = len(group.branches) - 1  # The last is the `#endif`.
    depths = set()
    for branch, place in zip(group.branches, group.after[: max(written, 2)], strict=False):
        if branch.condition != b"0":
            depths.add(place.depth)
    return len(depths) > 1


def _have_partners(uneven: list[_Group]) -> bool:
    """What one branch alone opens must be closed by another `#if`, which asks about the same macro."""
    asked = []
    groups_by_name: Counter[bytes] = Counter()
    for group in uneven:
        conditions = b" ".join(branch.condition for branch in group.branches)
        names = set(re.findall(rb"[A-Za-z_]\w*", conditions))
        asked.append(names)
        groups_by_name.update(names)
    shared = {name for name, count in groups_by_name.items() if count > 1}
    return all(names & shared for names in asked)


def _place_after(code: bytes, before: _Place) -> _Place:
    tail = code.rstrip()[-_TAIL_LENGTH:]
    if not tail:
        return before
    opened = code.count(b"{") + code.count(b"(")
    closed = code.count(b"}") + code.count(b")")
    is_inside_statement = not _STATEMENT_END.search(tail) or bool(_LIST_START.search(tail))
    return _Place(before.depth + opened - closed, is_inside_statement)


def _branch(start: int, end: int, word: bytes, rest: bytes) -> _Branch:
    """`#ifndef A` and `#if !defined(A)` both want `A` to be false."""
    if word == b"else":
        return _Branch(start, end, b"", wanted=True)
    condition = re.sub(rb"/\*.*|\bdefined\b|[\s()\\]", b"", rest, flags=re.DOTALL)
    if re.fullmatch(rb"!\w+", condition):
        return _Branch(start, end, condition[1:], wanted=False)
    return _Branch(start, end, condition, wanted=not word.endswith(b"ndef"))
