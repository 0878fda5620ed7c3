import shutil

import pytest

from module_harness import Project
from tests.claims.samples import DOCS, findings, in_doubt, named_by

FILES = ["web/app/[id]/view.tsx", "web/notes.txt", "notes.txt", "lib/cli/run.py", ".github/ci.yml", "My Docs/a.txt"]


@pytest.mark.parametrize(
    ("span", "path"),
    [
        ("notes.txt", "web/notes.txt"),
        ("/notes.txt", "notes.txt"),
        ("../notes.txt", "notes.txt"),
        ("lib", "lib"),
        ("lib/cli/", "lib/cli"),
        ("cli/", "lib/cli"),
        ("/cli", "lib/cli"),
        ("run.py", "lib/cli/run.py"),
        ("[id]/view.tsx", "web/app/[id]/view.tsx"),
        ("lib/**/*.py", "lib/cli/run.py"),
        ("*.tsx", "web/app/[id]/view.tsx"),
        ("python lib/cli/run.py --fast", "lib/cli/run.py"),
        ("My Docs/a.txt", "My Docs/a.txt"),
        (".github/ci.yml", ".github/ci.yml"),
        (".github/*.yml", ".github"),
        ("cli", None),
        ("un.py", None),
        ("lib/*.rs", None),
    ],
)
def test_paths_are_found_as_pages_write_them(workspace, span, path):
    workspace.write(dict.fromkeys(FILES, ""))
    workspace.commit()
    assert named_by(workspace, f"See `{span}`.", "web/AGENTS.md") == (path and {path})


@pytest.mark.parametrize("span", ["dist/", "dist/a.js", ".env", "../outside.txt", ".git/HEAD", "./", "AGENTS.md"])
def test_ignored_and_outside_paths_are_no_pointers(workspace, span):
    workspace.write({".gitignore": "dist\n.env\n", "dist/a.js": "", ".env": "", "../outside.txt": ""})
    workspace.commit()
    assert named_by(workspace, f"See `{span}`.") is None


@pytest.mark.parametrize("span", ["a.sql", "*.sql"])
def test_loose_pointer_lasts_while_a_file_fits(workspace, span):
    workspace.write({"AGENTS.md": f"See `{span}`.\n", "db/a.sql": ""})
    Project().confirm(new=["AGENTS.md"])
    (workspace.root / "db").rename(workspace.root / "store")
    assert findings() == []
    (workspace.root / "store/a.sql").unlink()
    assert findings() == [("changed-symbol", "AGENTS.md", 1)]


def test_pointer_rests_on_existence_alone(tracked):
    tracked.write({"AGENTS.md": "Uploads are in `up.py`.\n"})
    Project().confirm(new=["AGENTS.md"])
    tracked.write({"up.py": "def other(): ...\n"})
    assert "Uploads are in `up.py`." not in in_doubt()


def test_folder_with_only_ignored_files_is_gone(tracked):
    shutil.rmtree(tracked.root / "docs")
    tracked.write({"docs/__pycache__/a.pyc": ""})
    assert in_doubt() == {DOCS: "suspect"}
    assert "docs is gone" in tracked.run("review").stdout
    assert findings("docs") == [("changed-symbol", "AGENTS.md", 5)]
    assert findings("up.py") == []


def test_review_warns_of_paths_that_are_already_dead(workspace):
    workspace.write({".gitignore": "build/\n", "src/new.py": ""})
    workspace.write({"AGENTS.md": "See `src/new.py`.\n\nRun `python src/old.py`, in `src/build/` or `a/b`.\n"})
    workspace.commit()
    assert workspace.run("review", "AGENTS.md").stderr == "warning: AGENTS.md:3: `src/old.py` is not in the project\n"


def test_sparse_checkout_loses_no_pointer(tracked):
    tracked.commit()
    tracked.git("sparse-checkout", "set", ".module-harness")
    assert "docs/use.txt: the record needs this file" in tracked.run("confirm", "AGENTS.md:5", status=2).stderr


@pytest.mark.parametrize("span", ["inner/*", "inner/.git"])
def test_inner_repository_leaves_the_record_readable(workspace, span):
    workspace.write({"inner/a.py": "A = 1\n", "AGENTS.md": f"See `{span}`.\n"})
    workspace.git("-C", "inner", "init", "-q")
    Project().confirm(new=["AGENTS.md"])
    assert findings() == []
