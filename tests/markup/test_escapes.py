import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from module_harness.markup.escapes import escape, unescape
from tests.markup.blocks import LANGUAGES, harness_of, written


@pytest.mark.parametrize(("prefix", "entry"), [("", "café \\"), ("r", r"caf\u00e9 \\")])
def test_docstring_escapes_are_read(prefix, entry):
    assert harness_of(f'{prefix}"""## Spec\n- caf\\u00e9 \\\\\n"""\n', "python").spec == (entry,)


STYLES = {style for language in LANGUAGES.all() for style in language.comments if style.breaks or style.escapes}


MARKS = sorted({sign for style in STYLES for mark in style.breaks for sign in (mark, *mark)})


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*MARKS, "\\", "u", "n", "x41", " ", "`", "      - "]), max_size=12).map("".join))
def test_escaped_text_reads_back_equal(text):
    for style in STYLES:
        assert unescape(escape(text, style), style) == text, style


def test_go_block_has_nothing_that_gofmt_rewrites():
    entry = "gives '' or ``x``\n- child\n  1. grandchild " + "x" * 70
    after = written("package a\n", "go", spec=(entry,))
    assert after.split("\n")[1:4] == [r"//   - gives '\' or `\`x`\`", "//     · - child", "//     · · 1. grandchild"]
    assert after.split("\n")[4] == "//     " + "x" * 70
    assert harness_of(after, "go").spec == (entry,)
