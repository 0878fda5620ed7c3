import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.trials.expect.differences import reconcile, unified
from module_harness.trials.expect.matching import output_matches, visible_lines
from module_harness.trials.runner.run_folder import Result
from module_harness.trials.suite.rows import format_row, read_row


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


def test_diff_keeps_patterns_that_hold():
    expected = ["took [..] ms", "2 rows", "...", "done"]
    new = reconcile(expected, ["took 9 ms", "3 rows", "x", "y", "done"])
    assert unified(expected, new) == " took [..] ms\n-2 rows\n+3 rows\n ...\n done"


@pytest.mark.parametrize(
    "content",
    [
        b"grade=pass upgrade=1 note='a b'\n",
        b'\xef\xbb\xbfgrade=pass upgrade=1 note="a b" \r\n',
        b'# grade=fail\ngrade=pass\nupgrade=1\nnote="a b"',
        b'upgrade=1, grade=pass, note="a b"',
        b'upgrade=1,grade=pass,note="a b"',
    ],
)
def test_result_files_as_subjects_write_them(content):
    assert read_row(content, "r") == {"grade": "pass", "upgrade": "1", "note": "a b"}


@pytest.mark.parametrize("content", [None, b"", b"grade=", b"upgrade=pass", b"note='x grade=pass'"])
def test_result_without_a_grade_is_missing(content):
    assert read_row(content, "r").reason == "missing_result"


def test_subject_cannot_forge_a_row():
    columns = {"case": "other", "grade": "pass", "reason": "mine", "note": "x\ncase=b grade=pass"}
    details = {"columns": columns, "warnings": [], "workdir": None}
    row = format_row(Result("a", "fail", "timeout", details=details))
    assert "\n" not in row
    assert [column.partition("=")[0] for column in shlex.split(row)] == [
        *("case", "grade", "reason"),
        *("subject_case", "subject_grade", "subject_reason", "note", "wall_seconds"),
    ]
