from module_harness.trials.qualify.verdict import CHECKS
from tests.trials.qualify.studies import REPOSITORY


def test_every_check_is_documented():
    manual = (REPOSITORY / "docs/qualify.md").read_text(encoding="utf-8")
    assert [check for check in CHECKS if f"`{check}`" not in manual] == []
