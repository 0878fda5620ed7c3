import pytest

from tests.quoting import refuted


def test_rename_is_followed_through_the_block(tmp_path):
    files = {"m.py": "def write_all(rows): ...\n"}
    findings = refuted(tmp_path, files, ["`save(rows)` writes.", "Callers wait for `save`."], ["`save` locks."])
    assert [finding.fix.new for finding in findings] == ["write_all(rows)", "write_all", "write_all"]


@pytest.mark.parametrize(
    ("old", "new"), [("get", "delete"), ("encode", "decode"), ("lock", "unlock"), ("is_empty", "is_not_empty")]
)
def test_other_deed_is_no_rename(tmp_path, old, new):
    (finding,) = refuted(tmp_path, {"m.py": f"def {new}(key): ...\n"}, [f"`{old}(key)` works."])
    assert finding.fix is None
