"""# Module: syntax.misplaced

Finds a harness that stands where it is not read: below code, or below the file's block.

## Spec
- `misplaced_block_line(root, source, language, opening, below)` is the line of the first harness past the offset
  `below` that is in a top-level comment or a bare string, or None.

## Agentic Contracts
- `misplaced_block_line` passes over what is inside a function, a class, a heredoc or any other string.
- `misplaced_block_line` takes a comment that touches the declaration below it as that declaration's own, unless it
  has a Module heading or the style of a module's docs.
- Without a grammar, `misplaced_block_line` stops at the first line that might open a string of several lines.

## Evals
- harness_below_code_is_misplaced: below `__version__ = "1"`, in each language → its line
- second_harness_is_misplaced: two blocks → the line of the second
- sample_is_not_misplaced: in a function, a string, a heredoc or a YAML scalar → None
"""

import re

from tree_sitter import Node, Query

from module_harness.markup.comments import Group, comment_groups, group_comments, line_start
from module_harness.model.block import Block
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Opening
from module_harness.model.language import Language
from module_harness.syntax.header import block_in
from module_harness.syntax.lexer import comment_end
from module_harness.syntax.queries import captures_in, load_query

_Span = tuple[int, int]
_DEEPEST_COMMENT = 12
_ENCLOSED_DEPTH = 3  # The file, the module, its body.
# Three quotes open a long string. So do two single ones in Nix, where an empty string is written otherwise.
_ONE_LINE_STRING = rb"""(?<!["'])(?:"(?:[^"\\]|\\.)*"|'[^']+'|(?<=: )'')(?!["'])"""
# A quote that is left over, a heredoc, or another opener of long text.
_LONG_TEXT = (
    rb"""["'`]|<<|\$\w*\$|\[=*\[(?!.*\]\])|\{\w*\||<(?:pre|textarea)\b|"""
    rb"^(?:define\b|=\w|__[A-Z]+__|(?:---\s*)?[|>])"
)


def misplaced_block_line(
    root: Node | None, source: bytes, language: Language, opening: Opening, below: int
) -> int | None:
    query = load_query(language, "header")
    if root is None or query is None:
        spans = _lexed_comments(source, opening.code, language)
    else:
        spans = _parsed_comments(root, query, source, opening.code, language, has_block=below > 0)
    groups = comment_groups(source, opening, language.comments) + group_comments(source, spans, language.comments)
    for group in groups:
        if group.start < below:
            continue
        block = _readable_block(source, group)
        if block and block.is_harness and not _documents_a_declaration(block, source):
            return block.line
    return None


def _readable_block(source: bytes, group: Group) -> Block | None:
    try:
        return block_in(source, group)
    except HarnessError:
        return None  # A comment in another encoding must not make the whole file unreadable.


def _documents_a_declaration(block: Block, source: bytes) -> bool:
    if block.module_row is not None or block.comment.style.module_doc:
        return False
    return re.compile(rb"[ \t]*\r?\n?[ \t]*\S").match(source, block.comment.end) is not None


def _parsed_comments(
    root: Node, query: Query, source: bytes, code: int, language: Language, *, has_block: bool
) -> list[_Span]:
    found = captures_in(root, query, _DEEPEST_COMMENT)
    # An include guard, or a namespace that holds the rest of the file.
    guards = set(found.get("descend", ())) & set(found.get("import", ()))
    # A module's own doc attribute stands in its body. With a block above, it is that of a second module.
    enclosed_openers = tuple(style.open.encode() for style in language.comments if style.enclosed and not has_block)
    spans = set()
    for node in found.get("header", ()):
        if node.start_byte < code:
            continue
        is_module_doc = source.startswith(enclosed_openers, node.start_byte) and _depth(node) == _ENCLOSED_DEPTH
        if is_module_doc or _is_top_level(node, root, guards, source):
            spans.add(node.byte_range)
    return sorted(spans)


def _is_top_level(comment: Node, root: Node, guards: set[Node], source: bytes) -> bool:
    is_at_margin = comment.start_byte == line_start(source, comment.start_byte)
    holder = comment.parent
    while holder is not None and holder != root:
        if holder not in guards and not (is_at_margin and _encloses_nothing(holder, comment)):
            return False
        holder = holder.parent
    return True


def _encloses_nothing(holder: Node, comment: Node) -> bool:
    """A grammar may put a comment in a bare list of declarations, or at the end of the one above it."""
    if holder.is_error:
        return False
    if holder.child_count == holder.named_child_count and holder.start_point[1] == 0:
        return True
    last = holder
    while last.child_count and not last.is_extra:
        last = last.children[-1]
    return last.is_extra and _only_comments_follow(comment)


def _only_comments_follow(comment: Node) -> bool:
    sibling = comment.next_sibling
    while sibling is not None and sibling.is_extra:
        sibling = sibling.next_sibling
    return comment.is_extra and sibling is None


def _depth(node: Node) -> int:
    depth = 0
    while node.parent is not None:
        depth += 1
        node = node.parent
    return depth


def _lexed_comments(source: bytes, code: int, language: Language) -> list[_Span]:
    spans = []
    open_brackets = 0
    done = code
    for line in re.compile(rb"([ \t]*)([^\r\n]+)").finditer(source, code):
        if line.start() < done:
            continue
        end = comment_end(source, line.start(2), language.comments)
        if end:
            done = end
            if not line[1] and not open_brackets:
                spans.append((line.start(), end))
            continue
        bare = re.sub(_ONE_LINE_STRING, b"", line[2])
        if re.search(_LONG_TEXT, bare) or _opens_a_comment(bare, language):
            break
        open_brackets += len(re.findall(rb"[(\[{]", bare)) - len(re.findall(rb"[)\]}]", bare))
    return spans


def _opens_a_comment(line: bytes, language: Language) -> bool:
    for style in language.comments:
        _, opener, rest = line.rpartition(style.open.encode())
        if style.close and opener and style.close.encode() not in rest:
            return True
    return False
