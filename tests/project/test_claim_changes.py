import os
import shutil

import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import FILES, LIMIT, WRITES, edit, findings, in_doubt
from tests.samples import found, module, since


def test_since_leaves_out_older_suspects(cited):
    edit(cited, "limits.py", "8", "2")
    edit(cited, "m.py", "writes the text", "stores the text")
    cited.commit()
    edit(cited, "limits.py", "OTHER = 1", "OTHER = 5")
    assert since(cited, status=0) == []
    assert in_doubt(since="HEAD") == {}
    edit(cited, "limits.py", "MOST = 2", "MOST = 3")
    assert since(cited, status=1) == [("changed-symbol", "MOST")]


def test_since_fails_a_deleted_record(cited):
    cited.commit()
    shutil.rmtree(".module-harness")
    assert found(cited, status=0) == []
    assert [rule for rule, _ in since(cited, status=1)] == ["unreviewed-entry"] * 3
    os.remove("m.py")
    assert since(cited, status=0) == []


@pytest.mark.parametrize("limits", ["limits.py", "lib/limits.py"])
def test_since_infers_evidence_with_no_record(workspace, limits):
    workspace.write({"m.py": FILES["m.py"], limits: FILES["limits.py"]})
    workspace.commit()
    edit(workspace, limits, "8", "2")
    edit(workspace, "m.py", "writes the text", "stores the text")
    assert since(workspace, status=0) == [("changed-symbol", "MOST")]
    assert in_doubt(since="HEAD")[LIMIT] == "suspect"
    assert in_doubt(since="HEAD")[WRITES.replace("writes", "stores")] == "unreviewed"
    workspace.git("checkout", "m.py")
    assert since(workspace, status=0) == [("changed-symbol", "MOST")]


def test_since_brings_up_a_gutted_test_with_no_record(project):
    edit(project, "tests/test_a.py", "assert True", "pass")
    assert since(project, status=0) == [("changed-symbol", "test_loads_defaults")]


def test_staged_check_reads_the_staged_record(cited):
    cited.commit()
    edit(cited, "limits.py", "8", "4 + 4")
    cited.git("add", "limits.py")
    cited.run("confirm", "m.py:5")
    assert found(cited, "--staged", status=1) == [("changed-symbol", "MOST")]
    cited.git("add", "-A")
    assert found(cited, "--staged", status=0) == []


def test_change_lists_what_it_confirmed(cited):
    cited.commit()
    edit(cited, "limits.py", "8", "4 + 4")
    assert Project().compare("HEAD").confirmed == ()
    cited.run("confirm", "m.py:5", "m.py:6")
    (entry,) = Project().compare("HEAD").confirmed
    assert (entry.text, entry.after_changes_to) == (LIMIT, ("MOST",))
    assert "m.py:5 (after changes to `MOST`)" in cited.run("diff", "--since", "HEAD").stdout
    assert LIMIT in cited.run("check", "--since", "HEAD", "--format", "markdown").stdout.partition("Confirmed by")[2]


def test_since_fails_an_entry_that_leaves_its_record_behind(cited):
    cited.commit()
    save = "def save" + FILES["m.py"].partition("def save")[2]
    edit(cited, "m.py", f"- {WRITES}\n", "")
    edit(cited, "m.py", save, "")
    cited.write({"saving.py": module([WRITES], code=save)})
    assert findings(since="HEAD") == [("unreviewed-entry", "saving.py", 5)]
    Project().confirm(new=["saving.py"])
    assert findings(since="HEAD") == []


def test_since_sees_evidence_in_a_submodule(cited):
    cited.write({"lib/k.py": "K = 1\n"})
    cited.git("-C", "lib", "init")
    cited.git("-C", "lib", "add", ".")
    cited.git("-C", "lib", "commit", "-m", "One")
    Project().confirm([Confirmation("m.py", LIMIT, ("lib/k.py::K",))])
    cited.commit()
    edit(cited, "lib/k.py", "1", "2")
    cited.git("-C", "lib", "commit", "-am", "Two")
    assert findings(since="HEAD") == [("changed-symbol", "lib/k.py", 1)]
