import json

import pytest

from module_harness import Project
from tests.claims.samples import LIMIT, RAISES, edit
from tests.samples import found, module


def test_one_finding_quotes_every_entry_on_a_definition(cited):
    edit(cited, "m.py", "KeyError(path)", "ValueError(path)")
    (finding,) = Project().check().findings
    assert (finding.subject, finding.line) == ("load", 20)
    assert [(entry.file, entry.line, entry.text) for entry in finding.entries] == [
        ("m.py", 5, LIMIT),
        ("m.py", 9, RAISES),
    ]
    for output in ("text", "json", "github", "sarif", "gitlab", "markdown"):
        printed = cited.run("check", "--format", output, status=1).stdout
        assert "m.py:9" in printed
        assert "An empty path raises `KeyError`." in printed


def test_rewording_is_not_review(cited):
    edit(cited, "limits.py", "8", "2")
    edit(cited, "m.py", "at most 8", "at most 2")
    assert found(cited, status=1) == [("unreviewed-entry", LIMIT.replace("8", "2"))]


def test_baseline_clears_no_suspect(cited):
    edit(cited, "limits.py", "8", "2")
    edit(cited, "m.py", "writes the text", "stores the text")
    released = {"version": 1, "files": {"limits.py": {"changed-symbol": ["MOST", "MOST @0123456789abcdef"]}}}
    cited.write({".module-harness/baseline.json": json.dumps(released)})
    assert Project().check().baseline_unneeded == 2
    assert [rule for rule, _ in found(cited, "--update-baseline", status=1)] == ["changed-symbol", "unreviewed-entry"]
    assert json.loads(cited.read(".module-harness/baseline.json"))["files"] == {}


@pytest.mark.parametrize(
    ("old", "new", "subject", "severity"),
    [
        ("def load(path)", "def load(path, strict=False)", "load", "warning"),
        ("return path", "return path or None", "load", "note"),
        ("self, path", "self, path, mode=1", "Store.__init__", "warning"),
        ("self, key", "self, key, more=1", "Store.__call__", "note"),
        ("def get(self): ...", "_one = {}.get", "Store.get", "warning"),
    ],
)
def test_without_a_record_only_a_named_signature_warns(workspace, old, new, subject, severity):
    store = (
        "class Store:\n    def __init__(self, path): ...\n    def __call__(self, key): ...\n    def get(self): ...\n"
    )
    spec = ["`load(path)` reads it", "`Store` holds values for `.get()`"]
    workspace.write({"a.py": module(spec, code=f"def load(path):\n    return path\n{store}")})
    workspace.commit()
    edit(workspace, "a.py", old, new)
    assert (subject, severity) in [
        (finding.subject, finding.severity) for finding in Project().check(since="HEAD").findings
    ]
    workspace.write({"module-harness.toml": 'rules.changed-symbol = "error"'})
    assert {finding.severity for finding in Project().check(since="HEAD").findings} == {"error"}
