from tests.samples import CLEAN, MIXED, SAVE, module


def test_text_starts_as_in_the_rust_tool(workspace):
    workspace.write(MIXED | {"bare.py": SAVE})
    assert workspace.run("coverage").stdout.startswith("Module coverage: 2/3 (67%)\nEval coverage:   1/3 (33%)\n")
    assert workspace.run("diff", "src/a.py").stdout.startswith("Module: m\nSpec entries: 1\nContracts: 0\nEvals: 1\n")
    assert workspace.run("diff", "bare.py").stdout.startswith("No harness context found in bare.py\n")


def test_finding_shows_a_wrapped_entry_down_to_its_subject(workspace):
    workspace.write({"a.py": module(["Reads a file,\n  then calls `gone()`,\n  and ends"])})
    first, second, carets, remedy = workspace.run("check", status=1).stdout.splitlines()[2:6]
    assert first.endswith("| - Reads a file,")
    assert (carets.index("^^^^"), remedy.split()[1]) == (second.index("gone"), "help:")


def test_pass_without_any_harness_says_so(workspace):
    workspace.write({"b.py": SAVE})
    assert "no claim was checked" in workspace.run("check", status=0).stdout
    workspace.write(CLEAN)
    assert "no claim was checked" not in workspace.run("check", status=0).stdout
