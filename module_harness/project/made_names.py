"""# Module: project.made_names

Gives a C++ file the names that the project's macros make in it.

## Spec
- `with_made_names(facts, headers, read_expanded)` gives a function that a macro names the name that the macro stands
  for. It adds what macros declare as symbols without code, on the line of each use.

## Agentic Contracts
- `with_made_names` changes no definition's own name or span, so evidence is still cited by the name in the source.
- `with_made_names` puts each made name in the outline without a signature, so the file's own quotes of it are neither
  stale nor judged.
- `with_made_names` takes the file's own last `#define` above a use, or else the last one of the nearest header.

## Evals
- function_is_known_by_what_its_macro_stands_for: `void LIB_SAVE(…)` → the symbol `save`, and no finding for a true Spec
- macro_declares_symbols: a flag, a trait and members → each as visible as its place makes it
- check_follows_a_change_to_a_macro: another value in the header → the old name is stale
"""

import re
from collections.abc import Callable
from functools import cache

from module_harness.model.facts import ModuleFacts, Symbol, distinct_symbols
from module_harness.model.outline import Outline, Shape
from module_harness.project.headers import File, Headers
from module_harness.syntax.expansion import Macro, Macros, expand_declarations


def with_made_names(
    facts: ModuleFacts, headers: Headers, read_expanded: Callable[[File], ModuleFacts | None]
) -> ModuleFacts:
    finder = _MacroFinder(headers)
    starts = {(definition.name, definition.line): definition.start for definition in facts.definitions}
    symbols = []
    renamed = []
    for symbol in facts.symbols or ():
        written = symbol.declared_as or symbol.name
        real_name = _real_name(symbol, starts.get((written, symbol.line), 0), finder)
        if real_name:
            renamed.append(symbol._replace(name=real_name, declared_as=written))
        else:
            symbols.append(symbol)
    expanded, lines = expand_declarations(headers.own.data, finder.find)
    shown = read_expanded(headers.own._replace(data=expanded)) if lines else None
    declared = _symbols_on(lines, shown) if shown else []
    outline = facts.outline
    if outline is not None:
        outline = _with_shapes(outline, renamed + declared)
    return facts._replace(symbols=distinct_symbols(symbols + renamed + declared), outline=outline)


class _MacroFinder:
    """Finds a macro in a file or its headers, and takes apart only those that seem to define it."""

    def __init__(self, headers: Headers) -> None:
        self._headers = headers
        self._macros_of = cache(Macros)
        self._in_headers = cache(self._search)

    def find(self, name: bytes, offset: int) -> Macro | None:
        return self._macros_of(self._headers.own.data).named(name, offset) or self._in_headers(name)

    def _search(self, name: bytes) -> Macro | None:
        defining = re.compile(rb"define[ \t]+%b\b" % name)
        for file in self._headers.nearest_first():
            if file is self._headers.own or not defining.search(file.data):
                continue
            macro = self._macros_of(file.data).named(name, len(file.data))
            if macro:
                return macro
        return None


def _real_name(symbol: Symbol, start: int, finder: _MacroFinder) -> str | None:
    owner, dot, written = symbol.name.rpartition(".")
    if symbol.kind not in ("function", "method") or not re.fullmatch(r"[A-Z][A-Z\d]*_[A-Z\d_]+", written):
        return None
    macro = finder.find(written.encode(), start)
    if macro is None or macro.parameters is not None or not re.fullmatch(rb"[A-Za-z]\w*", macro.value):
        return None
    return owner + dot + macro.value.decode()


def _symbols_on(lines: set[int], facts: ModuleFacts) -> list[Symbol]:
    # A name with two underscores is the compiler's, as one made from `__LINE__` is.
    return [symbol for symbol in facts.symbols or () if symbol.line in lines and "__" not in symbol.name]


def _with_shapes(outline: Outline, made: list[Symbol]) -> Outline:
    shapes = dict(outline.shapes)
    words = set(outline.words)
    for symbol in made:
        shapes[symbol.name] = Shape(symbol.kind, symbol.line, is_opaque=True, is_open=True)
        words.add(symbol.name.rpartition(".")[2])
    return outline._replace(shapes=shapes, words=frozenset(words))
