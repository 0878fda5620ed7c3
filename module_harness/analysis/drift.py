"""# Module: analysis.drift

Compares the names in a file's Spec with the names in its code.

## Spec
- `compare_names(path, facts, language, levels)` gives a `NameComparison`.
- `NameComparison.unmentioned` are the counted symbols that the Spec lacks, and `NameComparison.drift_score` is
  their share.
- `NameComparison.entries_about(symbol)` are the Spec and Contracts entries that mention one symbol.
- `Stale` is a name that the Spec claims and the file lacks.

## Agentic Contracts
- A placeholder mentions nothing. An excused symbol counts on neither side of the score.
- A name is stale only when it is claimed as this file's own: opening an entry, as an unqualified call, or
  as a member of a type defined here.

## Evals
- only_claims_can_be_stale: other modules' names, built-ins, keys and signals → never stale
- excused_symbol_needs_no_entry: an excuse with a reason → no finding, and no drift
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from module_harness.analysis.mentions import Mentions, leading_path
from module_harness.evals.file_names import file_names
from module_harness.markup.inline import CODE_SPAN, is_placeholder
from module_harness.model.block import Block, Entry
from module_harness.model.facts import ModuleFacts, Symbol
from module_harness.model.language import Language

_LITERALS = "true false True False None null nil undefined NULL stdin stdout stderr"
_NOT_TYPES = ("function", "method", "constant", "variable", "macro", "re-export", "module", "namespace")


class Stale(NamedTuple):
    """A name that the code lacks, and the entry that claims it."""

    name: str
    entry: Entry


class NameComparison(NamedTuple):
    """One file's Spec, held against its symbols."""

    facts: ModuleFacts
    module_names: tuple[str, ...]
    public: tuple[Symbol, ...] | None
    """None in a language whose symbols are not read."""
    mentioned: frozenset[str] = frozenset()
    excused: frozenset[str] = frozenset()
    stale: tuple[Stale, ...] = ()

    @property
    def unmentioned(self) -> list[Symbol]:
        accounted_for = self.mentioned | self.excused
        return [symbol for symbol in self.public or () if symbol.name not in accounted_for]

    @property
    def drift_score(self) -> float | None:
        if self.public is None:
            return None
        counted = len(self.public) - len(self.excused)
        return len(self.unmentioned) / (counted or 1)

    def entries_about(self, symbol: str) -> list[str]:
        block = self.facts.block
        if block is None:
            return []
        short_name = symbol.rpartition(".")[2]
        texts = []
        for entry in block.passages("spec") + block.entries("contracts"):
            could_mention = short_name in entry.text or "*" in entry.text
            if could_mention and Mentions([entry.text], self.module_names).has(symbol):
                texts.append(entry.text)
        return texts


def compare_names(path: str, facts: ModuleFacts, language: Language, levels: Collection[str]) -> NameComparison:
    block = facts.block
    file_name = path.rpartition("/")[2]
    title = block.module if block else ""
    module_names = (file_name.partition(".")[0], title.rpartition(".")[2])
    symbols = facts.symbols
    if symbols is None:
        return NameComparison(facts, module_names, None)
    public = tuple(symbol for symbol in symbols if symbol.visibility in levels)
    if file_names(language).is_test_name(file_name):
        public = ()
    if block is None:
        return NameComparison(facts, module_names, public)
    texts = [entry.text for entry in block.passages("spec") if not is_placeholder(entry.text)]
    mentions = Mentions(texts, module_names)
    public_names = frozenset(symbol.name for symbol in public)
    mentioned = frozenset(filter(mentions.has, public_names))
    excused = public_names.intersection(excuse.symbol for excuse in block.excuses) - mentioned
    stale = _stale_names(block, symbols, facts.absent_words, language)
    return NameComparison(facts, module_names, public, mentioned, excused, tuple(stale))


def _stale_names(block: Block, symbols: tuple[Symbol, ...], absent: frozenset[str], language: Language) -> list[Stale]:
    if not absent:
        return []
    missing = set(filter(_could_be_a_symbol, absent.difference(_LITERALS.split(), language.never_claims.split())))
    if not missing:
        return []
    types = {symbol.name.rpartition(".")[2] for symbol in symbols if symbol.kind not in _NOT_TYPES}
    bullets = set(block.entries("spec"))
    stale = []
    for entry in sorted(block.passages("spec"), key=lambda passage: passage.row):
        for span in CODE_SPAN.finditer(entry.text):
            opens_entry = entry in bullets and not entry.text[: span.start()].strip("*_[")
            path = _claimed_path(span[2].strip(), types, opens_entry=opens_entry)
            if path and path[-1] in missing:
                stale.append(Stale(".".join(path), entry))
    return list(dict.fromkeys(stale))


def _could_be_a_symbol(word: str) -> bool:
    is_signal = re.fullmatch(r"SIG[A-Z]{2,6}\d?", word) is not None
    return not is_signal and not word[0].isdigit() and not word.startswith("__")


def _claimed_path(span: str, types: set[str], *, opens_entry: bool) -> list[str] | None:
    """The name that a code span claims as this file's own, if it does."""
    path, rest = leading_path(span)
    if len(path) == 2 and not path[0]:
        # Anywhere else, `.get()` may be called on something that another file defines.
        if opens_entry and types and rest.startswith("("):
            return path[1:]
    elif len(path) == 2:
        # `Config.toml` is a file, and `Store.get/put` is shorthand.
        if path[0] in types and not rest.startswith(("/", "-")):
            return path
    elif len(path) == 1 and span[0] not in "@$":
        is_call = rest.startswith(("(", "!("))
        is_declaration = not rest.strip("!?") or rest.lstrip().startswith(("= ", ": ", "<", "{"))
        if is_call or (opens_entry and is_declaration):
            return path
    return None
