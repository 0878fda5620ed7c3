"""# Module: syntax.words

Finds which of a Spec's words the code no longer has.

## Spec
- `absent_words(words, root, source, language, block)` are those that occur nowhere in the file as a whole
  word outside comments and docstrings.

## Agentic Contracts
- In a file with a syntax error, any use outside the block counts: the parser may have taken code for a string.

## Evals
- name_only_in_a_comment_is_stale: "load_all was removed" → still stale
- syntax_error_never_makes_a_name_stale: unclosed string above the function → no finding
"""

import re
from collections.abc import Collection

from tree_sitter import Node, QueryCursor

from module_harness.model.block import Block
from module_harness.model.language import Language
from module_harness.syntax.queries import load_query

_WORD_BYTES = frozenset(b"_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_MOST_SOUGHT = 200


def absent_words(words: Collection[str], root: Node, source: bytes, language: Language, block: Block) -> frozenset[str]:
    query = load_query(language, "header")
    cursor = QueryCursor(query) if query and not root.has_error else None

    def occurs(word: bytes, at: int, end: int) -> bool:
        while (at := source.find(word, at, end)) >= 0:
            after = at + len(word)
            if not _WORD_BYTES.intersection(source[max(at - 1, 0) : at] + source[after : after + 1]):
                comment_end = _comment_end(cursor, root, at) if cursor else 0
                if not comment_end:
                    return True
                after = max(after, comment_end)
            at = after
        return False

    outside = ((block.comment.end, len(source)), (0, block.comment.start))
    sought = words
    if len(words) > _MOST_SOUGHT:
        # One pass over the file, in place of one for each word that it lacks.
        held = {each for start, end in outside for each in re.findall(rb"\w+", source[start:end])}
        sought = [word for word in words if held.issuperset(re.findall(rb"\w+", word.encode()))]
    return frozenset(words).difference(word for word in sought if any(occurs(word.encode(), *at) for at in outside))


def _comment_end(cursor: QueryCursor, root: Node, offset: int) -> int:
    cursor.set_byte_range(offset, offset + 1)
    found = cursor.captures(root)
    nodes = [*found.get("header", ()), *found.get("comment", ())]
    return max((node.end_byte for node in nodes if node.start_byte <= offset < node.end_byte), default=0)
