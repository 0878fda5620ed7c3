import pytest

from tests.markup.blocks import harness_of, rust
from tests.samples import facts


def spec_of(markup):
    return harness_of(rust(f"## Spec\n{markup}")).spec


@pytest.mark.parametrize("indent", ["", "  ", "      ", "\t"])
@pytest.mark.parametrize("bullet", ["-", "*", "+", "•", "–", "1.", "2)", "- [x]"])
def test_wrapped_lines_are_joined(bullet, indent):
    assert spec_of(f"{bullet} opens\n{indent}the file\n{bullet} closes") == ("opens the file", "closes")


def test_nested_bullets_stay_in_their_entry():
    assert spec_of("- modes:\n    - read\n      only\n        * shared\n- next") == (
        "modes:\n- read only\n  * shared",
        "next",
    )


@pytest.mark.parametrize(("opener", "closer"), [("```text", "```"), ("~~~", "~~~~"), ("<!--", "-->")])
def test_fenced_text_is_never_markup(opener, closer):
    harness = harness_of(rust(f"## Spec\n- a\n{opener}\n## Evals\n- hidden\n{closer}\n- b"))
    assert (harness.spec, harness.evals) == (("a", "b"), ())


def test_dash_in_a_wrapped_line_is_punctuation():
    assert spec_of("- opens\n  — twice") == ("opens — twice",)


def test_dash_for_a_bullet_is_read_in_go():
    text = "// # Module: a\n//\n// ## Spec\n//   – one\n//     – and more\n//   – two\npackage a\n"
    assert [entry.text for entry in facts(text, "go").block.entries("spec")] == ["one – and more", "two"]
