"""# Module: index.facts

Finds a file's facts by the hash of its bytes, so that no text is parsed twice.

## Spec
- `answer(store, question, data, language)` gives what is stored for those bytes, and otherwise parses them and stores
  what it finds. `known_answer(store, question, content, language)` takes their hash, never parses, and gives None for a
  miss.
- A `Question` is something that `syntax/` can say of a file: `FACTS`, `TESTS`, `SUITES`, `DEFINITIONS`, `OUTLINE`, or
  `CODE`, whose `DefinedCode` has every definition with its fingerprints.

## Agentic Contracts
- The key of `answer` has no path, so a moved file, another checkout, an old revision and unsaved text all share
  answers.
- `answer` never stores a failure to parse, since it may not be the file's own.

## Evals
- no_command_parses_a_known_file: every project-wide command, run again → the parser is not called
- fresh_checkout_reuses_a_kept_folder: same bytes, new files → nothing is parsed
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from module_harness.index.store import Store
from module_harness.model.facts import Definition, ModuleFacts
from module_harness.model.fingerprint import FileCode
from module_harness.model.language import Language
from module_harness.model.outline import Outline
from module_harness.model.tests import Test
from module_harness.syntax import reading
from module_harness.workspace.content import content_hash

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Question(Generic[Answer]):
    """A function of a file's bytes and language, with the name and type that its answers are stored under."""

    name: str
    shape: Any
    read: Callable[[bytes, Language], Answer]


class DefinedCode(NamedTuple):
    """Every definition of a file, with the fingerprints. These are None in a language with no symbol queries."""

    definitions: tuple[Definition, ...]
    code: FileCode | None


def _read_definitions(data: bytes, language: Language) -> tuple[Definition, ...]:
    return reading.read_definitions(data, language) or ()


def _read_code(data: bytes, language: Language) -> DefinedCode:
    return DefinedCode(_read_definitions(data, language), reading.read_code(data, language))


FACTS = Question("facts", ModuleFacts, reading.read_facts)
TESTS = Question("tests", tuple[Test, ...], reading.read_tests)
SUITES = Question("suites", tuple[Test, ...], reading.read_suites)
DEFINITIONS = Question("definitions", tuple[Definition, ...], _read_definitions)
OUTLINE: Question[Outline | None] = Question("outline", Outline | None, reading.read_outline)
CODE = Question("code", DefinedCode, _read_code)


def known_answer(store: Store, question: Question[Answer], content: bytes, language: Language) -> Answer | None:
    known: Answer | None = store.get(_key(question, content, language), question.shape)
    return known


def answer(store: Store, question: Question[Answer], data: bytes, language: Language) -> Answer:
    content = content_hash(data)
    found = known_answer(store, question, content, language)
    if found is not None:
        return found
    found = question.read(data, language)
    store.put(_key(question, content, language), found)
    # While the tree is at hand, these cost next to nothing.
    if question is FACTS:
        store.put(_key(TESTS, content, language), reading.read_tests(data, language))
    if question in (FACTS, TESTS) and reading.read_tests(data, language):
        store.put(_key(SUITES, content, language), reading.read_suites(data, language))
    return found


def _key(question: Question[Answer], content: bytes, language: Language) -> bytes:
    return f"{question.name} {language.name} ".encode() + content
