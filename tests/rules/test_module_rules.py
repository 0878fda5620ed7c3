import pytest

from module_harness import Project
from tests.samples import CLEAN, LOAD, SAVE, found, messages, module, suite


def test_untested_eval_offers_the_nearest_test(workspace):
    evals = ["load_mising", "later (aspirational)", "count [boolean]"]
    workspace.write({"a.py": module(evals=evals), "test_a.py": suite("load_missing", "saves")})
    assert found(workspace) == [("untested-eval", "load_mising")]
    assert "did you mean `test_load_missing` (test_a.py:1)" in messages(workspace)
    assert "(test: test_load_missing)" in messages(workspace)


def test_namesake_that_cannot_count_is_still_offered(workspace):
    workspace.write({"a.py": module(evals=["round_trip"]), "tests/test_e2e.py": suite("round_trip")})
    assert "did you mean `test_round_trip` (tests/test_e2e.py:1)" in messages(workspace)


def test_dead_links_are_broken(workspace):
    spec = ["see [a](../docs/a%20b.md#top), [b](docs/gone.md), [c](https://example.com/x.md)"]
    workspace.write({"src/a.py": module(spec, ["one: x (test: test_gone)"]), "docs/a b.md": ""})
    assert found(workspace) == [("broken-link", "docs/gone.md"), ("broken-link", "test_gone")]


@pytest.mark.parametrize("link", ["tests/old.py::test_loads_every_default", "test_loads_every_defaults"])
def test_dead_link_offers_the_moved_test(workspace, link):
    workspace.write(
        {"a.py": module(evals=[f"one: x (test: {link})"]), "tests/test_new.py": suite("loads_every_default")}
    )
    assert "did you mean `tests/test_new.py::test_loads_every_default`?" in messages(workspace)


def test_required_paths_need_a_harness(workspace):
    bare = dict.fromkeys(["src/b.py", "src/test_b.py", "tools/c.py"], SAVE)
    workspace.write(CLEAN | bare | {"src/__init__.py": "", "module-harness.toml": 'require = ["src/"]'})
    findings = workspace.json("check", "--format", "json", status=1)["findings"]
    assert [(finding["rule"], finding["file"]) for finding in findings] == [("missing-harness", "src/b.py")]


def test_block_below_code_is_an_error(workspace):
    workspace.write(CLEAN | {"src/a.py": '__version__ = "1"\n' + LOAD, "module-harness.toml": 'require = ["src/"]'})
    assert found(workspace, status=1) == [("misplaced-harness", "")]
    assert "src/a.py:3: a harness below code" in workspace.run("coverage").stderr
    workspace.run("scaffold", "src/a.py", status=2)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "latin-1"])
def test_unreadable_data_file_with_a_block_fails(workspace, encoding):
    workspace.write(CLEAN | {"run.ps1": "# # Module: café\n# ## Evals\n# - runs\n".encode(encoding)})
    assert found(workspace, status=1) == [("unreadable-file", "")]
    workspace.write({"run.ps1": "# Runs it.\n".encode("utf-16")})
    assert "run.ps1" in workspace.run("check", status=0).stderr


def test_prose_is_not_a_generated_mark(workspace):
    prose = '"""Auto-generated ids are made here."""\n' + SAVE
    workspace.write({"ids.py": prose, "made.py": "# @generated\n" + SAVE, "module-harness.toml": 'require = ["*.py"]'})
    assert [finding.file for finding in Project().check().findings] == ["ids.py"]


def test_finding_tells_of_a_tie(workspace):
    workspace.write({"a/x.py": module(evals=["loads"]), "b/x.py": "def f(): ...", "tests/test_x.py": suite("loads")})
    for arguments in (["a/x.py"], []):
        output = workspace.run("check", *arguments, status=1).stdout
        assert "this module and b/x.py tie for tests/test_x.py" in output
