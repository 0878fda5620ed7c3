import pytest

from module_harness import HarnessError
from module_harness.syntax.reading import read_facts
from tests.markup.blocks import LANGUAGES
from tests.samples import CODE, drift, module, suite


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("ts", b"/** # Module: m */\n'caf\xe9';\nexport const name = 'caf\xe9';\n"),
        ("rust", b'//! # Module: m\nitems! { #[doc = "caf\xe9"] pub fn name() {} }\n'),
    ],
)
def test_code_in_another_encoding_does_no_harm(language, code):
    facts = read_facts(code, LANGUAGES.named(language))
    assert (facts.block.module, [symbol.name for symbol in facts.symbols]) == ("m", ["name"])


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("m.py", module(["`run` goes,\n  twice", "`gone`"], code=CODE + suite("a"))),
        ("m.rs", "//! # Module: m\n//! ## Spec\n//! - `a`\n//! - `gone`\npub fn a() {}\npub fn b() {}\n"),
    ],
)
def test_line_ends_and_bom_change_nothing(name, text, bom, line_end):
    assert drift(bom + text.replace("\n", line_end), name) == drift(text, name)
    assert drift(text, name).stale


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\0\0", "binary"), ("x".encode("utf-16"), "UTF-16"), (b" " * (17 << 20), "16 MB")],
    ids=len,
)
def test_unreadable_input_names_the_cause(data, cause):
    with pytest.raises(HarnessError, match=rf"^m\.py: .*{cause}"):
        drift(data)
