"""# Module: analysis.drift

Compares the names in a file's Spec with the names in its code.

## Spec
- `compare_names(path, facts, language, levels)` gives a `NameComparison` of the symbols at those levels of visibility.
  A file that is named as a test has none.
- `NameComparison.unmentioned` are the counted symbols that the Spec lacks, and `NameComparison.drift_score` is
  their share.
- `NameComparison.mentions_in(texts)` gives the `Mentions` of some texts, for this file.
  `NameComparison.entries_about(symbol)` are the Spec and Contracts entries that mention one symbol.
- `NameComparison.faults` are the quotes that this file alone proves false, and `NameComparison.open_quotes` those that
  it takes others to judge. `NameComparison.with_faults(faults)` adds what those showed.
- `NameComparison.stale` are the faults that are names.

## Agentic Contracts
- For `compare_names`, a placeholder mentions nothing. An excused symbol counts on neither side of
  `NameComparison.drift_score`.

## Evals
- excused_symbol_needs_no_entry: an excuse with a reason → no finding, and no drift
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from module_harness.analysis.mentions import Mentions, Spellings
from module_harness.evals.file_names import file_names
from module_harness.markup.inline import is_placeholder
from module_harness.model.block import Block
from module_harness.model.facts import ModuleFacts, Symbol
from module_harness.model.language import Language
from module_harness.model.outline import Fault, Quoted
from module_harness.workspace.folders import bare_name


class NameComparison(NamedTuple):
    """One file's Spec, held against its symbols."""

    facts: ModuleFacts
    spellings: Spellings
    public: tuple[Symbol, ...] | None
    """None in a language whose symbols are not read."""
    mentioned: frozenset[str] = frozenset()
    excused: frozenset[str] = frozenset()
    faults: tuple[Fault, ...] = ()
    open_quotes: tuple[Quoted, ...] = ()

    @property
    def stale(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.kind == "name"]

    def with_faults(self, faults: Iterable[Fault]) -> "NameComparison":
        in_order = sorted([*self.faults, *faults], key=lambda fault: fault.line)
        return self._replace(faults=tuple(in_order), open_quotes=())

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

    def mentions_in(self, texts: Iterable[str]) -> Mentions:
        return Mentions(texts, self.spellings)

    def entries_about(self, symbol: str) -> list[str]:
        block = self.facts.block
        if block is None:
            return []
        entries = block.passages("spec") + block.entries("contracts")
        return [entry.text for entry in entries if self.mentions_in([entry.text]).has(symbol)]


def compare_names(path: str, facts: ModuleFacts, language: Language, levels: Collection[str]) -> NameComparison:
    block = facts.block
    file_name = path.rpartition("/")[2]
    spellings = Spellings(_module_names(path, facts), language.module_tables, _other_names(facts))
    names = NameComparison(facts, spellings, public=None)
    if facts.symbols is None:
        return names
    public = tuple(symbol for symbol in facts.symbols if symbol.visibility in levels)
    if file_names(language).is_test_name(file_name):
        public = ()
    if block is None:
        return names._replace(public=public)
    mentions = names.mentions_in(entry.text for entry in block.passages("spec") if not is_placeholder(entry.text))
    public_names = frozenset(symbol.name for symbol in public)
    mentioned = frozenset(symbol.name for symbol in public if mentions.has(symbol.name))
    excused = public_names.intersection(excuse.symbol for excuse in block.excuses) - mentioned
    names = names._replace(public=public, mentioned=mentioned, excused=excused, faults=_stale_excuses(block, facts))
    return _with_quotes_judged(names, path, block, language)


def _module_names(path: str, facts: ModuleFacts) -> tuple[str, ...]:
    """What may stand before the name of one of the file's top-level symbols."""
    title = facts.block.module if facts.block else ""
    namespaces: set[str] = set()
    if facts.outline is not None:
        for shape in facts.outline.shapes.values():
            namespaces.update(shape.namespaces)
    return (bare_name(path), title.rpartition(".")[2], *sorted(namespaces))


def _other_names(facts: ModuleFacts) -> dict[str, list[str]]:
    other_names: dict[str, list[str]] = {}
    # A symbol that a macro names, or that is reached through another table, may go by its name in the source.
    for symbol in facts.symbols or ():
        if symbol.declared_as:
            other_names.setdefault(symbol.name, []).append(symbol.declared_as)
    if facts.outline is None:
        return other_names
    # An extension may be written after the type that it extends.
    for name, shape in facts.outline.shapes.items():
        for receiver in shape.receivers:
            short_name = name.rpartition(".")[2]
            other_names.setdefault(name, []).append(f"{receiver}.{short_name}")
    return other_names


def _stale_excuses(block: Block, facts: ModuleFacts) -> tuple[Fault, ...]:
    if not block.excuses or facts.error_line:
        return ()
    defined = {symbol.name for symbol in facts.symbols or ()}
    faults = []
    for name, _, line in block.excuses:
        if name not in defined:
            faults.append(Fault("excuse", line, name, f"`{name}` is excused, but is not a symbol of this file"))
    return tuple(faults)


def _with_quotes_judged(comparison: NameComparison, path: str, block: Block, language: Language) -> NameComparison:
    outline = comparison.facts.outline
    if outline is None:
        return comparison
    from module_harness.analysis.quotes import quotes_in
    from module_harness.analysis.refuting import refute
    from module_harness.analysis.scopes import Alone, Home, Names, UnsettledError

    names = Names(Home(path, outline), language, Alone())
    faults = dict.fromkeys(comparison.faults)
    quotes = quotes_in(block, language.name_endings)
    if comparison.unmentioned:
        from module_harness.analysis.renames import with_successors

        quotes = with_successors(quotes, outline, comparison.unmentioned)
    open_quotes = []
    for quote in quotes:
        try:
            fault = refute(quote, names)
        except UnsettledError:
            is_own = quote.section == "spec" and (len(quote.path) == 1 or quote.path[0] in outline.shapes)
            open_quotes.append(quote._replace(is_missed=is_own and quote.path[-1] not in outline.words))
            continue
        if fault is not None:
            faults[fault] = None
    return comparison._replace(faults=tuple(faults), open_quotes=tuple(open_quotes))
