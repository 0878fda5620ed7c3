import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import FILES, LIMIT, RAISES
from tests.samples import module


@pytest.fixture(autouse=True)
def marked_root(workspace):
    workspace.write({"module-harness.toml": ""})


def rest_on(workspace, place, *contracts):
    workspace.write({"notes.py": module(contracts=contracts)})
    Project().confirm([Confirmation("notes.py", text, (place,)) for text in contracts])


def test_hover_shows_the_claims_that_rest_on_a_definition(editor, cited):
    limits = cited.root / "limits.py"
    editor.open(limits)
    assert editor.hover(limits, 0, 2) == f"Claims that rest on MOST:\n- m.py:5 (confirmed): {LIMIT}"
    assert editor.hover(limits, 0, 7) is editor.hover(limits, 3, 2) is None
    editor.type(limits, "\n\nMOST = 2\n")
    assert editor.hover(limits, 2, 2) == f"Claims that rest on MOST:\n- m.py:5 (suspect): {LIMIT}"


def test_hover_tells_each_entry_once(editor, cited):
    path = cited.root / "m.py"
    editor.open(path, FILES["m.py"].replace("writes the text", "undoes `load`"))
    assert editor.hover(path, 19, 5).split("\n") == [
        "Claims that rest on load:",
        f"- m.py:5 (confirmed): {LIMIT}",
        f"- m.py:9 (confirmed): {RAISES}",
        "",
        "load, in the harness:",
        "- `save(path, text)` undoes `load`.",
    ]


@pytest.mark.parametrize("name", ["_open", "open"])
def test_hover_keeps_claims_with_their_own_method(editor, workspace, name):
    workspace.write({"a.py": f"class A:\n    @cache\n    def {name}(self): ...\nclass B:\n    def {name}(self): ...\n"})
    rest_on(workspace, f"a.py::A.{name}", "Opens once.")
    path = workspace.root / "a.py"
    editor.open(path)
    assert editor.hover(path, 2, 10).endswith("(confirmed): Opens once.")
    assert editor.hover(path, 4, 10) is None


def test_hover_keeps_text_as_text(editor, workspace):
    workspace.write({"a.py": "MOST = 1\n"})
    rest_on(workspace, "a.py::MOST", "![a](a.png) <b>bold</b> \x1b[2J")
    path = workspace.root / "a.py"
    editor.open(path)
    said = editor.hover(path, 0, 0)
    assert "![a](a.png) <b>bold</b>" in said
    assert "\x1b" not in said


def test_long_hover_is_cut(editor, workspace):
    workspace.write({"a.py": "MOST = 1\n"})
    rest_on(workspace, "a.py::MOST", *(f"Claim {number}." for number in range(13)))
    path = workspace.root / "a.py"
    editor.open(path)
    assert editor.hover(path, 0, 0).endswith("Claim 9.\n- and 3 more")
