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
    edit(cited, "m.py", "def save(path, text)", "def store(path, text, mode=1)")
    edit(cited, "m.py", "def load(path)", "def read(path, mode=1)")
    edit(cited, "m.py", "`save(path", "`store(path")
    cited.run("confirm", "m.py:6", "m.py:9")
    assert evidence_of(WRITES.replace("save", "store")) == {"m.py::store"}
    assert in_doubt(include_uncited=True) == {LIMIT: "suspect", RAISES: "confirmed"}


PAY = "FREE = 5000\ndef fee(total):\n    return 0 if total >= FREE else 495\n"


@pytest.mark.parametrize(
    ("has_git", "files", "home"),
    [
        (False, {"pay.py": PAY.replace("fee", "cost")}, "pay.py"),
        (True, {"pay.py": PAY.replace("fee", "cost").replace("495", "595")}, "pay.py"),
        (True, {"pay.py": "from ship import fee\n", "ship.py": PAY.replace("495", "595")}, "ship.py"),
    ],
)
def test_renamed_evidence_stays_watched(cited, has_git, files, home):
    cited.write({"pay.py": PAY})
    cited.run("confirm", "m.py:6", "--evidence", "pay.py::fee")
    if has_git:
        cited.commit()
    cited.write(files)
    cited.run("confirm", "m.py:6")
    assert in_doubt(include_uncited=True) == {}
    edit(cited, home, "return 0", "return 100")
    assert in_doubt() == {WRITES: "suspect"}


def test_constant_that_is_left_does_not_pass_for_cited_evidence(cited):
    cited.write({"pay.py": PAY})
    cited.run("confirm", "m.py:9", "--evidence", "pay.py::fee")
    cited.write({"pay.py": "FREE = 5000\n"})
    cited.run("confirm", "m.py:9")
    assert in_doubt(include_uncited=True) == {RAISES: "confirmed"}
    assert "m.py::load" in evidence_of(RAISES)


@pytest.mark.parametrize(
    ("path", "code", "closer"),
    [
        ("a.rs", "fn first() {\n    if on { go(); }\n}\nfn last() -> u8 { 3 }\n", " }"),
        ("a.rb", "def first\n  if on\n    go\n  end\nend\ndef last\n  3\nend\n", "  end\n"),
        ("a.py", "def first():\n    go(1, [2])\ndef last():\n    return 3\n", "])"),
    ],
)
def test_hidden_evidence_is_not_dropped(cited, path, code, closer):
    cited.write({path: code})
    cited.run("confirm", "m.py:6", "--evidence", f"{path}::first", "--evidence", f"{path}::last")
    before = record_of(cited)
    cited.write({path: code.replace(closer, "", 1)})
    assert "hidden by a syntax error" in cited.run("check", status=1).stdout
    assert Project().check_evidence(path) == []
    assert f"syntax error in {path}" in cited.run("confirm", "m.py:6", status=2).stderr
    assert record_of(cited) == before


def test_error_that_was_always_there_hides_nothing(cited):
    fee = "int fee(void) { return 3; }\n"
    cited.write({"a.c": fee + "int total(void) { EACH(item, all) add(item); return fee(); }\n"})
    cited.run("confirm", "m.py:6", "--evidence", "a.c::fee", "--evidence", "a.c::total")
    assert b"misread" in record_of(cited)["a.c.jsonl"]
    edit(cited, "a.c", fee, "")
    assert "`fee` is gone" in cited.run("check", status=1).stdout
    cited.run("confirm", "m.py:6")
    assert evidence_of(WRITES) == {"a.c::total", "m.py::save"}
