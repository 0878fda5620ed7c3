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
