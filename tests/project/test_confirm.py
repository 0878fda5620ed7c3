import json
import os

import pytest

from tests.claims.samples import FILES, RAISES, edit, in_doubt
from tests.samples import module, suite


def test_entries_are_confirmed_one_at_a_time(cited):
    edit(cited, "m.py", "KeyError(path)", "ValueError(path)")
    assert "m.py:5 rests on" in cited.run("confirm", "m.py:5").stdout
    assert in_doubt() == {RAISES: "suspect"}


def test_entry_is_named_by_any_line_or_its_text(workspace):
    workspace.write(
        {"a.py": module(["One that\n  wraps.", "Another that\n  wraps."], ["adds: one → two"], suite("adds"))}
    )
    workspace.run("confirm", "a.py:6")
    assert list(in_doubt()) == ["Another that wraps.", "adds: one → two"]
    given = [{"file": "a.py", "entry": "Another that wraps."}, {"file": "a.py", "entry": "adds", "evidence": []}]
    workspace.run("confirm", "--input", "-", stdin="\ufeff" + json.dumps(given))
    assert in_doubt() == {}


@pytest.mark.parametrize(
    ("arguments", "stdin", "said"),
    [
        ([], "", "name an entry"),
        (["m.py"], "", "one by one"),
        (["m.py:7"], "", "no entry is on line 7"),
        (["m.py:5", "gone.py:5"], "", "gone.py: no such file"),
        (["limits.py:1"], "", "has no block"),
        (["--new", ".", "--evidence", "m.py"], "", "infers the evidence"),
        (["m.py:5", "--input", "-"], "[]", "nothing else"),
        (["--input", "-"], "", "is empty"),
        (["--input", "-"], "[{", "not valid JSON"),
        (["--input", "-"], '{"file": "m.py"}', "array"),
        (["--input", "-"], '[{"file": "m.py"}]', "either the `entry`"),
        (["--input", "-"], '[{"file": "m.py", "entry": "x", "evidense": []}]', "evidense"),
        (["--input", "-"], '[{"file": "m.py", "entry": "An empty path raises KeyError"}]', "did you mean"),
        (["--input", "missing.json"], "", "missing.json"),
    ],
)
def test_bad_request_is_one_line_and_writes_nothing(workspace, arguments, stdin, said):
    workspace.write(FILES)
    (line,) = workspace.run("confirm", *arguments, stdin=stdin, status=2).stderr.splitlines()
    assert said in line
    assert not os.path.exists(".module-harness")


@pytest.mark.parametrize("kept", ["web", ".module-harness"])
def test_sparse_checkout_loses_no_record(workspace, kept):
    workspace.write({**FILES, "web/page.py": module(["`show()` draws it."], code="def show(): ...\n")})
    workspace.run("confirm", "--new", ".")
    workspace.commit()
    workspace.git("sparse-checkout", "set", kept)
    assert "sparse checkout leaves it out" in workspace.run("confirm", "m.py:5", status=2).stderr
    assert not workspace.git("status", "--porcelain")
    workspace.git("sparse-checkout", "set", "web", ".module-harness")
    workspace.run("confirm", "m.py:5")


def test_first_entry_of_a_file_leaves_the_others_in_doubt(workspace):
    workspace.write(FILES)
    assert "2 entries still need a look" in workspace.run("confirm", "m.py:5").stdout


@pytest.mark.parametrize("changed", ["up.py", "down.py"])
def test_same_words_twice_keep_both_citations(workspace, changed):
    page = "## Upload\n- Times out after 30 s.\n## Download\n- Times out after 30 s.\n"
    workspace.write({"AGENTS.md": page, "up.py": "WAIT = 30\n", "down.py": "WAIT = 30\n"})
    workspace.run("confirm", "AGENTS.md:2", "--evidence", "up.py::WAIT")
    workspace.run("confirm", "AGENTS.md:4", "--evidence", "down.py::WAIT")
    edit(workspace, changed, "30", "5")
    assert in_doubt() == {"Times out after 30 s.": "suspect"}
