"""# Module: syntax.source

## Spec
- `Source(data, language)` is one file's bytes, parsed on first need. It gives `Source.opening`,
  `Source.block`, `Source.error_line`, `Source.tests` and all of these as `Source.facts()`.
- `Source.fingerprints()` identifies each symbol's signature and body, and `Source.code_fingerprint()` the whole file.

## Agentic Contracts
- Pure: the same bytes and language give the same facts. No tree-sitter node leaves this package.
- A file that fails the byte tests for a block and for tests is never parsed for them.
- Binary, UTF-16 and oversized input is a `HarnessError` that names the cause.

## Evals
- line_ends_and_bom_change_nothing: LF, CRLF, CR, with or without a BOM → the same facts
- unreadable_input_names_the_cause: binary, UTF-16, over 16 MB → one line each
  (test: test_unreadable_input_names_the_cause)
"""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from module_harness.markup.headings import may_hold_block
from module_harness.markup.inline import CODE_SPAN, WORD
from module_harness.model import facts
from module_harness.model.block import Block
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Fingerprint, ModuleFacts, Opening, Symbol, Test
from module_harness.model.language import VISIBILITIES, Language
from module_harness.model.limits import check_size
from module_harness.syntax.definitions import Definition, gather
from module_harness.syntax.header import find_block, find_opening
from module_harness.syntax.parser import first_error_line, parse
from module_harness.syntax.queries import has_query
from module_harness.syntax.tests import find_tests, may_hold_tests
from module_harness.syntax.visibility import resolve
from module_harness.syntax.words import absent_words

_BINARY_PROBE = 8000  # As git does.


class Source:
    def __init__(self, data: bytes, language: Language) -> None:
        check_size(len(data))
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise HarnessError("the encoding is UTF-16; save the file as UTF-8")
        if data.find(b"\0", 0, _BINARY_PROBE) >= 0:
            raise HarnessError("binary, or not in the UTF-8 encoding")
        self.data, self.language = data, language
        # Grammars end lines only at LF. The offsets stay the same.
        self.text = re.sub(rb"\r(?!\n)", b"\n", data) if b"\r" in data else data

    @cached_property
    def opening(self) -> Opening:
        return find_opening(self._root, self.text, self.language)

    @cached_property
    def block(self) -> Block | None:
        return find_block(self.text, self.opening, self.language) if may_hold_block(self.text) else None

    @property
    def error_line(self) -> int | None:
        return first_error_line(self._root) if self._root else None

    @property
    def tests(self) -> tuple[Test, ...]:
        return self._tests[0]

    def facts(self) -> ModuleFacts:
        if self._root is None or not has_query(self.language, "symbols"):
            return ModuleFacts(self.block, None, self.tests, frozenset(), self.error_line)
        symbols: dict[str, Symbol] = {}
        for symbol, _ in self._symbols():
            # Overloads are one symbol, at the first of the most visible.
            known = symbols.setdefault(symbol.name, symbol)
            if VISIBILITIES.index(symbol.visibility) > VISIBILITIES.index(known.visibility):
                symbols[symbol.name] = symbol
        absent: frozenset[str] = frozenset()
        if self.block:
            spec = self.block.passages("spec")
            spans = " ".join(text for entry in spec for _, text in CODE_SPAN.findall(entry.text))
            words = set(WORD.findall(spans)) - {name.rpartition(".")[2] for name in symbols}
            absent = absent_words(words, self._root, self.text, self.language, self.block)
        ordered = tuple(sorted(symbols.values(), key=lambda each: (each.line, each.name)))
        spans = [(each, it.node) for each, it in self._symbols() if it]
        definitions = tuple(
            facts.Definition(
                *(each.name, each.kind, "symbol", each.visibility, each.name.rpartition(".")[0], each.line),
                *(node.start_point[0] + 1, node.end_point[0] + 1, *node.byte_range),
            )
            for each, node in spans
        )
        return ModuleFacts(self.block, ordered, self.tests, absent, self.error_line, definitions)

    def fingerprints(self) -> dict[str, Fingerprint]:
        from module_harness.syntax.fingerprints import fingerprint_symbols

        root = self._root
        return fingerprint_symbols(list(self._symbols()), root, self.text, self.language) if root else {}

    def code_fingerprint(self) -> str:
        from module_harness.syntax.fingerprints import fingerprint_file

        return fingerprint_file(self._root, self.text, self.language, self.opening)

    @cached_property
    def _root(self) -> Node | None:
        return parse(self.text, self.language) if self.language.grammar else None

    @cached_property
    def _tests(self) -> tuple[tuple[Test, ...], list[tuple[int, int]]]:
        if may_hold_tests(self.text, self.language) and self._root:
            return find_tests(self._root, self.text, self.language)
        return (), []

    def _symbols(self) -> Iterator[tuple[Symbol, Definition | None]]:
        if self._root:
            yield from resolve(gather(self._root, self.text, self.language, self._tests[1]), self.language)
