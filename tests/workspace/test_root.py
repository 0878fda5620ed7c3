from module_harness import Project
from tests.samples import CLEAN


def test_nearest_marker_is_the_root(workspace):
    workspace.write({"app/pyproject.toml": "[tool.module-harness]", "app/lib/pyproject.toml": "[project]"})
    workspace.commit()
    assert Project("app/lib").root == str(workspace.root / "app")
    assert Project().root == str(workspace.root)


def test_path_outside_the_working_folder(workspace):
    workspace.write({f"../other/{name}": text for name, text in CLEAN.items()} | {"../other/module-harness.toml": ""})
    assert workspace.json("coverage", "../other/src", "--json")["evals_covered"] == 1
