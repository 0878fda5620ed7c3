import pytest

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
