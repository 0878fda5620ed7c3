"""# Module: claims.words

Reduces English and code to the same stems, so that an entry can be compared with the code that it speaks of.

## Spec
- `stems(text)` are the distinct stems of a text's words and numbers, without the commonest words.
- `SEVERAL_WORDS` is found in a name such as `read_timeout` or `readTimeout`.

## Agentic Contracts
- To `stems`, a name counts as its parts: `maxAttempts` and "the maximum attempt" share both stems.

## Evals
- code_and_prose_share_stems: a constant's name and a sentence about it → the same stems
"""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+|\d+")
SEVERAL_WORDS = re.compile(r"[a-z\d](?:_[a-z]|[A-Z])")
_STEM_LETTERS = 4
_COMMON = """
a an the and or of to in on at by as is are be it its if for from with that this those these then than when so no not
any all each one only but also has have was were does do into else self return def fn func function let const var pub
"""
_COMMON_WORDS = frozenset(_COMMON.split())


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    found = set()
    for word in _WORD.findall(text):
        word = word.lower()
        if word.isdigit():
            found.add(word)
        elif word not in _COMMON_WORDS and len(word) > 1:
            found.add(_stem(word))
    return frozenset(found)


def _stem(word: str) -> str:
    if word.startswith(("max", "min")) and word[3:] in ("", "imum"):
        return word[:3]
    return word.removesuffix("s")[:_STEM_LETTERS]
