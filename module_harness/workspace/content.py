"""# Module: workspace.content

Answers questions about a file's bytes that need no parser.

## Spec
- `content_hash(data)` gives twelve bytes that stand for the data.
- `has_word(data, word)` is true if the data has the word, and not only as part of a longer name.

## Agentic Contracts
- `has_word` takes `$` and every byte outside ASCII for part of a name.

## Evals
- word_is_not_part_of_a_longer_name: at the start, the end, or inside another name → found only alone
"""

import re
from hashlib import blake2b

_IN_A_NAME = rb"[\w$\x80-\xff]"


def content_hash(data: bytes) -> bytes:
    return blake2b(data, digest_size=12).digest()


def has_word(data: bytes, word: str) -> bool:
    sought = word.encode(errors="replace")
    if sought not in data:
        return False
    # A pattern that starts with plain text is searched for many times faster, so the look back comes last.
    exact = re.escape(sought)
    return re.search(b"%s(?!%s)(?<!%s%s)" % (exact, _IN_A_NAME, _IN_A_NAME, exact), data) is not None
