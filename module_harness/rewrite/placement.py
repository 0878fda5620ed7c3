"""# Module: rewrite.placement

Decides where in a file a new block goes.

## Spec
- `module_comment(head)` is the comment that already documents the module, if there is one.
- `new_style(head)` is the style that a new comment is written in.
- `insert_comment(head, lines, alone)` gives the file with a new comment where its language expects one.
- `remove_comment(head, comment)` gives it without one, and without the gap that it leaves.

## Agentic Contracts
- `insert_comment` leaves a shebang, licence or directive above the block, and a comment with the declaration that it
  touches. Only a licence in a Rust item's doc comment ends up below.
- `module_comment` passes over a licence, a directive or a comment with tags such as `@param`, unless its style or its
  place makes it the module's own, as with a docstring.
- `insert_comment` leaves a script's leading comment its lines and its line numbers, since the script may print it as
  its usage.
- A comment on the anchor documents the whole package, so `insert_comment` lets a new one touch it only in a file that
  is `alone` there.

## Evals
- block_goes_below_the_preamble: shebang, licence, directives → above it, in order
- declaration_keeps_its_own_comment: doc comment on the first function → still on it
- script_keeps_its_usage: script that prints its leading comment → the same output
- block_merges_into_the_module_comment: existing docstring → its text, then the block
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from module_harness.markup.comments import Group, comment_groups, line_start, read_comment
from module_harness.markup.edits import line_end_of, new_comment
from module_harness.model.block import Comment
from module_harness.model.facts import FileHead, Piece
from module_harness.model.language import CommentStyle

_NOTICE = (
    rb"(?im)^\W*(?:copyright\b|licen[sc]e:|this file is part of)|copyright\W*(?:c\W|\d{4})|\xc2\xa9|spdx-|@license|"
    rb"\blicen[sc]ed (?:under|to)|(?:mit|bsd|apache|gpl|public|software|style) licen[sc]e|all rights reserved|"
    rb"(?:see|in|under) (?:the )?(?:file )?\W?(?-i:LICEN[SC]E|COPYING)|-\*-|@generated|\bdo not edit\b"
)
_MODULE_TAGS = rb"@(?:module|file|fileoverview|packageDocumentation)\b"
_DECLARATION_TAGS = rb"@(?:param|returns?|throws|type|typedef|template|class|constructor|api|public|private)\b"
# These document the next declaration, however many blank lines follow.
_DOC_OPENERS = ("///", "/**")
_FUNCTION_START = rb"(?i)\s*(?:(?:function|sub)\s|[\w:.-]+[ \t]*\(\))"
_USAGE = rb"(?i)\b(?:usage|synopsis)\b"
_REST_AND_GAP = rb"[ \t]*(?:\r?\n(?:[ \t]*\r?\n(?!\Z))?)?"


def module_comment(head: FileHead) -> Comment | None:
    for group in comment_groups(head.text, head.opening, head.language.comments):
        if _documents_module(head, group):
            return read_comment(head.text, group)
    return None


def new_style(head: FileHead) -> CommentStyle:
    for style in head.language.comments:
        if style.enclosed and _is_inside(head):
            return style
    return head.language.comments[0]


def insert_comment(head: FileHead, lines: Sequence[str], *, alone: bool) -> bytes:
    line_end = line_end_of(head.data)
    style = new_style(head)
    anchor = _anchor(head)
    at = _insertion_point(head, anchor.start if anchor else _first_code(head))
    before = head.data[:at]
    after = head.data[at:]
    if line_start(head.text, at) < at:
        before += line_end
    if _would_join_what_is_above(head, style, at):
        before += line_end
    indent = ""
    if _is_inside(head):
        indent = after.removesuffix(after.lstrip(b" \t")).decode()
    is_attached = alone and anchor is not None and at == line_start(head.text, anchor.start)
    if after.strip() and not is_attached:
        after = line_end + after
    return before + new_comment(lines, style, line_end, indent) + line_end + after


def remove_comment(head: FileHead, comment: Comment) -> bytes:
    start = _start_with_indent(head, comment.start)
    # Attributes may stand between the lines of one comment.
    between = b""
    for above, below in pairwise(comment.lines):
        gap = head.data[above.end : below.lead].strip()
        if gap:
            between += gap + line_end_of(head.data)
    following = re.compile(_REST_AND_GAP).match(head.text, comment.end)
    end = following.end() if following else comment.end
    return head.data[:start] + between + head.data[end:]


def _would_join_what_is_above(head: FileHead, style: CommentStyle, at: int) -> bool:
    """Only a plain line comment could. Adding a blank line for no other keeps stripping exact."""
    if style.close or style.module_doc or _is_inside(head):
        return False
    above = head.text[line_start(head.text, 0) : at]
    ends_in_blank_line = re.search(rb"\n[ \t\r]*\n$", above[-200:])
    return bool(above.strip()) and not ends_in_blank_line


def _documents_module(head: FileHead, group: Group) -> bool:
    style = group.style
    first_code = _first_code(head)
    if style.module_doc:
        # A string below an import is no docstring, but `//!` may follow an attribute.
        return group.start < first_code or style.joins or "*" in style.open or _is_inside(head)
    if _stays_above(head, group) or head.language.prints_usage:
        return False
    anchor = _anchor(head)
    if anchor and (style.close or style == new_style(head)):
        # Directives may stand between the comment and its anchor.
        return group.end <= anchor.start and not re.search(rb"\n\s*\n", head.text[group.end : anchor.start])
    is_above_imports = bool(style.close) and first_code < head.opening.code
    # An import keeps a doc comment from being taken for that of the first declaration.
    is_loose_doc = is_above_imports and style.open in _DOC_OPENERS and style.close == new_style(head).close
    if (style != new_style(head) and not is_loose_doc) or group.start > first_code:
        return False
    text = head.text[group.start : group.end]
    if re.search(_MODULE_TAGS, text):
        return True
    is_apart = is_above_imports or not _touches(head, group.end, first_code)
    return is_apart and not re.search(_DECLARATION_TAGS, text)


def _insertion_point(head: FileHead, code: int) -> int:
    at = code
    preamble_end = _preamble_end(head)
    for group in reversed(comment_groups(head.text, head.opening, head.language.comments)):
        if group.end > code:
            continue
        is_doc = group.style.open in _DOC_OPENERS and not _anchor(head)
        # Rust refuses a module's docs below an item's, even if those are a licence.
        must_go_above = is_doc and new_style(head).module_doc
        if group.start < preamble_end or (_stays_above(head, group) and not must_go_above):
            break
        if is_doc or _touches(head, group.end, at):
            at = group.start
    return _start_with_indent(head, at)


def _start_with_indent(head: FileHead, at: int) -> int:
    start = line_start(head.text, at)
    if head.text[start:at].strip():
        return at
    return start


def _first_code(head: FileHead) -> int:
    """Where the first import or declaration is, after any preamble that must stay above."""
    preamble_end = _preamble_end(head)
    for piece in head.opening.pieces:
        if piece.role != "import" or piece.start < preamble_end:
            continue
        # An import on the preamble's line stays there: `<?php declare(strict_types=1);`.
        if not head.text[line_start(head.text, piece.start) : piece.start].strip():
            return piece.start
    return head.opening.code


def _preamble_end(head: FileHead) -> int:
    ends = [piece.end for piece in head.opening.pieces if piece.role in ("preamble", "enclosure")]
    if head.language.prints_usage:
        ends.append(_usage_end(head))
    return max(ends, default=0)


def _usage_end(head: FileHead) -> int:
    """Where the comments end that a script may print: those that lead it, and any that speaks of usage."""
    imports = [piece.start for piece in head.opening.pieces if piece.role == "import"]
    code = min(imports, default=head.opening.code)
    end = 0
    for group in comment_groups(head.text, head.opening, head.language.comments):
        leads = group.start < code and not _explains_code(head, group, code, is_first=not end)
        if leads or re.search(_USAGE, head.text[group.start : group.end]):
            end = group.end
    return end


def _explains_code(head: FileHead, group: Group, code: int, *, is_first: bool) -> bool:
    if not _touches(head, group.end, code):
        return False
    if not is_first:
        return True
    is_below_shebang = any(_touches(head, piece.end, group.start) for piece in head.opening.pieces)
    return not is_below_shebang and re.compile(_FUNCTION_START).match(head.text, code) is not None


def _is_inside(head: FileHead) -> bool:
    return any(piece.role == "enclosure" for piece in head.opening.pieces)


def _anchor(head: FileHead) -> Piece | None:
    for piece in head.opening.pieces:
        if piece.role == "anchor":
            return piece
    return None


def _touches(head: FileHead, end: int, start: int) -> bool:
    gap = head.text[end:start]
    return end <= start < len(head.text) and not gap.strip() and gap.count(b"\n") <= 1


def _stays_above(head: FileHead, group: Group) -> bool:
    text = head.text[group.start : group.end]
    if re.search(_NOTICE, text):
        return True
    directives = head.language.directives
    return bool(directives) and re.search(directives.encode(), text) is not None
