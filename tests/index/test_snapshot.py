import os
import random
import time

import pytest

from module_harness import Project
from tests.index.samples import answers, parsed_texts
from tests.random_projects import edit_project, start_project
from tests.samples import BLOCK, CLEAN, SAVE, found, module, suite


@pytest.mark.parametrize("seed", range(3))
def test_cached_results_equal_plain_ones(workspace, seed):
    chance = random.Random(seed)
    kept = Project()
    start_project(workspace, chance)
    workspace.commit()
    for _ in range(12):
        edit_project(workspace, chance)
        # Only a file that is older than a tick of the clock is trusted by its stamp.
        time.sleep(chance.choice([0, 0.06]))
        assert answers(Project()) == answers(kept) == answers(Project(cache=False))
        assert Project().check(since="HEAD") == Project(cache=False).check(since="HEAD")


def test_unreadable_file_does_not_stop_a_scan(workspace):
    workspace.write({"a.py": BLOCK, "b.py": b"\0\1"})
    os.mkfifo("pipe.py")
    done = workspace.run("inventory", ".", "missing.py")
    assert "a_case" in done.stdout
    assert [line.split(":")[1] for line in done.stderr.splitlines()] == [" missing.py", " b.py"]
    assert ("unreadable-file", "") in found(workspace)


def test_file_without_a_block_is_not_parsed(workspace):
    workspace.write(CLEAN | {"tests/test_other.py": suite("other"), "bare.py": SAVE})
    with parsed_texts() as texts:
        Project(cache=False).coverage()
    assert sorted(texts) == sorted(CLEAN.values())
    workspace.write({"src/b.py": module(evals=["has_no_test"])})
    with parsed_texts() as texts:
        Project(cache=False).coverage()
    assert suite("other") in texts
    assert SAVE not in texts
