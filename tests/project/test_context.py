from tests.claims.samples import FILES, LIMIT, RAISES, edit
from tests.samples import LOAD, SAVE, module


def test_context_marks_what_is_stale(workspace):
    workspace.write({"a.py": module(["`load` reads", "`x`: TODO"], ["loads"], SAVE, ["Never writes"])})
    assert workspace.run("context", "a.py", status=0).stdout.splitlines() == [
        "## a.py",
        "Contracts:",
        "- Never writes",
        "Spec:",
        "- [STALE: `load` not in this file] `load` reads",
        "Public, but not in the Spec: `save`",
        "Evals:",
        "- [no test] loads",
    ]


def test_context_prints_neither_side_of_a_conflict(workspace):
    both_sides = "<<<<<<< HEAD\n- `load` is old\n=======\n- `load` is new\n>>>>>>> topic\n"
    workspace.write({"a.py": LOAD.replace("- `load(path)` reads it\n", both_sides)})
    printed = workspace.run("context").stdout
    assert "merge conflict" in printed
    assert "`load`" not in printed


def test_context_marks_suspect_and_unreviewed_entries(cited):
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    edit(cited, "m.py", "writes the text", "writes all the text")
    lines = cited.run("context", "m.py").stdout.splitlines()
    assert f"- [SUSPECT: `MOST` changed since it was confirmed] {LIMIT}" in lines
    assert "- [UNREVIEWED] `save(path, text)` writes all the text." in lines
    assert f"- {RAISES}" in lines


def test_context_gives_the_claims_that_rest_on_a_file(cited):
    assert f"- {LIMIT} (m.py:5, on `MOST`)" in cited.run("context", "limits.py").stdout
    assert cited.run("context").stdout.count(LIMIT) == 1


def test_context_gives_the_claims_on_a_file_in_no_language(cited):
    cited.write({"data/limits.dat": "8\n"})
    cited.run("confirm", "m.py:5", "--evidence", "data/limits.dat")
    assert f"## data/limits.dat\nNo harness.\nClaims elsewhere that rest on it:\n- {LIMIT}" in (
        cited.run("context", "data").stdout
    )


def test_context_says_when_a_block_is_not_on_the_record(cited):
    cited.write({"other.py": module(["`one()` is 1."], code="def one(): ...\n")})
    assert "Unreviewed" in cited.run("context", "other.py").stdout
    assert "Unreviewed" not in cited.run("context", "m.py").stdout


def test_claim_elsewhere_is_placed_from_the_working_folder(workspace):
    workspace.write({f"inner/{name}": text for name, text in FILES.items()} | {"inner/module-harness.toml": ""})
    workspace.run("confirm", "--new", "inner")
    assert "(inner/m.py:5, on" in workspace.run("context", "inner/limits.py").stdout
