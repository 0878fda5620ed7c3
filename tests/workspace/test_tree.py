import os
import time

from module_harness import Project
from module_harness.workspace.tree import FileTree, ScanOptions
from module_harness.workspace.workspace import load_workspace
from tests.samples import module


def test_edit_that_keeps_size_and_time_is_seen(workspace):
    workspace.write({"a.py": module(evals=["a_case"])})
    time.sleep(0.06)
    Project().inventory()
    before = os.stat("a.py")
    workspace.write({"a.py": module(evals=["b_case"])})
    os.utime("a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    time.sleep(0.06)
    assert [each.eval for each in Project().inventory()] == ["b_case"]


def test_folder_exists_as_the_overlay_has_it(workspace):
    workspace.write({"new/a.txt": "", "mixed/a.txt": "", "mixed/deep/b.txt": ""})
    overlay = {"new/a.txt": None, "mixed/a.txt": None, "old/deep/a.txt": b""}
    tree = FileTree(load_workspace(str(workspace.root)), overlay, ScanOptions(print, print, 1, False), [])
    assert [tree.exists(folder) for folder in ("new", "mixed", "old", "other")] == [False, True, True, False]


def test_confined_scan_reads_nothing_below_a_linked_folder(workspace, tmp_path):
    outside = tmp_path / "outside/deep"
    outside.mkdir(parents=True)
    (outside / "far.py").write_text(module(evals=["is_far"]))
    workspace.write({"src/deep/near.py": module(evals=["is_near"])})
    (workspace.root / "linked").symlink_to(outside.parent)
    assert [item.eval for item in Project().inventory()] == ["is_far", "is_near"]
    assert [item.eval for item in Project(confined=True).inventory()] == ["is_near"]
