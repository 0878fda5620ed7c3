"""# Module: analysis.habits

Reads the notes in a language's `signatures.scm`.

## Spec
- `habits_of(language)` gives what its `; allows:` and `; base:` lines say.

## Agentic Contracts
- `habits_of` raises a `LanguageError` for an unknown word after `; allows:`.

## Evals
- unknown_habit_names_its_file: a misspelt word → the file, and the nearest word
"""

from functools import cache

from module_harness.model.errors import LanguageError, did_you_mean
from module_harness.model.language import Language
from module_harness.model.outline import Habits
from module_harness.syntax.queries import query_texts

_HABITS = (
    "named-arguments",
    "constructors",
    "overloads",
    "extensions",
    "shared-names",
    "includes",
    "members",
    "closed-enums",
    "arities",
)


@cache
def habits_of(language: Language) -> Habits:
    allows: set[str] = set()
    known_bases: dict[str, frozenset[str]] = {}
    for path, text in query_texts(language, "signatures").items():
        for line in text.splitlines():
            if line.startswith("; allows:"):
                allows.update(line.split()[2:])
            elif line.startswith("; base:"):
                bases, _, members = line.removeprefix("; base:").partition("=")
                for base in bases.split():
                    known_bases[base] = known_bases.get(base, frozenset()).union(members.split())
        for word in allows.difference(_HABITS):
            raise LanguageError(f"{path}: unknown habit `{word}`{did_you_mean(word, _HABITS)}")
    return Habits(frozenset(allows), known_bases)
