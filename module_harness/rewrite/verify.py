"""# Module: rewrite.verify

Proves that a rewrite changed the block, and nothing else.

## Spec
- `verify(before, data, expected)` proves that new bytes are a safe rewrite of a file, or raises.

## Agentic Contracts
- `verify` checks that the code is the same token for token, that a file which parsed still does, that the block reads
  back as expected, and that it has no more doc tests than before.

## Evals
- text_that_cannot_read_back_is_refused: heading in the prose, quotes in a raw docstring → exit 2, file whole
- unlabelled_fence_is_refused_in_rust: fence in new prose → refused, since rustdoc would run it
"""

import re

from module_harness.markup.export import to_harness
from module_harness.model.errors import HarnessError
from module_harness.model.facts import FileHead
from module_harness.model.harness import Harness
from module_harness.rewrite.placement import module_comment
from module_harness.syntax.reading import read_code_hash, read_error_line, read_head

_RUST_LABEL = r"$|(?:rust|no_run|should_panic|compile_fail|ignore|test_harness|edition\d+)\b"


def verify(before: FileHead, data: bytes, expected: Harness) -> None:
    language = before.language
    # One file's facts are all read before the other's, since only the last parse is kept.
    had_error = read_error_line(before.data, language) is not None
    old_hash = read_code_hash(before.data, language)
    if read_error_line(data, language) is not None and not had_error:
        raise _refusal("the text would end the comment or break the file's syntax")
    if read_code_hash(data, language) != old_hash:
        raise _refusal("the text would change the code around the block")
    after = read_head(data, language)
    if after.block and after.block.has_conflict:
        raise _refusal("the text would read as Git's conflict markers")
    differing = _first_difference(expected, to_harness(after.block))
    if differing:
        raise _refusal(f"`{differing}` would not read back as given, since part of it reads as markup")
    if language.runs_fences and after.block and _examples(after) > _examples(before):
        raise _refusal("the doc tool would run this text as a test; put code in a fence labelled `text`")


def _first_difference(expected: Harness, actual: Harness) -> str | None:
    for key in ("prose", "module", "spec", "contracts", "evals"):
        wanted = getattr(expected, key)
        got = getattr(actual, key)
        if wanted == got:
            continue
        if isinstance(wanted, tuple):
            for index, entry in enumerate(wanted):
                if index >= len(got) or entry != got[index]:
                    return f"{key}[{index}]"
        return key
    return None


def _examples(head: FileHead) -> int:
    """How many code blocks of the module's docs rustdoc would take for Rust."""
    comment = head.block.comment if head.block else module_comment(head)
    if comment is None:
        return 0
    text = "\n".join(line.text for line in comment.lines)
    if not any(mark in text for mark in ("```", "~~~", "    ", "\t")):
        return 0
    from markdown_it import MarkdownIt

    count = 0
    for token in MarkdownIt().parse(text):
        if token.type in ("fence", "code_block") and re.match(_RUST_LABEL, token.info.strip()):
            count += 1
    return count


def _refusal(reason: str) -> HarnessError:
    return HarnessError(f"{reason}; nothing was written")
