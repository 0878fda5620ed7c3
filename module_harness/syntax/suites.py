"""# Module: syntax.suites

Reads a file's suites, which only links, inherited tests and test reports need.

## Spec
- `read_suites(data, language)` gives each suite that holds a test or has a base class.
- `read_heirs(data, language)` gives those that have a base class.

## Agentic Contracts
- The byte test for tests does not apply, since a class that only inherits its tests has none of their marks.
- A file is parsed for heirs only if a pattern with `@base` applies to it.

## Evals
- heirs_name_their_bases: a subclass in each language that has them → its bases, without packages or type arguments
"""

from module_harness.model.language import Language
from module_harness.model.tests import Test
from module_harness.syntax.queries import load_query
from module_harness.syntax.source import Source
from module_harness.syntax.tests import find_suites


def read_suites(data: bytes, language: Language) -> tuple[Test, ...]:
    source = Source(data, language)
    if source.root is None:
        return ()
    return find_suites(source.root, source.text, language)


def read_heirs(data: bytes, language: Language) -> tuple[Test, ...]:
    query = load_query(language, "tests", data)
    if query is None or "base" not in map(query.capture_name, range(query.capture_count)):
        return ()
    return tuple(suite for suite in read_suites(data, language) if suite.bases)
