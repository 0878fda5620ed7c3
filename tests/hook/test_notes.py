import os
import time

import pytest

from module_harness.hook.notes import Notes


@pytest.mark.parametrize("has_git", [True, False])
def test_notes_outlive_the_process(workspace, has_git):
    if has_git:
        workspace.commit()
    root = str(workspace.root)
    assert Notes(root, "one").first_told(["a\nb", "é"]) == {"a\nb", "é"}
    assert Notes(root, "one").first_told(["a\nb", "é", "c"]) == {"c"}
    assert Notes(root, "../two").first_told(["c"]) == {"c"}
    assert Notes(root, "").first_told(["c"]) == Notes(root, "").first_told(["c"]) == {"c"}


def test_start_stays_where_it_was_first_noted(workspace):
    workspace.commit("first")
    first = workspace.git("rev-parse", "HEAD").strip()
    Notes(str(workspace.root), "one").note_the_start()
    workspace.commit("second")
    Notes(str(workspace.root), "one").note_the_start()
    assert Notes(str(workspace.root), "one").start[0] == first
    assert workspace.git("status", "--short") == ""


def test_old_notes_are_removed(workspace):
    workspace.commit()
    Notes(str(workspace.root), "old").note_the_start()
    (old,) = (workspace.root / ".git/module-harness").iterdir()
    long_ago = time.time() - 40 * 24 * 60 * 60
    os.utime(old, (long_ago, long_ago))
    Notes(str(workspace.root), "new").note_the_start()
    assert not old.exists()


def test_first_of_several_starts_counts(workspace):
    root = str(workspace.root)
    workspace.commit()
    at_once = [Notes(root, "one") for _ in range(6)]
    for number, notes in enumerate(at_once):
        notes.note_the_start()
        workspace.write({"a.txt": str(number)})
        workspace.commit()
    assert Notes(root, "one").start == at_once[0].start != at_once[-1].start
