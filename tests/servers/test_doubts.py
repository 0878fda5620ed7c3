import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import FILES, LIMIT, RAISES, edit, in_doubt, record_of


@pytest.fixture
def header(cited):
    cited.write({"module-harness.toml": ""})
    return cited.root / "m.py"


def told(diagnostics):
    return [(shown.range.start.line + 1, shown.message.partition("\n")[0]) for shown in diagnostics]


def action_at_the_first_entry(editor, header):
    editor.open(header)
    found = editor.diagnostics(header, until=bool)
    (action,) = editor.fixes(header, 4, found)
    return action


def test_suspect_entry_is_marked_at_the_entry(editor, header):
    limits = header.with_name("limits.py")
    editor.open(header)
    editor.open(limits, "\nMOST = 2\n")
    found = editor.diagnostics(header, until=bool)
    assert told(found) == [(5, "this entry is suspect: `MOST` changed (limits.py:2)")]
    assert (found[0].code, found[0].severity) == ("changed-symbol", 1)
    editor.type(header, FILES["m.py"].replace("lines[:MOST]", "lines[-MOST:]"))
    found = editor.diagnostics(header, until=lambda found: len(found) == 2)
    assert dict(told(found))[5] == "this entry is suspect: `MOST` changed (limits.py:2); `_cut` changed (m.py:16)"
    editor.close(limits)
    editor.type(header, FILES["m.py"])
    editor.diagnostics(header, until=lambda found: not found)


def test_changed_definition_is_marked_in_a_file_with_no_block(editor, header):
    limits = header.with_name("limits.py")
    editor.open(limits, "MOST = 2\n")
    (found,) = editor.diagnostics(limits, until=bool)
    assert LIMIT in found.message
    assert not editor.fixes(limits, 0, [found])


def test_lost_evidence_is_marked_once(editor, header):
    header.with_name("limits.py").unlink()
    editor.open(header)
    assert told(editor.diagnostics(header, until=bool)) == [(5, "this entry is suspect: `MOST` of limits.py is gone")]


def test_confirm_action_clears_one_entry(editor, header, cited):
    edit(cited, "m.py", "if not path", "if path == ''")
    cited.write({"limits.py": "\ufeff" + FILES["limits.py"].replace("\n", "\r\n")})
    editor.open(header.with_name("limits.py"), FILES["limits.py"])
    editor.open(header.with_name("scratch.txt"), "never saved")
    action = action_at_the_first_entry(editor, header)
    assert (action.title, [shown.data for shown in action.diagnostics]) == (
        f"Confirm that this holds: {LIMIT}",
        [LIMIT],
    )
    assert editor.run(action) == []
    assert in_doubt() == {RAISES: "suspect"}
    editor.diagnostics(header, until=lambda found: [shown.data for shown in found] == ["load", RAISES])


@pytest.mark.parametrize(
    ("name", "text"), [("limits.py", "MOST = 3\n"), ("m.py", FILES["m.py"] + "x = 1\n"), ("inner/helper.py", "x = 1\n")]
)
def test_unsaved_code_is_never_vouched_for(editor, header, cited, name, text):
    edit(cited, "limits.py", "8", "2")
    before = record_of(cited)
    action = action_at_the_first_entry(editor, header)
    cited.write({"inner/module-harness.toml": ""})
    editor.open(cited.root / name, text)
    assert editor.run(action) == [f"Nothing was confirmed: {name} differs from the file on disk; save it first"]
    assert record_of(cited) == before
    cited.write({name: text})
    assert editor.run(action) == []
    assert LIMIT not in in_doubt()


def test_evidence_in_no_language_must_be_saved_too(editor, header, cited):
    cited.write({"limit.txt": "8"})
    Project().confirm([Confirmation("m.py", LIMIT, ("limit.txt",))])
    editor.open(header.with_name("limit.txt"), "2")
    (said,) = editor.run(action_at_the_first_entry(editor, header))
    assert "limit.txt differs" in said


def test_corrected_entry_is_confirmed_in_the_editor(editor, header, cited):
    edit(cited, "limits.py", "8", "2")
    overtaken = action_at_the_first_entry(editor, header)
    edit(cited, "m.py", "8 lines", "2 lines")
    editor.type(header, cited.read("m.py"))
    found = editor.diagnostics(header, until=lambda found: [shown.code for shown in found] == ["unreviewed-entry"])
    assert "has no entry" in editor.run(overtaken)[0]
    (action,) = editor.fixes(header, 4, found)
    assert editor.run(action) == []
    assert Project().check().findings == ()


def test_passage_of_a_page_is_confirmed_in_the_editor(editor, header, cited):
    cited.write({"AGENTS.md": "# Notes\n\n- `OTHER` is\n  odd.\n"})
    Project().confirm([Confirmation("AGENTS.md", line=3, evidence=("limits.py::OTHER",))])
    edit(cited, "limits.py", "= 1", "= 3")
    page = cited.root / "AGENTS.md"
    editor.open(page)
    found = editor.diagnostics(page, until=bool)
    assert told(found) == [(3, "this entry is suspect: `OTHER` changed (limits.py:4)")]
    editor.open(cited.root / "limits.py")
    assert editor.hover(cited.root / "limits.py", 3, 0).endswith("AGENTS.md:3 (suspect): `OTHER` is odd.")
    (action,) = editor.fixes(page, 2, found)
    assert editor.run(action) == []
    editor.diagnostics(page, until=lambda found: not found)


def test_link_to_a_page_shows_its_doubts(editor, header, cited):
    cited.write({"AGENTS.md": "- `OTHER` is odd.\n"})
    link = cited.root / "CLAUDE.md"
    link.symlink_to("AGENTS.md")
    Project().confirm(new=["AGENTS.md"])
    edit(cited, "limits.py", "= 1", "= 3")
    editor.open(link)
    found = editor.diagnostics(link, until=bool)
    assert told(found) == [(1, "this entry is suspect: `OTHER` changed (limits.py:4)")]
    (action,) = editor.fixes(link, 0, found)
    assert editor.run(action) == []
    editor.diagnostics(link, until=lambda found: not found)
