import pytest

from module_harness.syntax.reading import read_facts
from tests.markup.blocks import LANGUAGES


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("ts", b"/** # Module: m */\n'caf\xe9';\nexport const name = 'caf\xe9';\n"),
        ("rust", b'//! # Module: m\nitems! { #[doc = "caf\xe9"] pub fn name() {} }\n'),
    ],
)
def test_code_in_another_encoding_does_no_harm(language, code):
    facts = read_facts(code, LANGUAGES.named(language))
    assert (facts.block.module, [each.name for each in facts.symbols]) == ("m", ["name"])
