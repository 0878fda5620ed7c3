"""The samples of tests/languages/cases, for tests of what holds in every language."""

import re
from pathlib import Path

import pytest

from module_harness.languages.registry import Registry

LANGUAGES = Registry()
PARSED = [language for language in LANGUAGES.all() if language.grammar]
CASES = Path(__file__).parents[1] / "languages" / "cases"

for_each_parsed_language = pytest.mark.parametrize("language", PARSED, ids=[language.name for language in PARSED])


def samples_of(language):
    page = (CASES / f"{language.name}.md").read_text(encoding="utf-8")
    return [code.encode() for _, code in re.findall(r"(?ms)^(`{3,})\w*\n(.*?)^\1\n", page)]
