import subprocess
import time

import pytest

from module_harness.workspace.reflog import OwnWork, Start, commit_at, own_work


def head(workspace, branch="HEAD"):
    return workspace.git("rev-parse", branch).strip()


def commit(workspace, name):
    workspace.write({name: "x"})
    workspace.commit()


@pytest.mark.parametrize("join", [("merge", "--no-edit"), ("rebase",), ("pull", "--rebase", ".")])
def test_commits_before_a_break_are_known_by_their_files(workspace, join):
    commit(workspace, "old")
    workspace.git("checkout", "-q", "-b", "other")
    commit(workspace, "theirs")
    workspace.git("checkout", "-q", "main")
    start = Start(head(workspace), int(time.time()))
    commit(workspace, "my file")
    commit(workspace, "é")
    assert own_work(str(workspace.root), start) == OwnWork(start.commit)
    workspace.git(*join, "other")
    joined = head(workspace)
    commit(workspace, "later")
    assert own_work(str(workspace.root), start) == OwnWork(joined, {"my file", "é"}, head(workspace, "other"))


def test_visit_to_the_start_hides_nothing(workspace, monkeypatch):
    commit(workspace, "old")
    start = Start(head(workspace), int(time.time()))
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{start.time + 60} +0000")
    commit(workspace, "mine")
    workspace.git("checkout", "-q", start.commit)
    workspace.git("checkout", "-q", "main")
    assert own_work(str(workspace.root), start).earlier_files == {"mine"}


def test_amended_first_commit_leaves_no_base(workspace):
    commit(workspace, "old")
    start = Start(head(workspace), int(time.time()))
    workspace.git("commit", "-q", "--amend", "-m", "another")
    assert own_work(str(workspace.root), start) == OwnWork(None)


@pytest.mark.parametrize("join", ["merge", "rebase"])
def test_resolved_conflict_is_own_work(workspace, monkeypatch, join):
    monkeypatch.setenv("GIT_EDITOR", "true")
    commit(workspace, "both")
    workspace.git("checkout", "-q", "-b", "other")
    workspace.write({"both": "theirs"})
    commit(workspace, "theirs")
    workspace.git("checkout", "-q", "main")
    workspace.write({"both": "ours"})
    workspace.commit()
    start = Start(head(workspace), int(time.time()))
    with pytest.raises(subprocess.CalledProcessError):
        workspace.git(join, "other")
    workspace.write({"both": "settled"})
    workspace.git("add", "both")
    workspace.git(join, "--continue")
    assert own_work(str(workspace.root), start) == OwnWork(head(workspace), {"both"}, head(workspace, "other"))


def test_commit_at_a_time_is_found(workspace, monkeypatch):
    commits = []
    for moment in (1_700_000_000, 1_700_000_100):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{moment} +0000")
        commit(workspace, str(moment))
        commits.append(head(workspace))
    found = [commit_at(str(workspace.root), 1_700_000_000 + seconds) for seconds in (-50, 50, 150)]
    assert found == [commits[0], commits[0], commits[1]]
