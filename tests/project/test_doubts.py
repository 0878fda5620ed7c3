import os

from module_harness import Project
from tests.claims.samples import edit
from tests.samples import found


def test_finding_is_reported_for_the_definition_or_the_entry(cited):
    cited.write({"third.py": "THIRD = 3\n"})
    edit(cited, "limits.py", "8", "2")
    assert found(cited, "limits.py", status=1) == found(cited, "m.py", status=1) == [("changed-symbol", "MOST")]
    assert found(cited, "third.py", status=0) == []


def test_deleted_evidence_is_reported_at_its_entry(cited):
    os.remove("limits.py")
    (finding,) = Project().check().findings
    assert (finding.file, finding.line) == ("m.py", 5)
    assert finding.message.startswith("`MOST` of limits.py is gone")
