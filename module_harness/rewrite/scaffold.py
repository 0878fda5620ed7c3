"""# Module: rewrite.scaffold

Drafts the entries that a block lacks, for a person or an agent to fill in.

## Spec
- `scaffold_update(name, names, tests)` is the update that gives a module a block, or the entries it lacks:
  a `TODO` for each unmentioned symbol, and an eval for each of the given tests that runs.

## Agentic Contracts
- `scaffold_update` keeps every entry that the block has, and adds none for a symbol that has a placeholder, so a second
  run adds nothing.
- `scaffold_update` gives an eval the words of its test, so the two match exactly. A test that is skipped, or whose name
  has no words, gets none.

## Evals
- scaffold_is_not_documentation: fresh block → `placeholder` findings, and drift still 1
- scaffold_adds_only_what_is_missing: one new function and test → two new entries
- scaffold_keeps_the_spelling_of_tests: `md5`, `HTTP2`, `256 KiB` → not split, and still exact matches
"""

import re
from collections.abc import Iterable

from module_harness.analysis.drift import NameComparison
from module_harness.evals.names import words
from module_harness.markup.export import to_harness
from module_harness.model.harness import Harness, HarnessEval, HarnessUpdate
from module_harness.model.tests import Test

_LONGEST_ABBREVIATION = 4  # `KiB`, `iOS`, `ETag`
# A digit belongs to its word, as in `Utf8` and `SHA256`, but `Returns404` has a number of its own.
_WORD_BREAK = r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])|(?<=[a-z]{4})(?=\d{3})"


def scaffold_update(name: str, names: NameComparison, tests: Iterable[Test]) -> HarnessUpdate:
    held = to_harness(names.facts.block)
    spec = (*held.spec, *_new_spec(held, names))
    evals = (*held.evals, *_new_evals(held, tests))
    return HarnessUpdate(held.module or name, spec, held.contracts, evals)


def _new_spec(held: Harness, names: NameComparison) -> list[str]:
    if not names.public and not names.facts.block:
        return ["TODO: what this module does"]
    # A symbol that has a placeholder is still unmentioned, but needs no second one.
    listed = names.mentions_in(held.spec)
    return [f"`{symbol.name}`: TODO" for symbol in names.unmentioned if not listed.has(symbol.name)]


def _new_evals(held: Harness, tests: Iterable[Test]) -> list[HarnessEval]:
    taken = {words(written.name) for written in held.evals}
    names_by_words = {}
    for test in tests:
        form = words(test.name)
        if form and form not in taken and not test.skipped:
            names_by_words[form] = _eval_name(test.name)
    return [HarnessEval(name) for name in names_by_words.values() if name]


def _eval_name(test: str) -> str | None:
    """The test's name in snake case, as near to its own spelling as its words allow."""
    form = words(test)
    without_apostrophes = re.sub("['’]", "", test)
    parts = [_snake_case(word) for word in re.findall(r"[^\W_]+", without_apostrophes)]
    if test.isidentifier():
        # In a title, `shouldRetry` is the name of something. In a test's own name, `should` is noise.
        parts = "_".join(parts).split("_")
    while len(parts) > 1 and parts[0].isalpha() and words("_".join(parts[1:])) == form:
        del parts[0]
    for name in ("_".join(parts), "_".join(form)):
        if words(name) == form:
            return name
    return None


def _snake_case(word: str) -> str:
    if word.islower():
        return word
    pieces = words(word)
    has_lone_letter = any(len(piece) == 1 for piece in pieces)
    if len(word) > _LONGEST_ABBREVIATION or not word.isalpha() or not has_lone_letter:
        return re.sub(_WORD_BREAK, "_", word).lower()
    # In lower case, an abbreviation such as `KiB` would have other words.
    if len(pieces) > 1:
        return word
    return word.lower()
