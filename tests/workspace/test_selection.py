import ntpath
import os
from types import SimpleNamespace

import pytest

from module_harness import Project
from module_harness.model.errors import HarnessError
from module_harness.workspace import selection
from tests.samples import BLOCK, CLEAN, LOAD, SAVE, found, listed


def test_named_files_honour_excludes(workspace):
    workspace.write(CLEAN | {"gen/x.py": LOAD + SAVE, "module-harness.toml": 'exclude = ["gen/**"]'})
    assert found(workspace, "gen/x.py", "src/a.py", status=0) == []


def test_paths_come_back_as_typed(workspace):
    workspace.write({"src/a.py": BLOCK, "b.py": BLOCK})
    assert listed(workspace, ".") == ["./b.py", "./src/a.py"]
    assert listed(workspace, "src/") == listed(workspace, "src") == listed(workspace, "src/a.py") == ["src/a.py"]
    assert listed(workspace, "src", "b.py", "src/a.py") == ["b.py", "src/a.py"]


@pytest.mark.parametrize("flags", [["-e", ".py"], ["--ext", "go, PY"], ["-e", "py", "-e", "go"]])
def test_extension_filter_forms(workspace, flags):
    workspace.write({"a.py": BLOCK, "b.rs": "//! ## Evals\n//! - b"})
    assert listed(workspace, *flags) == ["./a.py"]


def test_file_in_a_closed_folder_is_not_called_missing(workspace, monkeypatch):
    workspace.write(CLEAN)
    real = os.stat

    # File modes do not hold back root, who may be running the tests.
    def stat(path, **options):
        if str(path).endswith("src/a.py"):
            raise PermissionError(13, "Permission denied")
        return real(path, **options)

    monkeypatch.setattr(os, "stat", stat)
    with pytest.raises(HarnessError, match="Permission denied"):
        Project().check(["src/a.py"])


def test_backslashes_come_back_as_slashes(workspace, monkeypatch):
    workspace.write({"src/deep/a.py": BLOCK})
    windows_path = SimpleNamespace(join=ntpath.join, isdir=os.path.isdir)
    monkeypatch.setattr(selection, "os", SimpleNamespace(path=windows_path, sep="\\"))
    assert [item.file for item in Project().inventory(["src\\deep"])] == ["src/deep/a.py"]
