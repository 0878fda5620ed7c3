import pytest

from module_harness.workspace.content import has_word


@pytest.mark.parametrize(
    ("text", "expected"),
    [("load", True), ("x.load()", True), ("reload load", True), ("reload", False), ("load_all $load loadé", False)],
)
def test_word_is_not_part_of_a_longer_name(text, expected):
    assert has_word(text.encode(), "load") == expected
