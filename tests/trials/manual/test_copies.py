import subprocess

from module_harness.trials.manual.copies import Checkpoint
from module_harness.trials.runner.project_copy import copy_files, list_files
from tests.trials.manual.samples import console, contained, statuses


@contained
def test_documents_do_not_see_each_other(workspace):
    look = "$ cat a; ls -A . ~; ls /tmp/left\nold\n.:\n1.md\n2.md\na\n\n[..]home:\nls: cannot [..]\n"
    spoil = console(f"{look}$ echo new > a; rm 2.md; mkdir d; touch ~/left /tmp/left d/f; chmod 0 d")
    workspace.write({"a": "old\n", "1.md": spoil, "2.md": spoil})
    assert statuses(workspace.json("manual", "1.md", "2.md", "--jobs", 1, "--json")) == ["pass", "pass"]
    [run] = (workspace.root / ".module-harness/runs").glob("2*")
    assert not (run / "copies").exists()


@contained
def test_checkpoint_undoes_every_kind_of_change(workspace, make_case_folder, tmp_path):
    workspace.write({"a": "1", "d/b": "2", "e/c": "3", "../host/c": "host"})
    case_folder = make_case_folder()
    copy_files(workspace.root, list_files(workspace.root), case_folder.work)
    fresh = Checkpoint(case_folder, tmp_path / "store")

    def tree():
        script = r"find . -printf '%p %y %m %l\n' | sort; find . -type f | sort | xargs cat"
        return subprocess.check_output(script, shell=True, cwd=case_folder.work)

    original = tree()
    case_folder.run("echo 4 > d/b; echo 5 > new; ln -s a link; mkdir empty")
    edited = tree()
    later = Checkpoint(case_folder, tmp_path / "store", fresh)
    case_folder.run(f"echo 6 > d/b; rm -r new link e empty; ln -s {tmp_path}/host e; chmod 700 a d; mkdir -p new/x")
    case_folder.run("mkfifo pipe d/pipe; rm a; mkfifo a")
    assert {"work/d/b", "work/link", "work/new/x"} <= later.changes().keys()
    later.restore()
    assert (tree(), later.changes()) == (edited, {})
    fresh.restore()
    assert (tree(), workspace.read("../host/c")) == (original, "host")
