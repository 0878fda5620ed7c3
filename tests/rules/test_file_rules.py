from tests.samples import CLEAN, DRIFTED, LOAD, SAVE, found, messages, module, suite


def test_unmentioned_symbol_points_at_the_symbol(workspace):
    workspace.write(DRIFTED | {"module-harness.toml": ""})
    (finding,) = workspace.json("check", "--format", "json", cwd="src", status=1)["findings"]
    assert (finding["file"], finding["line"], finding["severity"]) == ("src/a.py", 14, "error")


def test_symbol_named_only_under_contracts(workspace):
    workspace.write({"a.py": module(contracts=["`save` is atomic"], code=SAVE)})
    assert "only under Agentic Contracts" in messages(workspace)


def test_duplicate_and_malformed_entries_are_errors(workspace):
    workspace.write({"a.py": module(evals=["load_all", "loadAll [range: 8..3]"], code=suite("load_all"))})
    assert found(workspace, status=1) == [("duplicate-eval", "loadAll"), ("malformed-harness", "loadAll")]


def test_stale_name_says_where_it_went(workspace):
    workspace.write({"a.py": module(["`save` writes"]), "lib/b.py": "\n" + SAVE})
    assert "defined in lib/b.py:2" in messages(workspace)


def test_syntax_error_that_hides_symbols_is_a_warning(workspace):
    workspace.write(CLEAN | {"src/a.py": LOAD + "def _broken(:\n    x = (\n\ndef tax(p):\n    return 0\n"})
    assert ("syntax-error", "") in found(workspace, "--strict", status=1)
    workspace.write({"src/a.py": LOAD + "def _odd():\n    return 1 +* 2\n"})
    assert found(workspace, "--strict", status=0) == []


def test_conflict_markers_are_malformed(workspace):
    both_sides = "<<<<<<< HEAD\n- `load` is old\n=======\n- `load` is new\n>>>>>>> topic\n"
    workspace.write(CLEAN | {"src/a.py": LOAD.replace("- `load(path)` reads it\n", both_sides)})
    assert found(workspace, status=1) == [("malformed-harness", "merge conflict")]
