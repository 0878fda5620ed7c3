"""# Module: evals.names

Reduces the names of evals and tests to words, so that any spelling compares equal.

## Spec
- `words(name)` splits an eval's or a test's name into lower-case `Words`, without a leading `test`, `it` or
  `should`, and without format slots.
- `spellings(test, modules)` are the forms of a test's own name, and `with_suites(test)` those with its
  innermost suites in front.
- `negates(extra)` is true if one of some added words, such as `not` or `without`, could turn a claim into its opposite.

## Agentic Contracts
- `words` keeps words whole: "retry 1" is not "retry 10", and "valid" is not "invalid".

## Evals
- names_split_into_words: snake, camel, acronyms, digits and titles → the same words
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from module_harness.model.tests import Test

Words = tuple[str, ...]

_WORD = r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+"
_SLOT = r"%[-+#.\d]*[a-zA-Z#](?![a-z])|\$\{[^{}]*\}|\$[\w.]+|#?\{\w*\}"
_LEADING = ("test", "it", "should")
_SUITE_NOISE = ("test", "tests", "spec")
_NEGATIONS = (
    "not no non never without none nothing neither nor unless except cannot cant wont dont doesnt didnt isnt arent "
    "wasnt hasnt havent shouldnt mustnt couldnt wouldnt t"
)


@lru_cache(maxsize=4096)
def words(name: str) -> Words:
    is_snake_case = name.islower() and name.replace("_", "").isalpha()
    spaced = name.replace("_", " ") if is_snake_case else _spaced(name)
    found = spaced.casefold().split()
    start = 0
    while start < len(found) - 1 and found[start] in _LEADING:
        start += 1
    return tuple(found[start:])


def spellings(test: Test, modules: Iterable[Words]) -> list[Words]:
    own_forms = [words(test.name)]
    if test.title:
        own_forms.append(words(test.title))
    forms = list(own_forms)
    for module in modules:
        for form in own_forms:
            if module and form[: len(module)] == module:
                forms.append(form[len(module) :])
    return [form for form in forms if form]


def with_suites(test: Test) -> list[Words]:
    forms: list[Words] = []
    for suite in reversed(test.suites):
        suite_words = _suite_words(suite)
        if suite_words:
            inner = forms[-1] if forms else words(test.name)
            forms.append(suite_words + inner)
    return forms


def negates(extra: Iterable[str]) -> bool:
    return any(f" {word} " in f" {_NEGATIONS} " for word in extra)


@lru_cache(maxsize=64)
def _suite_words(suite: str) -> Words:
    return tuple(word for word in words(suite) if word not in _SUITE_NOISE)


def _spaced(name: str) -> str:
    if not name.isidentifier():
        name = re.sub(_SLOT, " ", name).replace("'", "").replace("’", "")
    if not name.isascii():
        name = _spaced_at_capitals(name)
    return " ".join(re.findall(_WORD, name))


def _spaced_at_capitals(name: str) -> str:
    """The pattern for words knows only the capitals of ASCII."""
    letters = [name[:1]]
    for before, letter in pairwise(name):
        if before.islower() and letter.isupper():
            letters.append(" ")
        letters.append(letter)
    return "".join(letters)
