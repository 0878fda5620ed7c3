import os

import pytest

from tests.samples import LOAD, module, since


@pytest.mark.parametrize(
    ("text", "subject"),
    [("def load(path): ...\n", ""), (LOAD.replace("## Evals\n", ""), "Evals"), (LOAD.replace("## Spec\n", ""), "Spec")],
)
def test_removed_block_fails_since(project, text, subject):
    project.write({"src/a.py": text})
    assert ("removed-harness", subject) in since(project, status=1)
    os.remove("src/a.py")
    assert since(project, status=0) == []


def test_block_removed_from_a_moved_file_fails_since(project):
    code = "".join(f"def _helper_{number}(): ...\n" for number in range(30))
    project.write({"src/c.py": module(code=code)})
    project.commit()
    os.remove("src/c.py")
    project.write({"src/d.py": code})
    assert since(project, status=1) == [("removed-harness", "")]


def test_baseline_can_accept_a_removed_block(project):
    project.run("format", "--strip", "src/a.py")
    project.run("check", "--since", "HEAD", "--update-baseline")
    project.run("check", "--update-baseline")
    assert since(project, status=0) == []
