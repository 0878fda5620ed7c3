import os
import resource
import stat
import subprocess

import pytest

from module_harness import HarnessUpdate, Project
from module_harness.model.errors import HarnessError
from tests.conftest import COMMAND

CODE = "def load(): ...\n"
UPDATE = '{"module": "store", "spec": ["`load` loads"]}'


def test_check_and_diff_write_nothing(workspace):
    workspace.write({"store.py": CODE, "copy.py": CODE})
    assert workspace.run("format", "store.py", "--check", stdin=UPDATE, status=1).stdout == "Would write store.py\n"
    patch = workspace.run("format", "store.py", "--diff", stdin=UPDATE, status=1).stdout
    assert workspace.read("store.py") == CODE
    subprocess.run(["git", "apply", "-p0"], input=patch, text=True, check=True)
    workspace.run("format", "copy.py", stdin=UPDATE)
    assert workspace.read("store.py") == workspace.read("copy.py") != CODE


@pytest.mark.parametrize(
    ("given", "named"), [('{"spec": "loads"}', "spec"), ('{"specs": []}', "specs"), ("", "standard input is empty")]
)
def test_wrong_json_names_the_field(workspace, given, named):
    workspace.write({"store.py": CODE})
    assert named in workspace.run("format", "store.py", stdin=given, status=2).stderr
    assert workspace.read("store.py") == CODE


def test_mode_and_symlink_survive(workspace):
    workspace.write({"real.py": CODE})
    os.chmod("real.py", 0o751)
    os.symlink("real.py", "link.py")
    workspace.run("format", "link.py", stdin=UPDATE)
    assert (os.readlink("link.py"), stat.S_IMODE(os.stat("real.py").st_mode)) == ("real.py", 0o751)
    assert "# Module: store" in workspace.read("real.py")


def test_changed_file_is_not_overwritten(workspace):
    workspace.write({"store.py": CODE})
    rewrite = Project(cache=False).format("store.py", HarnessUpdate("store"))
    workspace.write({"store.py": "edited = True\n"})
    with pytest.raises(HarnessError, match="changed while it was being rewritten"):
        rewrite.save()
    assert (workspace.read("store.py"), os.listdir()) == ("edited = True\n", ["store.py"])


def test_failed_write_leaves_the_original(workspace):
    workspace.write({"store.py": CODE})
    done = subprocess.run(
        [COMMAND, "format", "store.py"],
        input=UPDATE,
        capture_output=True,
        text=True,
        # The kernel stops the write part of the way through, as on a full disk.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(CODE), len(CODE))),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, "store.py: File too large" in done.stderr) == (2, True)
    assert (workspace.read("store.py"), os.listdir()) == (CODE, ["store.py"])
