import os

import pytest

from module_harness import Confirmation, HarnessError, Project
from tests.claims.samples import FILES, LIMIT, RAISES, RECORD, WRITES, edit, in_doubt
from tests.samples import module, suite


def test_review_lists_suspects_with_their_changes(cited):
    edit(cited, "limits.py", "8", "2")
    (entry,) = cited.json("review", "--json", status=0)["entries"]
    assert [entry[key] for key in ("file", "line", "section", "text", "state")] == ["m.py", 5, "spec", LIMIT, "suspect"]
    assert [(change["file"], change["name"], change["line"]) for change in entry["changes"]] == [
        ("limits.py", "MOST", 1)
    ]
    assert in_doubt(paths=["limits.py"]) == {LIMIT: "suspect"}
    assert list(in_doubt(include_confirmed=True).values()) == ["suspect", "confirmed", "confirmed"]


def test_shared_diff_is_printed_once(cited):
    cited.commit()
    edit(cited, "m.py", "KeyError(path)", "ValueError(path)")
    printed = cited.run("review").stdout
    assert printed.count("raise ValueError") == 1
    assert "as shown under m.py:9" in printed


def test_untracked_entries_are_unreviewed(workspace):
    workspace.write(FILES)
    assert in_doubt() == dict.fromkeys([LIMIT, WRITES, RAISES], "unreviewed")
    assert 'open(path, "w").write(text)' in workspace.run("review").stdout


def test_inner_project_has_its_own_record(workspace):
    workspace.write({f"web/{name}": text for name, text in FILES.items()})
    workspace.write({"module-harness.toml": "", "web/module-harness.toml": ""})
    workspace.run("confirm", "--new", ".")
    assert os.path.exists(f"web/{RECORD}/m.py.jsonl")
    edit(workspace, "web/limits.py", "8", "2")
    first = Project().review().entries[0]
    assert (first.file, first.changes[0].file) == ("web/m.py", "web/limits.py")
    assert "web/m.py:5" in Project().check().findings[0].message


def test_uncited_adds_what_nobody_has_read(cited):
    block = module(["`one()` is 1."], ["is_one", "is_odd"], "def one(): ...\n", [])
    cited.write({"other.py": block, "test_other.py": suite("is_one", "is_odd")})
    cited.run("confirm", "--new", "other.py")
    Project().confirm([Confirmation("other.py", "is_one")])
    listed = cited.json("review", "--uncited", "--json")["entries"]
    assert [entry["text"] for entry in listed] == ["`one()` is 1.", "is_odd"]


def test_helper_that_logic_moved_to_is_shown(cited):
    edit(
        cited,
        "m.py",
        "    return lines[:MOST]\n",
        "    return _head(lines)\n\n\ndef _head(lines):\n    return lines[:3]\n",
    )
    assert "return lines[:3]" in cited.run("review").stdout


def test_diff_of_a_class_leaves_out_the_comments_of_its_members(workspace):
    code = "class Store(Base):\n    # Gives the value.\n    def get(self): ...\n"
    workspace.write({"m.py": module(["`Store` has `Store.get()`."], code=code, contracts=[])})
    workspace.run("confirm", "m.py:5", "--evidence", "m.py::Store")
    workspace.commit()
    edit(workspace, "m.py", "(Base)", "(Other)")
    printed = workspace.run("review").stdout
    assert "+ class Store(Other)" in printed
    assert "Gives the value" not in printed


def test_renamed_definition_is_shown_beside_the_one_that_is_gone(cited):
    cited.commit()
    edit(cited, "m.py", "def save(", "def unrelated():\n    return 1\n\n\ndef store(")
    printed = cited.run("review").stdout
    assert "  m.py: `save` is gone" in printed
    assert "`store` is new to it" in printed
    assert "unrelated" not in printed


def test_one_entry_is_reviewed_by_its_line(cited):
    edit(cited, "m.py", "KeyError(path)", "OSError(path)")
    assert in_doubt(paths=["m.py:5"]) == {LIMIT: "suspect"}
    assert in_doubt(paths=["m.py:6"]) == {WRITES: "confirmed"}
    with pytest.raises(HarnessError, match=r"m\.py: no entry is on line 20"):
        Project().review(["m.py:20"])
