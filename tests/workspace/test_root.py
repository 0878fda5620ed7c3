import ntpath
from types import SimpleNamespace

from module_harness import Project
from module_harness.workspace import root
from tests.samples import CLEAN


def test_nearest_marker_is_the_root(workspace):
    workspace.write({"app/pyproject.toml": "[tool.module-harness]", "app/lib/pyproject.toml": "[project]"})
    workspace.commit()
    assert Project("app/lib").root == str(workspace.root / "app")
    assert Project().root == str(workspace.root)


def test_path_outside_the_working_folder(workspace):
    workspace.write({f"../other/{name}": text for name, text in CLEAN.items()} | {"../other/module-harness.toml": ""})
    assert workspace.json("coverage", "../other/src", "--json")["evals_covered"] == 1


def test_path_on_another_drive_is_given_whole(monkeypatch):
    monkeypatch.setattr(root, "os", SimpleNamespace(path=ntpath, sep="\\"))
    assert root.relative_to(r"Z:\proj", r"Z:\proj\src\a.py") == "src/a.py"
    assert root.relative_to(r"C:\work", r"Z:\proj\a.py") == "Z:/proj/a.py"
    assert root.leaves_root("Z:/proj/a.py")
    assert root.shown_path(r"Z:\proj", "src/a.py") == "Z:/proj/src/a.py"
