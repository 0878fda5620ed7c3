import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.markup.entry_text import wrapped_prose
from tests.markup.blocks import harness_of, written


@given(
    st.lists(st.sampled_from(["-", "*", "#", "## Evals", "@tag", "1.", "```", "<!--", "wordy", "`a b`"]), min_size=30)
)
def test_wrapping_never_makes_markup(words):
    entry = " ".join(["Does", *words])
    assert harness_of(written("", "ts", spec=(entry,)), "ts").spec == (entry,)


SENTENCE = "Reads the settings of `a user` once."
WRAPPED = "Reads the settings\nof `a user` once."


@pytest.mark.parametrize("held", ["", WRAPPED])
def test_first_prose_is_wrapped(held):
    assert wrapped_prose(SENTENCE, held, 20) == WRAPPED


@pytest.mark.parametrize(
    ("prose", "held"),
    [(SENTENCE, "Older."), (SENTENCE, SENTENCE), (f"{SENTENCE}\nMore.", ""), (f"### {SENTENCE}", "")],
)
def test_other_prose_keeps_its_lines(prose, held):
    assert wrapped_prose(prose, held, 20) == prose
