"""# Module: rewrite.plan

Works out a file's new bytes when its block is written or removed.

## Spec
- `write_block(data, language, update)` gives a file's bytes with its block added or brought up to date.
- `strip_block(data, language)` gives them without the Module heading and the three sections.

## Agentic Contracts
- `write_block` and `strip_block` touch no file, and prove their edit of the comment before they return: what cannot be
  written safely is a `HarnessError`.
- `write_block` gives no block to a file that other tools know by its first line, such as an Ansible vault.
- `write_block` returns the same bytes for an update that says what the block already does.
- `write_block` wraps new entries at 76 columns, or as wide as the block's own sentences run, up to 120.
- `write_block` gives no second harness to a file whose own stands below code. Neither it nor `strip_block` touches a
  block with conflict markers.

## Evals
- written_block_reads_back_equal: random entries, in every language → the same harness and the same code
- new_entry_is_as_wide_as_the_block: a kept entry of 100 columns → a new one of 90 stays on one line
- strip_undoes_a_write: block written, then stripped → the first bytes
- misplaced_harness_is_not_doubled: harness below `__version__` → refused, with its line
- file_known_by_its_first_line_is_refused: Ansible vault, Git LFS pointer → refused
- block_in_conflict_is_not_written: conflict markers in the block → refused
"""

import re
from codecs import BOM_UTF8
from dataclasses import replace

from module_harness.markup.comments import line_start
from module_harness.markup.edits import apply_edits, line_end_of, new_comment
from module_harness.markup.entry_text import wrapped_prose
from module_harness.markup.export import to_harness
from module_harness.markup.reader import divide
from module_harness.markup.writer import Layout, block_lines, plan_edits, plan_removal
from module_harness.model.block import Block
from module_harness.model.errors import HarnessError
from module_harness.model.facts import FileHead
from module_harness.model.harness import Harness, HarnessUpdate
from module_harness.model.language import Language
from module_harness.rewrite.placement import insert_comment, module_comment, new_style, remove_comment
from module_harness.rewrite.tidying import tidied
from module_harness.rewrite.verify import verify
from module_harness.syntax.reading import read_block, read_head, read_misplaced_block

_TEXT_WIDTH = 76  # With its marker a line fits the strictest common limit of 80.
_WIDEST_TEXT = 120
_FEWEST_WORDS = 8
# Encrypted files and pointers to large ones keep their extension, but are known by their first bytes.
_FIXED_FIRST_LINE = rb"\$ANSIBLE_VAULT;|-----BEGIN [A-Z ]+-----|age-encryption\.org/|version https://git-lfs\."


def write_block(data: bytes, language: Language, update: HarnessUpdate, *, alone: bool = True) -> bytes:
    before = read_head(data, language)
    _refuse_conflict(before)
    update = tidied(update, to_harness(before.block))
    if before.block is None:
        if not any((update.module, update.spec, update.contracts, update.evals)):
            if update.prose:
                raise HarnessError("prose alone is not a block; give `module` or a section too")
            return data
        _refuse_misplaced(before)
        _refuse_fixed_first_line(data)
    opened = _with_prologue(data, language)
    if opened != data:
        return write_block(opened, language, update, alone=alone)
    head = _with_roomy_comment(before)
    block = _block_to_edit(head)
    held = to_harness(block)
    if before.block is None:
        update = _keeping_prose(update, held, has_comment=block is not None)
    if update.prose:
        update = replace(update, prose=wrapped_prose(update.prose, held.prose, _TEXT_WIDTH))
    given = {key: value for key, value in vars(update).items() if value is not None}
    expected = replace(held, **given)
    if before.block and expected == held:
        return data
    layout = Layout(f"{language.bullet_indent}- ", _width_of(before.block), language.comments[0].escapes == "gofmt")
    if block:
        written = apply_edits(head.data, block.comment, plan_edits(block, update, layout))
    else:
        written = insert_comment(head, block_lines(update, layout), alone=alone)
    verify(before, written, expected)
    return written


