import os

import pytest

from tests.samples import CLEAN, SAVE, UNMENTIONED, found, module

OLD = module(code=SAVE + "".join(f"def _helper_{number}(): ...\n" for number in range(9)), name="old")


@pytest.mark.parametrize("history", ["none", "uncommitted", "committed"])
def test_moved_code_stays_accepted(workspace, history):
    workspace.write({"old.py": OLD})
    workspace.run("check", "--update-baseline")
    moved = "# licence\n" + OLD
    if history != "none":
        workspace.commit()
        moved = moved.replace("Module: old", "Module: new")
    os.remove("old.py")
    workspace.write({"lib/new.py": moved})
    if history == "committed":
        workspace.commit()
    assert found(workspace) == []
    workspace.write({"lib/other.py": module(code=SAVE)})
    assert found(workspace) == UNMENTIONED


@pytest.mark.parametrize("with_git", [False, True])
def test_deleted_file_accepts_nothing_elsewhere(workspace, with_git):
    workspace.write({"old.py": OLD, "cart.py": module()})
    workspace.run("check", "--update-baseline")
    if with_git:
        workspace.commit()
    os.remove("old.py")
    workspace.write({"cart.py": module(code=SAVE)})
    assert found(workspace, status=1) == UNMENTIONED


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "", '{"version": 1, "files": {"a": []}}', '{"version": 2}', "[]"])
def test_damaged_baseline_is_an_error(workspace, text):
    workspace.write(CLEAN | {".module-harness/baseline.json": text})
    assert "baseline.json" in workspace.run("check", "--update-baseline", status=2).stderr
    assert workspace.read(".module-harness/baseline.json") == text


def test_conflict_in_the_baseline_says_how_to_recover(workspace):
    workspace.write(CLEAN | {".module-harness/baseline.json": '{\n<<<<<<< HEAD\n"version": 1\n=======\n>>>>>>> b\n}'})
    assert "take either side" in workspace.run("check", status=2).stderr
