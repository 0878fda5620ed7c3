import os
import shutil

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.project_copy import copy_files, list_files


def test_ignored_files_are_not_listed(workspace):
    workspace.write({".gitignore": ".env\ntool\n", ".env": "secret", "a/b.txt": "", "gone": ""})
    workspace.write({".module-harness/runs/1/run.json": "{}"})
    assert list_files(workspace.root) == [".gitignore", "a/b.txt", "gone"]
    workspace.commit()
    workspace.write({"new.txt": "", "nested/c.txt": ""})
    workspace.git("init", "-q", "nested")
    (workspace.root / "gone").unlink()
    shutil.copy(shutil.which("true"), workspace.root / "tool")
    assert list_files(workspace.root) == [".gitignore", "a/b.txt", "nested/c.txt", "new.txt", "tool"]


def test_home_folder_is_never_listed(workspace, monkeypatch):
    monkeypatch.setenv("HOME", str(workspace.root))
    with pytest.raises(HarnessError, match="home folder"):
        list_files(workspace.root)


def test_copy_replaces_a_link_in_its_way(workspace, tmp_path):
    workspace.write({"conf/a": "new", "b": "new", "../host/b": "old"})
    (tmp_path / "copy").mkdir()
    (tmp_path / "copy/conf").symlink_to(tmp_path / "host")
    (tmp_path / "copy/b").symlink_to(tmp_path / "host/b")
    copy_files(workspace.root, ["b", "conf/a"], tmp_path / "copy")
    assert (os.listdir(tmp_path / "host"), workspace.read("../host/b")) == (["b"], "old")
    assert workspace.read("../copy/conf/a") == workspace.read("../copy/b") == "new"
