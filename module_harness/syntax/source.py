"""# Module: syntax.source

Keeps one file's tree, so that each fact about it is worked out once and only on need.

## Spec
- `Source(data, language)` is one file's bytes. `Source.root` is its tree, or None without a grammar.
- `Source.facts()` has what a check needs: `Source.block`, `Source.misplaced_block_line`, `Source.error_line`,
  `Source.tests` and the symbols. It adds `Source.outline(wanted)`, the signatures, values and bases, only if the
  block quotes more than plain names.
- `Source.opening` is what stands above the code. `Source.definitions` is None without a query for symbols.
  `Source.suites` hold a test or have a base class.
- `Source.code_hash()` identifies the whole file's code, apart from its comments.

## Agentic Contracts
- `Source` reads no project file: the same bytes and language give the same facts, in whatever order they are asked
  for.
- `Source.block` and `Source.tests` do not parse a file that fails their byte test.
- `Source` raises a `HarnessError` that names the cause for binary, UTF-16 and oversized input.

## Evals
- line_ends_and_bom_change_nothing: LF, CRLF, CR, with or without a BOM → the same symbols and findings
- unreadable_input_names_the_cause: binary, UTF-16, over 16 MB → one line each
  (test: test_unreadable_input_names_the_cause)
"""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from tree_sitter import Node

from module_harness.markup.headings import may_hold_block
from module_harness.markup.inline import WORD
from module_harness.model.block import Block
from module_harness.model.facts import Definition, ModuleFacts, Opening
from module_harness.model.language import Language
from module_harness.model.outline import Outline
from module_harness.model.tests import Test
from module_harness.syntax.header import find_block, find_opening
from module_harness.syntax.marks import may_hold_tests, require_text
from module_harness.syntax.parser import first_error_line, parse
from module_harness.syntax.queries import has_query
from module_harness.syntax.quoted import are_plain, has_details, spans_of

if TYPE_CHECKING:
    from module_harness.syntax.definitions import FoundDefinitions
    from module_harness.syntax.tests import FoundTests


class Source:
    """One file, parsed on first need. What few files need is imported then, since the hook pays for each import."""

    def __init__(self, data: bytes, language: Language) -> None:
        require_text(data)
        self.data = data
        self.language = language
        self.text = data
        if b"\r" in data:
            # Grammars end lines only at LF. The offsets stay the same.
            self.text = re.sub(rb"\r(?!\n)", b"\n", data)

    @cached_property
    def root(self) -> Node | None:
        if not self.language.grammar:
            return None
        return parse(self.text, self.language)

    @cached_property
    def opening(self) -> Opening:
        return find_opening(self.root, self.text, self.language)

    @cached_property
    def block(self) -> Block | None:
        if not self._may_hold_block:
            return None
        if b"<<<<<<<" in self.text or b">>>>>>>" in self.text:
            from module_harness.syntax.conflicts import block_despite_conflicts

            return block_despite_conflicts(self.text, self._block_of)
        return self._block_of(self.text)

    @cached_property
    def misplaced_block_line(self) -> int | None:
        if not self._may_hold_block or (self.block and self.block.has_conflict):
            return None
        below = self.block.comment.end if self.block else 0
        if not may_hold_block(self.text[below:]):
            return None
        from module_harness.syntax.misplaced import misplaced_block_line

        return misplaced_block_line(self.root, self.text, self.language, self.opening, below)

    @property
    def error_line(self) -> int | None:
        if self.root is None:
            return None
        return first_error_line(self.root)

    @property
    def tests(self) -> tuple[Test, ...]:
        return self._found_tests.tests

    @property
    def suites(self) -> tuple[Test, ...]:
        from module_harness.syntax.tests import find_tests

        if self.tests or self.root is None:
            return self._found_tests.suites
        # The byte test for tests does not apply: a class that only inherits its tests has none of their marks.
        return find_tests(self.root, self.text, self.language).suites

    @cached_property
    def definitions(self) -> tuple[Definition, ...] | None:
        if self.root is None or not has_query(self.language, "symbols"):
            return None
        return self._found_definitions.definitions

    def outline(self, wanted: set[str] | None = None) -> Outline | None:
        from module_harness.syntax.outline import find_outline

        if self.root is None or self.definitions is None:
            return None
        text = self.text
        if self.block and self.root.has_error:
            # The parser may not have taken the block for a comment.
            comment = self.block.comment
            text = text[: comment.start] + b" " * (comment.end - comment.start) + text[comment.end :]
        return find_outline(self.root, text, self.language, self.definitions, wanted)

    def facts(self) -> ModuleFacts:
        facts = ModuleFacts(
            self.block, self.tests, None, self.error_line, misplaced_block_line=self.misplaced_block_line
        )
        if self.root is None or not has_query(self.language, "symbols"):
            return facts
        spans = spans_of(self.block) if self.block else []
        if not has_details(spans):
            found = self._found_symbols()
            if are_plain(spans, found.symbols):
                return self._with_symbols(facts, found)
        words: set[str] = set()
        for span in spans:
            words.update(WORD.findall(span.code))
        return self._with_symbols(facts, self._found_definitions)._replace(outline=self.outline(words))

    def code_hash(self) -> str:
        from module_harness.syntax.code_hash import hash_code

        return hash_code(self.root, self.text, self.language, self.opening)

    @cached_property
    def _may_hold_block(self) -> bool:
        return may_hold_block(self.text)

    @cached_property
    def _found_definitions(self) -> "FoundDefinitions":
        from module_harness.syntax.definitions import find_definitions

        assert self.root is not None
        return find_definitions(self.root, self.text, self.language, self._found_tests)

    @cached_property
    def _found_tests(self) -> "FoundTests":
        from module_harness.syntax.tests import FoundTests, find_tests

        if may_hold_tests(self.text, self.language) and self.root:
            return find_tests(self.root, self.text, self.language)
        return FoundTests((), [], [])

    def _found_symbols(self) -> "FoundDefinitions":
        """Definitions that are known already hold the symbols, which spares a query."""
        from module_harness.syntax.definitions import find_symbols

        assert self.root is not None
        if "_found_definitions" in vars(self):
            return self._found_definitions
        return find_symbols(self.root, self.text, self.language, self._found_tests)

    def _with_symbols(self, facts: ModuleFacts, found: "FoundDefinitions") -> ModuleFacts:
        facts = facts._replace(symbols=found.symbols)
        if self.language.includes:
            of_symbols = tuple(definition for definition in found.definitions if definition.is_symbol)
            facts = facts._replace(definitions=of_symbols)
        if found.damaged:
            from module_harness.syntax.damage import hiding_error_line

            facts = facts._replace(hiding_error_line=hiding_error_line(found.damaged, self.text))
        return facts

    def _block_of(self, text: bytes) -> Block | None:
        """`text` is the file, or one side of its merge."""
        source = self if text == self.text else Source(text, self.language)
        return find_block(text, source.opening, self.language)
