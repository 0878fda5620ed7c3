import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from module_harness.markup.headings import may_hold_block, read_heading
from tests.markup.blocks import block_of, harness_of, rust


@pytest.mark.parametrize(
    "heading",
    ["# Spec", "###### SPEC", "## spec:", "## Spec (draft)", "##Spec", "## **Spec** ##", "##\xa0Specification"],
)
def test_heading_forms_are_accepted(heading):
    assert harness_of(rust(f"{heading}\n- opens")).spec == ("opens",)


def test_misspelt_heading_is_a_problem():
    block = block_of(rust("# Module: a\n## Spec\n- opens\n## Evlas\n- opens_twice"))
    assert block.evals == ()
    assert [(problem.line, problem.message) for problem in block.problems] == [
        (4, "`Evlas` is not a section; did you mean `Evals`?")
    ]


@settings(max_examples=500)
@given(
    st.sampled_from(["#", "## ", "## **", "### _", "#\xa0"]),
    st.sampled_from(["Module", "spec", "SPECIFICATION", "Agentic Contracts", "contracts", "Evals"]),
    st.lists(st.sampled_from([" ", "\t", "\xa0", " - ", "—", *"-:`*_([.,a1"]), max_size=4),
)
def test_byte_test_passes_every_sure_heading(opening, word, rest):
    line = opening + word + "".join(rest)
    heading = read_heading(line)
    is_sure = heading is not None and heading.kind != "other" and not heading.tentative
    assert may_hold_block(f"{line}\n".encode()) or not is_sure


@pytest.mark.parametrize(
    "comment", ["# module-level lock", "# module.", "# Module setup", "# spec_file = 1", "# spec, but", "# Tests"]
)
def test_plain_comments_fail_the_byte_test(comment):
    assert not may_hold_block(f"{comment}\n".encode())
