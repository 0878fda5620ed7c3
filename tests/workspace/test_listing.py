import os

import pytest

from tests.samples import BLOCK, listed


@pytest.fixture(params=["repository", "plain folder", "no git"])
def with_git(request, monkeypatch):
    if request.param == "no git":
        monkeypatch.setenv("PATH", "")
    return request.param == "repository"


def test_repositories_below_a_plain_folder_are_scanned(workspace):
    workspace.write({"a.py": BLOCK, "clone/b.py": BLOCK})
    workspace.git("init", "-q", "clone")
    assert listed(workspace) == ["./a.py", "./clone/b.py"]


def test_project_below_a_hidden_folder_has_its_new_files(workspace):
    workspace.write({".tools/module-harness.toml": ""})
    workspace.commit()
    workspace.write({".tools/new.py": BLOCK})
    assert listed(workspace, cwd=".tools") == ["./new.py"]


def test_ignore_rules_apply_with_and_without_git(workspace, with_git):
    names = ["src/a.py", "src/made.py", "src/gen/b.py", "src/gen/c.py", "build/d.py"]
    workspace.write(dict.fromkeys(names, BLOCK) | {".gitignore": "build/\nmade.py\nsrc/gen/*\n!src/gen/c.py\n"})
    if with_git:
        workspace.commit()
    assert listed(workspace) == ["./src/a.py", "./src/gen/c.py"]
    assert listed(workspace, cwd="src") == ["./a.py", "./gen/c.py"]
    assert listed(workspace, "build") == ["build/d.py"]


def test_dependency_folders_are_skipped(workspace):
    skipped = [".hidden/a.py", "env/a.py", "web/node_modules/a.py", "target/a.py", "go/vendor/a.py"]
    kept = ["src/target/a.py", "vendor/a.py"]
    workspace.write(
        dict.fromkeys(skipped + kept, BLOCK) | dict.fromkeys(["env/pyvenv.cfg", "Cargo.toml", "go/go.mod"], "")
    )
    assert listed(workspace) == [f"./{each}" for each in kept]


def test_symlinks_count_once(workspace, with_git):
    workspace.write({"lib/a.py": BLOCK, "../outside/b.py": BLOCK})
    links = {
        "loop": ".",
        "alias": "lib",
        "c.py": "lib/a.py",
        "dead.py": "gone",
        "out": "../outside",
        "out2": "../outside",
    }
    for name, target in links.items():
        os.symlink(target, name)
    if with_git:
        workspace.commit()
    assert listed(workspace) == ["./lib/a.py", "./out/b.py"]


def test_file_name_that_is_not_utf8_is_listed(workspace):
    workspace.write({os.fsdecode(b"caf\xe9.py"): BLOCK})
    assert "name is not UTF-8" in workspace.run("inventory", env={"PATH": ""}).stderr
    assert listed(workspace) == ["./caf?.py"]
