import json
import shutil
import time

import pytest

from module_harness import Confirmation, Project
from module_harness.workspace.tree import FileTree
from tests.claims.samples import DOCS, PAGE, RECORD, RETRIES, UPLOADER, edit, evidence_of, findings, in_doubt, record_of

FLUSH = "\n\ndef flush(): ...\n"


def test_passages_that_name_the_project_are_entries(tracked):
    entries = tracked.json("review", "--all", "--json")["entries"]
    assert [(entry["line"], entry["section"], entry["text"]) for entry in entries] == [
        (4, "page", RETRIES),
        (5, "page", DOCS),
    ]
    assert evidence_of(RETRIES) == {"up.py::send", "up.py::TRIES"}
    assert evidence_of(DOCS) == {"docs::(exists)"}


def test_page_is_left_alone_until_it_is_named(tracked):
    shutil.rmtree(tracked.root / RECORD)
    assert in_doubt() == {}
    assert Project().confirm(new=["."]).entries == ()
    assert Project().check(["AGENTS.md"]).verdict == "nothing-checked"
    assert in_doubt(paths=["AGENTS.md"]) == {RETRIES: "unreviewed", DOCS: "unreviewed"}
    assert Project().confirm([Confirmation("AGENTS.md", RETRIES)]).still_in_doubt == 1
    assert findings() == [("unreviewed-entry", "AGENTS.md", 5)]


def test_any_passage_becomes_an_entry_with_evidence(tracked):
    assert "names nothing of the project" in tracked.run("confirm", "AGENTS.md:3", status=2).stderr
    assert "inside the project" in tracked.run("confirm", "AGENTS.md:3", "--evidence", "..", status=2).stderr
    tracked.run("confirm", "AGENTS.md:3", "--evidence", "docs/use.txt", "--evidence", "docs")
    assert evidence_of("Keep answers short.") == {"docs/use.txt::(file)", "docs::(exists)"}
    tracked.write({"docs/use.txt": "Use it well.\n"})
    assert in_doubt() == {"Keep answers short.": "suspect"}
    edit(tracked, "AGENTS.md", "Keep answers short.", "Keep your answers short.")
    assert findings() == [("unreviewed-entry", "AGENTS.md", 3)]
    tracked.run("confirm", "AGENTS.md:3")
    assert evidence_of("Keep your answers short.") == {"docs/use.txt::(file)", "docs::(exists)"}


def test_entry_outlives_what_it_names(tracked):
    (tracked.root / "up.py").unlink()
    shutil.rmtree(tracked.root / "docs")
    Project().confirm(new=["AGENTS.md"])
    assert in_doubt() == {RETRIES: "suspect", DOCS: "suspect"}
    edit(tracked, "AGENTS.md", "The manual", "The whole manual")
    assert in_doubt()["The whole manual is in `docs/`."] == "unreviewed"
    Project().confirm(new=["AGENTS.md"])
    assert in_doubt() == {RETRIES: "suspect", "The whole manual is in `docs/`.": "suspect"}


def test_corrected_path_replaces_the_old_one(tracked):
    (tracked.root / "docs").rename(tracked.root / "manual")
    edit(tracked, "AGENTS.md", "docs/", "manual/")
    tracked.run("confirm", "AGENTS.md:5")
    assert evidence_of("The manual is in `manual/`.") == {"manual::(exists)"}
    assert findings() == []


def test_only_a_new_passage_that_names_something_fails(tracked):
    tracked.write({"AGENTS.md": PAGE.replace("retried 3", "retried\n  3") + "- Avoid `eval`.\n- `send` is slow.\n"})
    assert findings() == [("unreviewed-entry", "AGENTS.md", 9)]
    tracked.commit()
    (tracked.root / "up.py").rename(tracked.root / "upload.py")
    assert findings() == [("unreviewed-entry", "AGENTS.md", 9)]


def test_new_name_in_the_code_fails_no_check(tracked):
    tracked.write({"up.py": UPLOADER + FLUSH})
    assert findings() == []
    assert in_doubt() == {"Run `make test`, and never `flush`.": "unreviewed"}
    tracked.run("confirm", "AGENTS.md:4")
    assert findings() == []
    Project().confirm(new=["."])
    assert evidence_of("Run `make test`, and never `flush`.") == {"up.py::flush"}


def test_passage_that_the_record_never_saw_is_dated_by_git(tracked):
    tracked.write({"AGENTS.md": PAGE + "- We plan `resume` and `bin/resume.sh`.\n"})
    tracked.commit()
    tracked.write({"up.py": UPLOADER + "\n\ndef resume(): ...\n", "bin/resume.sh": ""})
    assert findings() == findings(since="HEAD") == []
    tracked.commit()
    assert findings() == []
    assert list(in_doubt()) == ["We plan `resume` and `bin/resume.sh`."]


@pytest.mark.parametrize("added", ["", "- Avoid `eval_all`.\n"])
def test_settled_page_needs_no_search(tracked, monkeypatch, added):
    tracked.write({"AGENTS.md": PAGE + added, "other.py": "def other(): ...\n"})
    time.sleep(0.06)
    Project().check()
    read = FileTree.read
    paths = []
    monkeypatch.setattr(FileTree, "read", lambda tree, path: paths.append(path) or read(tree, path))
    assert Project().check().verdict == "pass"
    assert set(paths) == {"AGENTS.md"}


