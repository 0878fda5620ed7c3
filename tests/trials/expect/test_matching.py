import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.trials.expect.matching import output_matches, visible_lines


@pytest.mark.parametrize(
    ("expected", "match", "near_miss"),
    [
        ("a\n\nb", "\x1b[1;32ma\x1b[0m  \r\n\nb\n\n", "a\nb"),
        ("100%", "10%\r100%\n", "10%\n100%"),
        ("a       b", "a\tb", "a b"),
        ("a\n...\nz", "a\nz", "a\nz\ny"),
        ("...\nb\n...\nb\nc", "b\nb\nb\nc", "b\nc"),
        ("took ... ms", "took 1.5 ms", "took 1\n5 ms"),
        ("[..]ab[..]ba", "ab ba", "aba"),
        (r"v\d+|none (re)", "v12", "v12x"),
        ("(?i)ok (re)", "OK", "OK!"),
        ("broken[ (re)", "broken[ (re)", "broken["),
        (r"*.t?t \* (glob)", "a/b.txt *", "a/b.txt x"),
        ('{"a": [1], "b": "at ..."}', '{\n"b": "at noon",\n"a": [1.0]}', '{"a": [true], "b": "at noon"}'),
        ('{"a": 1}', '{"a":1}', '{"a": 1, "b": 2}'),
        ('{"a": 1}\n{"a": 2}', '{"a":1}\n{"a":2}', '{"a":2}\n{"a":1}'),
        ("[1]", "[\n  1\n]", "1"),
        ("1.10", "1.10", "1.1"),
        ("*a" * 30 + "b (glob)", "a" * 200 + "b", "a" * 200),
    ],
)
def test_output_matching_by_example(expected, match, near_miss):
    assert output_matches(visible_lines(expected), visible_lines(match))
    assert not output_matches(visible_lines(expected), visible_lines(near_miss))


@given(st.lists(st.text('ab.[]*{}1 "')), st.integers(0, 5), st.integers(0, 5))
def test_any_output_matches_itself(lines, start, length):
    assert output_matches(lines, lines)
    assert output_matches([*lines[:start], "...", *lines[start + length :]], lines)
