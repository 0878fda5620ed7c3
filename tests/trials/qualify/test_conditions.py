import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.conditions import compile_condition

TERMS = st.sampled_from(["inputs['a']", "output[0]", "output[-1]", "len(output)", "-1", "2"])

SIGNS = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])

COMPARISONS = st.one_of(
    st.tuples(TERMS, SIGNS, TERMS),
    st.tuples(TERMS, SIGNS, TERMS, SIGNS, TERMS),
    st.tuples(TERMS, st.sampled_from(["in", "not in"]), st.sampled_from(["output", "[1, 2]"])),
).map(" ".join)


@given(st.lists(COMPARISONS, min_size=3, max_size=3), st.lists(st.integers(-1, 2), min_size=2, max_size=3))
def test_conditions_agree_with_python(parts, numbers):
    scope = {"inputs": {"a": numbers[0]}, "output": numbers[1:]}
    for text in (parts[0], "{} and not {} or {}".format(*parts)):
        assert (compile_condition(text)(*scope.values()) is None) == bool(eval(text, dict(scope)))


@pytest.mark.parametrize("text", ["open('made', 'w')", "(lambda: 1)()", "9**9**9", "output.", "[x for x in output]"])
def test_code_in_a_condition_is_refused(workspace, text):
    with pytest.raises(HarnessError, match="post-condition"):
        compile_condition(text)
    assert not list(workspace.root.iterdir())


def test_dotted_name_is_only_a_key():
    assert "finds nothing at '__class__'" in compile_condition("output.__class__")({}, {})
    assert "wrong type" in compile_condition("output.a > 1")({}, {"a": "text"})
