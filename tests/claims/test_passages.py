import pytest

from module_harness import Project
from tests.claims.samples import DOCS, PAGE, RETRIES, edit, findings, in_doubt, record_of


def test_unchanged_page_is_not_parsed_again(tracked):
    def imports():
        return tracked.run("check", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr

    tracked.write({"AGENTS.md": PAGE + "- Be kind.\n"})
    assert "markdown_it" in imports()
    assert "markdown_it" not in imports()


def test_link_stands_for_its_page(tracked):
    (tracked.root / "CLAUDE.md").symlink_to("AGENTS.md")
    edit(tracked, "up.py", "3", "5")
    assert findings("CLAUDE.md") == [("changed-symbol", "up.py", 1)]
    assert [entry.file for entry in Project().review(["CLAUDE.md", "AGENTS.md"]).entries] == ["AGENTS.md"]
    tracked.run("confirm", "CLAUDE.md:4")
    assert findings() == []
    assert set(record_of(tracked)) == {"AGENTS.md.jsonl", "up.py.jsonl"}


@pytest.mark.parametrize("left_behind", ["nothing", "link", "include"])
def test_moved_page_keeps_its_record(tracked, left_behind):
    (tracked.root / "AGENTS.md").rename(tracked.root / "CLAUDE.md")
    if left_behind == "link":
        (tracked.root / "AGENTS.md").symlink_to("CLAUDE.md")
    if left_behind == "include":
        tracked.write({"AGENTS.md": "@CLAUDE.md\n"})
    assert in_doubt(include_confirmed=True) == {RETRIES: "confirmed", DOCS: "confirmed"}
    edit(tracked, "up.py", "3", "5")
    assert [entry.file for entry in Project().check().findings[0].entries] == ["CLAUDE.md"]
    tracked.run("confirm", "CLAUDE.md:4")
    assert set(record_of(tracked)) == {"CLAUDE.md.jsonl", "up.py.jsonl"}
    assert findings() == []


def test_deleted_page_takes_its_entries_along(tracked):
    (tracked.root / "AGENTS.md").unlink()
    edit(tracked, "up.py", "3", "5")
    assert findings() == []
    Project().confirm(new=["."])
    assert record_of(tracked) == {}


def test_unreadable_page_is_an_error(tracked):
    tracked.write({"AGENTS.md": PAGE.encode("utf-16")})
    assert "AGENTS.md: is not UTF-8 text" in tracked.run("check", status=2).stderr


def test_excluded_page_is_left_alone(tracked):
    before = record_of(tracked)
    tracked.write({"module-harness.toml": 'exclude = ["AGENTS.md"]\n'})
    edit(tracked, "up.py", "3", "5")
    assert findings() == []
    assert "excluded" in tracked.run("confirm", "AGENTS.md:4", status=2).stderr
    Project().confirm(new=["."])
    assert record_of(tracked) == before


def test_page_in_conflict_keeps_its_record(tracked):
    before = record_of(tracked)
    edit(tracked, "AGENTS.md", f"- {RETRIES}\n", "<<<<<<< HEAD\n- One.\n=======\n- Two.\n>>>>>>> other\n")
    assert "merge conflict" in tracked.run("confirm", "AGENTS.md:9", status=2).stderr
    assert "merge conflict" in tracked.run("confirm", "--new", ".").stderr
    assert record_of(tracked) == before


def test_link_that_leads_outside_is_not_read(tracked):
    tracked.write({"../outside.md": "See `up.py`.\n"})
    (tracked.root / "CLAUDE.md").symlink_to("../outside.md")
    assert Project().review(["CLAUDE.md"]).entries == ()
    assert Project().confirm(new=["CLAUDE.md"]).entries == ()
