from hypothesis import given
from hypothesis import strategies as st

from tests.markup.blocks import harness_of, written


@given(
    st.lists(st.sampled_from(["-", "*", "#", "## Evals", "@tag", "1.", "```", "<!--", "wordy", "`a b`"]), min_size=30)
)
def test_wrapping_never_makes_markup(words):
    entry = " ".join(["Does", *words])
    assert harness_of(written("", "ts", spec=(entry,)), "ts").spec == (entry,)
