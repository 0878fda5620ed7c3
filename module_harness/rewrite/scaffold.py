"""# Module: rewrite.scaffold

## Spec
- `scaffold_update(name, names, tests)` is the update that gives a module a block, or the entries it lacks:
  a `TODO` for each unmentioned symbol, and an eval for each of the given tests.

## Agentic Contracts
- Running it again adds nothing, and nothing that a person wrote is changed.
- An eval's name always has the words of its test, so the two match exactly.

## Evals
- scaffold_is_not_documentation: fresh block → `placeholder` findings, and drift still 1
- scaffold_adds_only_what_is_missing: one new function and test → two new entries
- scaffold_keeps_the_spelling_of_tests: `md5`, `HTTP2`, `256 KiB` → not split, and still exact matches
"""

import re
from collections.abc import Iterable

from module_harness.analysis.drift import NameComparison
from module_harness.analysis.mentions import Mentions
from module_harness.evals.names import words
from module_harness.markup.export import to_harness
from module_harness.model.harness import HarnessEval, HarnessUpdate
from module_harness.model.tests import Test

_LONGEST_ABBREVIATION = 4  # `KiB`, `iOS`, `ETag`
# A digit belongs to its word, as in `Utf8` and `SHA256`, but `Returns404` has a number of its own.
_WORD_BREAK = r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])|(?<=[a-z]{4})(?=\d{3})"


def scaffold_update(name: str, names: NameComparison, tests: Iterable[Test]) -> HarnessUpdate:
    held = to_harness(names.facts.block)
    listed = Mentions(held.spec, names.module_names)
    spec = [f"`{each.name}`: TODO" for each in names.unmentioned if not listed.has(each.name)]
    if not names.public and not names.facts.block:
        spec = ["TODO: what this module does"]
    named = {words(each.name) for each in held.evals}
    new = {form: _eval_name(test.name) for test in tests if (form := words(test.name)) and form not in named}
    evals = [HarnessEval(each) for each in new.values() if each]
    return HarnessUpdate(held.module or name, (*held.spec, *spec), held.contracts, (*held.evals, *evals))


def _eval_name(test: str) -> str | None:
    """The test's name in snake case, as near to its own spelling as its words allow."""
    form = words(test)
    parts = [_snake_case(each) for each in re.findall(r"[^\W_]+", re.sub("['’]", "", test))]
    if test.isidentifier():
        # In a title, `shouldRetry` is the name of something. In a test's own name, `should` is noise.
        parts = "_".join(parts).split("_")
    while len(parts) > 1 and parts[0].isalpha() and words("_".join(parts[1:])) == form:
        del parts[0]
    return next((each for each in ("_".join(parts), "_".join(form)) if words(each) == form), None)


def _snake_case(word: str) -> str:
    if len(word) <= _LONGEST_ABBREVIATION and word.isalpha() and min(map(len, words(word)), default=0) == 1:
        return word if len(words(word)) > 1 else word.lower()
    return word if word.islower() else re.sub(_WORD_BREAK, "_", word).lower()
