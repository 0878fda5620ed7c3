import shlex

import pytest

from module_harness.trials.runner.run_folder import Result
from module_harness.trials.suite.rows import format_row, read_row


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
