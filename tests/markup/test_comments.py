import pytest

from module_harness.model.errors import HarnessError
from module_harness.syntax.reading import read_facts
from tests.markup.blocks import LANGUAGES, harness_of, rust


def test_star_bullets_without_a_gutter():
    assert harness_of("/*\n## Spec\n* opens\n* closes\n*/\n", "java").spec == ("opens", "closes")


def test_block_in_another_encoding_is_named():
    data = rust("## Spec\n- café").encode("latin-1")
    with pytest.raises(HarnessError, match="line 2 of the block is not UTF-8"):
        read_facts(data, LANGUAGES.named("rust"))


def test_no_break_space_is_margin():
    text = rust("Summary.\n## Spec\n- opens\n  twice")
    assert harness_of(text.replace(" ", "\xa0")) == harness_of(text)
