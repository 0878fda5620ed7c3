from module_harness import Project
from tests.samples import CLEAN, found


def test_require_that_matches_nothing_is_an_error(workspace):
    workspace.write(CLEAN | {"module-harness.toml": 'strict = false\nrequire = ["src/", "!src/old.py", "scr/"]'})
    (finding,) = Project().check().findings
    assert (finding.rule, finding.severity, finding.subject) == ("unmatched-pattern", "error", "scr/")
    assert (finding.file, finding.line) == ("module-harness.toml", 2)
    assert found(workspace, "src", status=0) == []