def strip_block(data: bytes, language: Language) -> bytes:
    block, _ = read_block(data, language)
    if block is None:
        return data
    before = read_head(data, language)
    head = before
    # A second block may have stood behind the first, and so may an ordinary doc comment.
    while head.block and (head is before or not head.block.is_ordinary):
        _refuse_conflict(head)
        shorter = _without(head, head.block)
        if len(shorter) >= len(head.data):
            raise HarnessError("the block cannot be removed from this comment; nothing was written")
        head = read_head(shorter, language)
    verify(before, head.data, to_harness(head.block))
    return _without_empty_prologue(head.data, language)


def _refuse_conflict(head: FileHead) -> None:
    if head.block and head.block.has_conflict:
        raise HarnessError("the block has Git's conflict markers; resolve the merge first")


def _refuse_misplaced(head: FileHead) -> None:
    line = read_misplaced_block(head.data, head.language)
    if line is not None:
        raise HarnessError(f"the block at line {line} stands below code; move it to the top of the file first")


def _refuse_fixed_first_line(data: bytes) -> None:
    if re.match(_FIXED_FIRST_LINE, data):
        raise HarnessError("the first line of an encrypted file or a pointer must stay first; nothing was written")


def _block_to_edit(head: FileHead) -> Block | None:
    """The block, or else the module's comment, which a new block joins."""
    if head.block:
        return head.block
    comment = module_comment(head)
    if comment is None:
        return None
    return divide(comment)


def _keeping_prose(update: HarnessUpdate, held: Harness, *, has_comment: bool) -> HarnessUpdate:
    """`parse` shows no prose for a file without a block, so the caller has not seen what the comment says."""
    if not update.prose:
        return replace(update, prose=None)
    if has_comment and held.prose not in update.prose:
        return replace(update, prose=f"{held.prose}\n\n{update.prose}")
    return update


def _without(head: FileHead, block: Block) -> bytes:
    comment = block.comment
    style = comment.style
    edits = plan_removal(block)
    kept = [row for row, line in enumerate(comment.lines) if line.text and row not in edits.dropped]
    if not kept:
        return remove_comment(head, comment)
    first_line = comment.lines[0]
    # Where only the first line is left, the comment is closed on it, unless its end would run into the mark.
    if kept == [0] and style.close and not first_line.text.endswith(style.close[0]):
        space = b" " if style.gutter else b""
        closing_mark = comment.end - len(style.close)
        return head.data[: first_line.end] + space + head.data[closing_mark:]
    return apply_edits(head.data, comment, edits)


def _with_prologue(data: bytes, language: Language) -> bytes:
    text = data.removeprefix(BOM_UTF8)
    opener = language.prologue.partition("\n")[0].encode()
    if re.match(rb"(?i)(?:#![^\r\n]*)?\s*" + re.escape(opener), text):
        return data
    prologue = language.prologue.encode().replace(b"\n", line_end_of(data))
    byte_order_mark = data.removesuffix(text)
    return byte_order_mark + prologue + text


def _without_empty_prologue(data: bytes, language: Language) -> bytes:
    if not language.prologue:
        return data
    prologue = rb"\s+".join(map(re.escape, language.prologue.encode().split()))
    return re.sub(rb"^(\xef\xbb\xbf)?%b\r?\n" % prologue, rb"\1", data)


def _with_roomy_comment(head: FileHead) -> FileHead:
    """A comment whose style cannot hold a block is first rewritten in the style of new blocks."""
    comment = head.block.comment if head.block else module_comment(head)
    if comment is None or not comment.style.one_line:
        return head
    style = new_style(head)
    line_end = line_end_of(head.data)
    before = head.text[line_start(head.text, comment.start) : comment.start]
    indent = before.decode() if before.isspace() else ""
    written = new_comment([line.text for line in comment.lines], style, line_end, indent).lstrip()
    # A heredoc's text cannot start on its opening line.
    if not style.enclosed:
        written = written.replace(line_end, b"", 1)
    return read_head(head.data[: comment.start] + written + head.data[comment.end :], head.language)


def _width_of(block: Block | None) -> int:
    width = _TEXT_WIDTH
    for line in block.comment.lines if block else ():
        # A line of few words may be long only because it could not be broken.
        if width < len(line.text) <= _WIDEST_TEXT and len(line.text.split()) >= _FEWEST_WORDS:
            width = len(line.text)
    return width
