"""# Module: syntax.conflicts

Finds the block of a file that has Git's conflict markers.

## Spec
- `block_despite_conflicts(source, find_block)` gives the block of one side of the merge, with its places in the
  whole file. If a conflict touches it, it has a problem that says so.

## Agentic Contracts
- `block_despite_conflicts` reads each side as a file of its own, since the markers can end a comment and both sides
  can open one.
- `block_despite_conflicts` takes a line of `=======` as a marker only between the other two. Alone it underlines a
  heading.

## Evals
- conflict_in_a_block_is_a_problem: docstring, block comment or line comments; diff3; CRLF → `has_conflict`
- conflict_elsewhere_leaves_the_block_sound: markers above or below it, or an underline → the block, no problem
- entries_keep_their_lines: entry below a conflict → its line in the file
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from module_harness.markup.reader import divide
from module_harness.model.block import Block, Comment, Line, Problem

_MARKER = rb"(?m)^(?:(?:<{7}|\|{7}|>{7})(?P<label> [^\r\n]*)?|={7})\r?(?:\n|\Z)"
_MESSAGE = "the block has Git's conflict markers; resolve the merge"


class _Conflict(NamedTuple):
    """The bytes from an opening marker to its closing one, and the two sides among them."""

    start: int
    end: int
    sides: tuple[tuple[int, int], tuple[int, int]]


def block_despite_conflicts(source: bytes, find_block: Callable[[bytes], Block | None]) -> Block | None:
    conflicts = _conflicts(source)
    untouched = None
    for side in (0, 1):
        resolved = _Resolved(source, conflicts, side)
        found = find_block(resolved.text)
        if found is None:
            continue
        block = divide(resolved.in_whole_file(found.comment))
        for conflict in conflicts:
            if conflict.start < block.comment.end and block.comment.start < conflict.end:
                problem = Problem(source.count(b"\n", 0, conflict.start) + 1, "merge conflict", _MESSAGE)
                return block._replace(problems=tuple(sorted([problem, *block.problems])), has_conflict=True)
        untouched = untouched or block
    return untouched


def _conflicts(source: bytes) -> list[_Conflict]:
    conflicts = []
    opened: list[re.Match[bytes]] = []
    for marker in re.finditer(_MARKER, source):
        if marker[0].startswith(b"<"):
            conflicts += _leftovers(opened)
            opened = [marker]
        elif marker[0].startswith(b">"):
            conflicts += _closed([*opened, marker])
            opened = []
        elif opened:
            opened.append(marker)
    return conflicts + _leftovers(opened)


def _closed(markers: list[re.Match[bytes]]) -> list[_Conflict]:
    dividers = [marker for marker in markers if marker[0].startswith(b"=")]
    if not dividers:
        return _leftovers(markers)
    ours = (markers[0].end(), markers[1].start())
    theirs = (dividers[-1].end(), markers[-1].start())
    return [_Conflict(markers[0].start(), markers[-1].end(), (ours, theirs))]


def _leftovers(markers: list[re.Match[bytes]]) -> list[_Conflict]:
    """A merge that was half resolved leaves single markers. Only a label tells one from a decoration."""
    leftovers = []
    for marker in markers:
        if marker["label"]:
            nothing = (marker.end(), marker.end())
            leftovers.append(_Conflict(marker.start(), marker.end(), (nothing, nothing)))
    return leftovers


class _Resolved:
    """The file as it would be with one side taken in each conflict."""

    def __init__(self, source: bytes, conflicts: list[_Conflict], side: int) -> None:
        self._source = source
        kept = []
        done = 0
        for conflict in conflicts:
            kept += [(done, conflict.start), conflict.sides[side]]
            done = conflict.end
        kept.append((done, len(source)))
        self.text = b"".join(source[start:end] for start, end in kept)
        # For each kept range: where it starts in the text, and how much further on it is in the file.
        self._starts = []
        self._shifts = []
        length = 0
        for start, end in kept:
            self._starts.append(length)
            self._shifts.append(start - length)
            length += end - start

    def in_whole_file(self, comment: Comment) -> Comment:
        lines = []
        number = 1
        counted = 0
        for line in comment.lines:
            start = self._offset(line.start)
            number += self._source.count(b"\n", counted, start)
            counted = start
            lines.append(Line(line.text, number, self._offset(line.lead), start, self._offset(line.end)))
        return Comment(comment.style, self._offset(comment.start), self._offset(comment.end - 1) + 1, tuple(lines))

    def _offset(self, in_text: int) -> int:
        return in_text + self._shifts[bisect_right(self._starts, in_text) - 1]
