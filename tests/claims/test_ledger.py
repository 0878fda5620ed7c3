import os
import time

from module_harness import Confirmation, Project
from tests.claims.samples import FILES, LIMIT, RECORD, edit, evidence_of, in_doubt
from tests.samples import CLEAN, found, module, suite


def test_constant_in_another_file_makes_an_entry_suspect(cited):
    edit(cited, "limits.py", "OTHER = 1", "OTHER = 2")
    assert found(cited, status=0) == []
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    (finding,) = Project().check().findings
    assert (finding.rule, finding.severity, finding.file, finding.line) == ("changed-symbol", "error", "limits.py", 1)
    assert LIMIT in finding.message
    edit(cited, "limits.py", "MOST = 2", "MOST = 8")
    assert found(cited, status=0) == []


def test_eval_rests_on_its_test(workspace):
    workspace.write(CLEAN)
    Project().confirm(new=["."])
    edit(workspace, "src/a.py", "return path", "return path or None")
    assert list(in_doubt()) == ["`load(path)` reads it"]
    edit(workspace, "tests/test_a.py", "assert True", "pass")
    assert in_doubt()["loads_defaults: no file → defaults"] == "suspect"


def test_first_test_of_an_eval_needs_a_look(workspace):
    workspace.write({"a.py": module(evals=["later (aspirational)"])})
    Project().confirm(new=["."])
    time.sleep(0.06)
    assert in_doubt() == {}
    workspace.write({"test_a.py": suite("later")})
    assert in_doubt() == {"later (aspirational)": "suspect"}
    Project().confirm([Confirmation("a.py", "later")])
    assert evidence_of("later (aspirational)") == {"test_a.py::test_later"}


def test_deleted_card_does_not_clear_a_suspect(cited):
    os.remove(f"{RECORD}/limits.py.jsonl")
    assert in_doubt() == {LIMIT: "suspect"}
    cited.run("confirm", "m.py:5")
    assert "limits.py::MOST" in evidence_of(LIMIT)


def test_summary_and_threshold_give_the_confirmed_share(workspace):
    workspace.write(FILES | {"other.py": module(["Does little."])})
    assert "only names were checked" in workspace.run("check").stdout
    workspace.run("confirm", "--new", "m.py")
    assert "Entries confirmed: 3 of 4 (75%). Of 1 in files" in workspace.run("check", "--min-confirmed", "0.75").stdout
    workspace.write({"module-harness.toml": "thresholds.min-confirmed = 0.8"})
    assert "confirmed share 0.75 is below" in workspace.run("check", status=1).stdout


def test_passage_that_places_a_definition_fails_when_it_moves(workspace):
    placing = ["`load` is defined in `store.py`.", "Start at `store.py::load`."]
    load = "def load():\n    return 1\n"
    page = "".join(f"- {text}\n" for text in [*placing, "`load` gives 1."])
    workspace.write({"AGENTS.md": page, "store.py": load + "def save(): ...\n"})
    Project().confirm(new=["AGENTS.md"])
    edit(workspace, "store.py", load, "")
    workspace.write({"loader.py": load})
    assert in_doubt() == dict.fromkeys(placing, "suspect")
