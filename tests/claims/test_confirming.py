import os

import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import FILES, LIMIT, RAISES, WRITES, edit, evidence_of, in_doubt, record_of
from tests.samples import module


def test_entry_keeps_its_evidence_and_gains_new_helpers(cited):
    check = "    if not path:\n        raise KeyError(path)\n"
    edit(cited, "m.py", f"def load(path):\n{check}", f"def _need(path):\n{check}def load(path):\n    _need(path)\n")
    cited.run("confirm", "m.py:5", "m.py:9")
    assert evidence_of(RAISES) == {"m.py::load", "m.py::_need"}
    edit(cited, "m.py", "KeyError(path)", "ValueError(path)")
    assert in_doubt()[RAISES] == "suspect"


def test_reworded_entry_inherits_its_evidence(cited):
    edit(cited, "m.py", "returns at most 8 lines", "is short")
    cited.run("confirm", "m.py:6")
    cited.run("confirm", "m.py:5")
    assert evidence_of("`load(path)` is short.") == {"m.py::load", "m.py::_cut", "limits.py::MOST"}
    assert LIMIT.encode() not in b"".join(record_of(cited).values())


def test_relinked_eval_leaves_its_old_test(workspace):
    test = "def check(x):\n    assert x\n\n\ndef test_loads():\n    check(load())\n"
    workspace.write({"m.py": module(evals=["loads: x → y"]), "tests/test_m.py": test, "tests/test_all.py": test})
    Project().confirm(new=["."])
    relinked = "loads: x → y (test: tests/test_all.py::test_loads)"
    edit(workspace, "m.py", "loads: x → y", relinked)
    Project().confirm([Confirmation("m.py", relinked)])
    assert evidence_of(relinked) == {"tests/test_all.py::test_loads", "tests/test_all.py::check"}


def test_adopting_clears_no_suspect(cited):
    edit(cited, "limits.py", "8", "2")
    assert "1 entry still needs a look" in cited.run("confirm", "--new", ".").stdout
    assert in_doubt() == {LIMIT: "suspect"}
    edit(cited, "m.py", "at most 8", "no more than 8")
    assert Project().confirm(new=["."]).entries == ()
    assert list(in_doubt().values()) == ["suspect"]


def test_confirm_drops_dead_records_and_updates_paths(cited):
    cited.write({"gone.py": module(["Goes away."]), "other.py": module(["Stays."])})
    Project().confirm(new=["."])
    os.remove("gone.py")
    edit(cited, "m.py", f"- {WRITES}\n", "")
    os.renames("m.py", "pkg/m.py")
    cited.run("confirm", "other.py:5")
    record = record_of(cited)
    assert sorted(record) == ["limits.py.jsonl", "other.py.jsonl", "pkg/m.py.jsonl"]
    assert b"save" not in record["pkg/m.py.jsonl"]
    assert b'"for": "pkg/m.py"' in record["limits.py.jsonl"]
    assert in_doubt() == {}


@pytest.mark.parametrize("text", ["VERSION = 1\n" + FILES["m.py"], "\0", module(["One.", "Two.", "Three."])], ids=len)
def test_confirm_elsewhere_keeps_the_record_of_a_file_in_trouble(cited, text):
    cited.write({"m.py": text, "other.py": module(["Stays."])})
    cited.run("confirm", "other.py:5")
    cited.write(FILES)
    assert in_doubt() == {}


def test_confirming_again_changes_nothing(cited):
    before = record_of(cited)
    cited.run("confirm", "m.py:5", "m.py:6", "m.py:9")
    assert record_of(cited) == before


def test_evidence_that_is_gone_gives_way_to_what_the_entry_names(cited):
    edit(cited, "m.py", "def save(", "def store(")
    edit(cited, "m.py", "def load(", "def read(")
    edit(cited, "m.py", "`save(path", "`store(path")
    cited.run("confirm", "m.py:6", "m.py:9")
    assert evidence_of(WRITES.replace("save", "store")) == {"m.py::store"}
    assert in_doubt(include_uncited=True) == {LIMIT: "suspect", RAISES: "confirmed"}
