import pytest

from module_harness.workspace.git import Blobs, Git, GitError
from tests.samples import LOAD


def test_failure_has_gits_own_words(project):
    with pytest.raises(GitError, match=r"^git: 'frobnicate' is not a git command[^\n]*$"):
        Git(project.root).output("frobnicate")
    assert Git(project.root).answer("frobnicate") is None


def test_blobs_are_read_by_name(project):
    blobs = Blobs(Git(project.root))
    names = ["HEAD:no such 12", "HEAD:src", "HEAD:src/a.py"]
    assert [blobs.read(name) for name in names] == [None, None, LOAD.encode()]


def test_hook_variables_are_ignored(project, monkeypatch):
    monkeypatch.setenv("GIT_DIR", "/nowhere")
    assert Git(project.root).fields("ls-files", "-z", "tests") == ["tests/test_a.py"]
