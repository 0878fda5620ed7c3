from module_harness import Project
from tests.samples import CLEAN, found


def test_require_that_matches_nothing_is_an_error(workspace):
    workspace.write(CLEAN | {"module-harness.toml": 'strict = false\nrequire = ["src/", "!src/old.py", "scr/"]'})
    (finding,) = Project().check().findings
    assert (finding.rule, finding.severity, finding.subject) == ("unmatched-pattern", "error", "scr/")
    assert (finding.file, finding.line) == ("module-harness.toml", 2)
    assert found(workspace, "src", status=0) == []


def test_listed_pattern_that_matches_nothing_is_an_error(workspace):
    settings = 'suites = ["e2e/*.toml"]\n[[manuals]]\npages = ["use.md", "gone.md"]\n'
    workspace.write(CLEAN | {"use.md": "", "module-harness.toml": settings})
    findings = [(finding.rule, finding.line, finding.subject) for finding in Project().check().findings]
    assert findings == [("unmatched-pattern", 1, "e2e/*.toml"), ("unmatched-pattern", 3, "gone.md")]
