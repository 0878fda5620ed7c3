import subprocess

import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import LIMIT, RAISES, RECORD, edit, evidence_of, in_doubt, record_of
from tests.conftest import COMMAND
from tests.samples import module


def test_confirms_at_once_lose_nothing(workspace):
    code = "MOST = 1\n" + "".join(f"def f{number}(): return MOST\n" for number in range(8))
    workspace.write({"m.py": module([f"`f{number}()` is `MOST`" for number in range(8)], code=code)})
    runs = [
        subprocess.Popen([COMMAND, "confirm", f"m.py:{5 + number}"], stdout=subprocess.DEVNULL) for number in range(8)
    ]
    assert [run.wait() for run in runs] == [0] * 8
    assert Project().check().totals.entries_confirmed == 8


def test_failed_write_leaves_the_record_whole(cited):
    edit(cited, "limits.py", "8", "2")
    edit(cited, "m.py", "lines[:MOST]", "lines[-MOST:]")
    before = record_of(cited)
    # The small card fits, and the large one does not.
    limited = f"trap '' XFSZ; ulimit -f 1; exec {COMMAND} confirm --no-cache m.py:5"
    done = subprocess.run(["bash", "-c", limited], capture_output=True, text=True)
    assert len(before["limits.py.jsonl"]) < 1024 < len(before["m.py.jsonl"])
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert record_of(cited) == before
    assert not list((cited.root / RECORD).glob("*.tmp"))


def branch_and_merge(workspace, ours, theirs):
    workspace.commit()
    for branch, edits in (("theirs", theirs), ("main", ours)):
        workspace.git("checkout", "-qB", branch, "main")
        for old, new in edits:
            edit(workspace, "m.py", old, new)
        Project().confirm([Confirmation("m.py", text) for text in in_doubt()])
        workspace.commit()
    workspace.git("merge", "-q", "--no-edit", "theirs")


@pytest.mark.parametrize("with_union", [True, False])
def test_branches_that_confirm_merge_cleanly(cited, with_union):
    if not with_union:
        # As on a host whose merge button ignores merge drivers.
        cited.write({f"{RECORD}/.gitattributes": ""})
    branch_and_merge(cited, [("lines[:MOST]", "lines[0:MOST]")], [("if not path", "if path == ''")])
    assert in_doubt() == {}


def test_branches_that_add_neighbouring_evidence_merge_cleanly(cited):
    ours = [("lines[:MOST]", "_a(lines)[:MOST]"), ("def _cut", "def _a(x):\n    return x\n\n\ndef _cut")]
    theirs = [("if not path", "if not _b(path)"), ("def save", "def _b(x):\n    return str(x)\n\n\ndef save")]
    branch_and_merge(cited, ours, theirs)
    assert in_doubt() == {}
    assert {"m.py::_a", "m.py::_b"} <= evidence_of(LIMIT)


def test_one_definition_changed_on_both_branches_is_suspect(cited):
    branch_and_merge(cited, [("def load(path)", "def load(path, a=1)")], [("readlines()", "readlines(9)")])
    assert in_doubt() == {LIMIT: "suspect", RAISES: "suspect"}


def test_record_is_committed_whatever_the_project_ignores(cited):
    cited.write({".gitignore": "*.jsonl\n"})
    cited.commit()
    assert cited.git("ls-files", RECORD).split() == [
        f"{RECORD}/{name}" for name in (".gitattributes", ".gitignore", "limits.py.jsonl", "m.py.jsonl")
    ]


def test_evidence_of_an_entry_that_is_off_the_record_is_dropped(cited):
    (cited.root / RECORD / "m.py.jsonl").unlink()
    cited.run("confirm", "m.py:6", "--evidence", "m.py::save")
    assert list(record_of(cited)) == ["m.py.jsonl"]
    assert in_doubt() == {LIMIT: "unreviewed", RAISES: "unreviewed"}
