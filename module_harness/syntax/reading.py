"""# Module: syntax.reading

The way into `syntax/`: bytes and a language go in, and plain facts come out.

## Spec
- `read_block(data, language)` gives a file's block and, if it has one, its first syntax error.
- `read_misplaced_block(data, language)` is the line of a harness that stands below code or below the block.
- `read_tests(data, language)` gives its tests. `read_suites(data, language)` gives each suite that holds a test or has
  a base class.
- `read_facts(data, language)` gives all of these but the suites, with the symbols.
- `read_definitions(data, language)` gives every definition, and `read_code(data, language)` their fingerprints and
  the names that they use. `read_outline(data, language)` gives their signatures, values and bases.
- For a writer, `read_head(data, language)` gives the top of the file, `read_error_line(data, language)` its first
  syntax error, and `read_code_hash(data, language)` a hash of all but its comments.
- `is_generated`, `has_code`, `may_hold_tests` and `require_text` are byte tests, which parse nothing.

## Agentic Contracts
- Readers that are asked about the same bytes, one after another, share one tree. After `read_definitions`,
  `read_facts` needs no query for the symbols.
- `read_block`, `read_misplaced_block` and `read_tests` do not parse a file that fails their byte test. `read_suites`
  has no such test.
- `read_facts` and every other reader raise a `HarnessError` for binary, UTF-16 and oversized input.

## Evals
- heirs_name_their_bases: a subclass in six languages → its bases, without packages or type arguments
- same_bytes_are_parsed_once: every reader in turn → one parse
- known_definitions_give_the_symbols: definitions, then facts → the same facts, without the query for symbols
- byte_tests_spare_the_parse: no heading and no test → no parse for the block, a misplaced one or the tests
- headings_of_a_block_are_no_hint_of_tests: `## Spec` in each language → no query for tests
- every_reader_refuses_what_is_not_text: binary or UTF-16 → an error from each
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from module_harness.model.block import Block
from module_harness.model.facts import Definition, FileHead, ModuleFacts
from module_harness.model.fingerprint import FileCode
from module_harness.model.language import Language
from module_harness.model.outline import Outline
from module_harness.model.tests import Test
from module_harness.syntax.marks import has_code as has_code
from module_harness.syntax.marks import is_generated as is_generated
from module_harness.syntax.marks import may_hold_tests as may_hold_tests
from module_harness.syntax.marks import require_text as require_text

if TYPE_CHECKING:
    from module_harness.syntax.source import Source


def read_block(data: bytes, language: Language) -> tuple[Block | None, int | None]:
    source = _source(data, language)
    if source.block is None:
        return None, None
    return source.block, source.error_line


def read_misplaced_block(data: bytes, language: Language) -> int | None:
    return _source(data, language).misplaced_block_line


def read_tests(data: bytes, language: Language) -> tuple[Test, ...]:
    return _source(data, language).tests


def read_suites(data: bytes, language: Language) -> tuple[Test, ...]:
    return _source(data, language).suites


def read_facts(data: bytes, language: Language) -> ModuleFacts:
    return _source(data, language).facts()


def read_definitions(data: bytes, language: Language) -> tuple[Definition, ...] | None:
    """None for a language with no symbol queries."""
    return _source(data, language).definitions


def read_code(data: bytes, language: Language) -> FileCode | None:
    """None for a language with no symbol queries."""
    from module_harness.syntax.code import fingerprint_code

    source = _source(data, language)
    definitions = source.definitions
    if source.root is None or definitions is None:
        return None
    return fingerprint_code(source.root, source.text, language, definitions)


def read_outline(data: bytes, language: Language) -> Outline | None:
    """None for a language with no symbol queries."""
    return _source(data, language).outline()


def read_head(data: bytes, language: Language) -> FileHead:
    source = _source(data, language)
    return FileHead(source.data, source.text, language, source.opening, source.block)


def read_error_line(data: bytes, language: Language) -> int | None:
    return _source(data, language).error_line


def read_code_hash(data: bytes, language: Language) -> str:
    return _source(data, language).code_hash()


@lru_cache(maxsize=1)
def _source(data: bytes, language: Language) -> "Source":
    # A run that finds every answer in the index never loads the parser.
    from module_harness.syntax.source import Source

    return Source(data, language)
