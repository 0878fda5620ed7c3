import os

import pytest

from tests.samples import CLEAN, LOAD, SAVE, found, module, since


@pytest.mark.parametrize("staged", [False, True])
def test_renamed_file_keeps_its_old_findings(project, staged):
    os.rename("src/old.py", "src/renamed.py")
    if staged:
        project.git("add", "-A")
    before = project.git("status", "--short")
    assert since(project, status=0) == []
    assert project.git("status", "--short") == before


def test_since_starts_at_the_merge_base(project):
    project.git("branch", "topic")
    project.write({"src/old.py": module()})
    project.commit("fix on main")
    project.git("checkout", "-q", "topic")
    assert since(project, "main", status=0) == []


def test_missing_base_says_how_to_fetch_it(project):
    project.commit()
    project.git("clone", "-q", "--depth", "1", project.root.as_uri(), "../shallow")
    assert "git fetch --unshallow" in project.run("check", "--since", "HEAD~1", cwd="../shallow", status=2).stderr
    assert "`--output=x` is not in this clone" in project.run("check", "--since=--output=x", status=2).stderr


def test_since_works_below_the_top_and_inside_a_git_hook(workspace):
    workspace.write({"app/module-harness.toml": "", "app/a.py": module(code=SAVE), "b.py": ""})
    workspace.commit()
    workspace.write({"app/a.py": module(code=SAVE + "def new(): ...")})
    hook = {"GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index"}
    assert since(workspace, cwd="app", env=hook) == [("unmentioned-symbol", "new")]


@pytest.mark.parametrize("marker", ["module-harness.toml", "notes.txt"])
def test_ignored_folder_has_no_history(workspace, marker):
    workspace.write({**CLEAN, ".gitignore": "copy\n", "copy/a.py": LOAD + SAVE, f"copy/{marker}": ""})
    workspace.commit()
    for command in ("check", "diff"):
        assert "git ignores copy" in workspace.run(command, ".", "--since", "HEAD", cwd="copy", status=2).stderr


def test_ignored_folder_with_added_files_has_history(workspace):
    workspace.write({"copy/a.py": LOAD})
    workspace.commit()
    workspace.write({".gitignore": "copy\n", "copy/a.py": LOAD + SAVE})
    assert found(workspace, "copy", "--since", "HEAD") == [("unmentioned-symbol", "save")]
