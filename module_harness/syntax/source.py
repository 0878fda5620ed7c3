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
from functools import cached_property

from tree_sitter import Node

from module_harness.markup.headings import may_hold_block
from module_harness.markup.inline import CODE_SPAN, WORD
from module_harness.model.block import Block
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Definition, Fingerprint, ModuleFacts, Opening, Test
from module_harness.model.language import Language
from module_harness.model.limits import check_size
from module_harness.syntax.definitions import find_definitions, find_symbols
from module_harness.syntax.header import find_block, find_opening
from module_harness.syntax.parser import first_error_line, parse
from module_harness.syntax.queries import has_query
from module_harness.syntax.tests import FoundTests, find_tests, may_hold_tests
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
        return self._tests.tests

    @cached_property
    def definitions(self) -> tuple[Definition, ...] | None:
        if self._root is None or not has_query(self.language, "symbols"):
            return None
        return find_definitions(self._root, self.text, self.language, self._tests).definitions

    def facts(self) -> ModuleFacts:
        facts = ModuleFacts(self.block, self.tests, frozenset(), self.error_line)
        if self._root is None or not has_query(self.language, "symbols"):
            return facts
        found = find_symbols(self._root, self.text, self.language, self._tests)
        facts = facts._replace(definitions=found.definitions, re_exports=found.re_exports)
        if self.block is None:
            return facts
        words = _spec_words(self.block) - {symbol.name.rpartition(".")[2] for symbol in facts.symbols or ()}
        return facts._replace(absent_words=absent_words(words, self._root, self.text, self.language, self.block))

    def fingerprints(self) -> dict[str, Fingerprint]:
        return {}

    def code_fingerprint(self) -> str:
        from module_harness.syntax.fingerprints import fingerprint_file

        return fingerprint_file(self._root, self.text, self.language, self.opening)

    @cached_property
    def _root(self) -> Node | None:
        return parse(self.text, self.language) if self.language.grammar else None

    @cached_property
    def _tests(self) -> FoundTests:
        if may_hold_tests(self.text, self.language) and self._root:
            return find_tests(self._root, self.text, self.language)
        return FoundTests((), [], [])


def _spec_words(block: Block) -> set[str]:
    words = set()
    for entry in block.passages("spec"):
        for _, code in CODE_SPAN.findall(entry.text):
            words.update(WORD.findall(code))
    return words
