import os
import time

import pytest

from module_harness.hook.notes import Notes


@pytest.mark.parametrize("has_git", [True, False])
def test_notes_outlive_the_process(workspace, has_git):
    if has_git:
        workspace.commit()
    root = str(workspace.root)
    for session in ("one", ""):
        Notes(root, session).mark(["a\nb", "é"], "told")
    assert Notes(root, "one").without(["a\nb", "é", "c"], "told") == {"c"}
    assert Notes(root, "one").without(["é"], "another mark") == {"é"}
    assert Notes(root, "../two").without(["é"], "told") == {"é"}
    assert Notes(root, "").without(["é"], "told") == {"é"}


def test_key_that_is_gone_loses_its_marks(workspace):
    notes = Notes(str(workspace.root), "one")
    notes.see(["a", "b"], "here")
    notes.see(["c"], "there")
    notes.mark(["a", "b", "c"], "told")
    notes.see(["b"], "here")
    assert Notes(str(workspace.root), "one").without(["a", "b", "c"], "told") == {"a"}


def test_damaged_line_loses_no_other_note(workspace):
    workspace.commit()
    Notes(str(workspace.root), "one").mark(["a"], "told")
    (path,) = (workspace.root / ".git/module-harness").iterdir()
    path.write_bytes(b'["mark", "b\n\xff\n3\n' + path.read_bytes())
    assert Notes(str(workspace.root), "one").without(["a", "b"], "told") == {"b"}


def test_start_stays_where_it_was_first_noted(workspace):
    workspace.commit("first")
    first = workspace.git("rev-parse", "HEAD").strip()
    Notes(str(workspace.root), "one").note_the_start(str(workspace.root))
    workspace.commit("second")
    Notes(str(workspace.root), "one").note_the_start(str(workspace.root))
    assert Notes(str(workspace.root), "one").starts[str(workspace.root)][0] == first
    assert workspace.git("status", "--short") == ""


def test_old_notes_are_removed(workspace):
    workspace.commit()
    Notes(str(workspace.root), "old").note_the_start(str(workspace.root))
    (old,) = (workspace.root / ".git/module-harness").iterdir()
    long_ago = time.time() - 40 * 24 * 60 * 60
    os.utime(old, (long_ago, long_ago))
    Notes(str(workspace.root), "new").note_the_start(str(workspace.root))
    assert not old.exists()


def test_first_of_several_starts_counts(workspace):
    root = str(workspace.root)
    workspace.commit()
    at_once = [Notes(root, "one") for _ in range(6)]
    for number, notes in enumerate(at_once):
        notes.note_the_start(str(workspace.root))
        workspace.write({"a.txt": str(number)})
        workspace.commit()
    assert Notes(root, "one").starts == at_once[0].starts != at_once[-1].starts