def test_tracked_page_is_something_to_check(workspace):
    workspace.write({".github/notes.md": "See `data.json`.\n", "data.json": "{}"})
    workspace.commit()
    workspace.run("check", status=3)
    workspace.run("confirm", "--new", ".github/notes.md")
    for paths in ([], [".github/notes.md"]):
        done = workspace.run("check", "--min-confirmed", "1", *paths)
        assert (done.stdout, done.stderr) == (
            "No findings.\nEntries confirmed: 1 of 1 (100%). 1 page is tracked.\n",
            "",
        )


@pytest.mark.parametrize("output", ["text", "json", "github", "sarif", "gitlab", "markdown"])
def test_every_format_quotes_a_page(tracked, output):
    edit(tracked, "up.py", "3", "5")
    shutil.rmtree(tracked.root / "docs")
    printed = tracked.run("check", "--format", output, status=1).stdout
    assert "Uploads are retried 3 times" in printed
    assert "docs is gone" in printed


def test_since_and_staged_see_a_page(tracked):
    tracked.commit()
    shutil.rmtree(tracked.root / "docs")
    assert findings(staged=True) == []
    tracked.git("add", "-A")
    assert findings(staged=True) == [("changed-symbol", "AGENTS.md", 5)]
    assert findings(since="HEAD") == [("changed-symbol", "AGENTS.md", 5)]
    tracked.commit()
    edit(tracked, "up.py", "3", "5")
    assert findings(since="HEAD") == [("changed-symbol", "up.py", 1)]


def test_since_fails_the_deleted_record_of_a_page(tracked):
    tracked.commit()
    shutil.rmtree(tracked.root / RECORD)
    shutil.rmtree(tracked.root / "docs")
    assert findings(since="HEAD") == [("unreviewed-entry", "AGENTS.md", 4), ("unreviewed-entry", "AGENTS.md", 5)]


def test_review_since_needs_no_record_of_a_page(tracked):
    shutil.rmtree(tracked.root / RECORD)
    tracked.commit()
    assert in_doubt(paths=["AGENTS.md"], since="HEAD") == {}
    edit(tracked, "up.py", "3", "5")
    shutil.rmtree(tracked.root / "docs")
    assert in_doubt(since="HEAD") == {}
    assert in_doubt(paths=["AGENTS.md"], since="HEAD") == {RETRIES: "suspect", DOCS: "suspect"}


def test_diff_since_lists_the_entries_of_a_page(tracked):
    tracked.commit()
    edit(tracked, "up.py", "3", "5")
    edit(tracked, "AGENTS.md", "3 times", "5 times")
    edit(tracked, "AGENTS.md", "short", "brief")
    tracked.run("confirm", "AGENTS.md:4")
    comparison = Project().compare("HEAD")
    assert [(entry.section, entry.change, entry.before) for entry in comparison.entries] == [
        ("page", "changed", RETRIES)
    ]
    assert [entry.line for entry in comparison.confirmed] == [4]
    assert comparison.before.confirmed_ratio == comparison.after.confirmed_ratio == 1


def test_branches_that_add_passages_merge_cleanly(tracked):
    tracked.commit()
    for branch, old, new in [
        ("a", "# Notes\n", "# Notes\n\nRead `up.py`.\n"),
        ("b", "`.\n- Run", "`.\n- Be kind.\n- Run"),
    ]:
        tracked.git("switch", "-qc", branch, "main")
        edit(tracked, "AGENTS.md", old, new)
        Project().confirm(new=["."])
        tracked.commit()
    tracked.git("merge", "-q", "a")
    assert findings() == []


def test_block_and_prose_of_one_page_are_tracked_apart(workspace):
    language = 'title = "Markdown"\nextensions = ["md"]\ncomments = [{ open = "<!--", close = "-->" }]\n'
    block = "<!--\n# Module: notes\n\n## Spec\n- It tells how to upload.\n-->\n\n"
    workspace.write({".module-harness/grammars/markdown/language.toml": language, "up.py": UPLOADER})
    workspace.write({"AGENTS.md": f"{block}{RETRIES}\n"})
    assert [entry.section for entry in Project().confirm(new=["."]).entries] == ["spec"]
    assert in_doubt() == {}
    assert in_doubt(paths=["AGENTS.md"]) == {RETRIES: "unreviewed"}
    workspace.run("confirm", "AGENTS.md:8")
    totals = Project().check().totals
    assert (totals.entries, totals.entries_confirmed, totals.pages) == (2, 2, 1)
    lines = [json.loads(line) for line in record_of(workspace)["AGENTS.md.jsonl"].splitlines() if line]
    assert {line.get("section") for line in lines} == {None, "spec", "page"}


def test_unreadable_file_in_the_history_stops_no_check(tracked):
    tracked.write({"AGENTS.md": PAGE + "- Call `flush()` last.\n", "binary.py": b"flush \0"})
    tracked.commit()
    (tracked.root / "binary.py").unlink()
    tracked.write({"up.py": UPLOADER + FLUSH})
    assert findings() == []
