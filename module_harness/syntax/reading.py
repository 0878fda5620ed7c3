"""# Module: syntax.reading

The way into `syntax/`: bytes and a language go in, and plain facts come out.

## Spec
- `read_block(data, language)` gives a file's block and its first syntax error, and `read_tests(data, language)`
  its tests.
- `read_facts(data, language)` gives all of these with the definitions that are symbols.
- `read_definitions(data, language)` gives every definition.
- `read_code(data, language)` gives the definitions' fingerprints and the names that they use.

## Agentic Contracts
- Asking several of these about the same bytes, one after another, parses them once.

## Evals
"""

from functools import lru_cache

from module_harness.model.block import Block
from module_harness.model.facts import Definition, ModuleFacts, Test
from module_harness.model.fingerprint import FileCode
from module_harness.model.language import Language
from module_harness.syntax.source import Source


def read_block(data: bytes, language: Language) -> tuple[Block | None, int | None]:
    source = _source(data, language)
    if source.block is None:
        return None, None
    return source.block, source.error_line


def read_tests(data: bytes, language: Language) -> tuple[Test, ...]:
    return _source(data, language).tests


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
    if source._root is None or definitions is None:
        return None
    return fingerprint_code(source._root, source.text, language, definitions)


@lru_cache(maxsize=1)
def _source(data: bytes, language: Language) -> Source:
    return Source(data, language)
