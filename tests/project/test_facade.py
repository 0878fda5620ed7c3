import json
from pathlib import Path

from module_harness import HarnessUpdate, Project
from module_harness.render.json import to_json
from tests.samples import CLEAN, LOAD, MIXED, SAVE, module


def test_library_gives_what_the_commands_print(workspace):
    workspace.write(MIXED)
    project = Project(workspace.root)
    assert json.loads(to_json(project.parse("src/b.py"))) == workspace.json("parse", "src/b.py")
    assert json.loads(to_json(project.inventory("src"))) == workspace.json("inventory", "src")
    assert json.loads(to_json(project.check())) == workspace.json("check", "--format", "json", status=1)


def test_one_project_sees_later_edits(workspace):
    workspace.write(CLEAN)
    project = Project()
    assert project.check().verdict == "pass"
    assert project.check(unsaved={"src/a.py": (LOAD + SAVE).encode()}).verdict == "fail"
    assert project.check().verdict == "pass"
    workspace.write({"src/new.py": module(code=SAVE)})
    assert project.check().verdict == "fail"


def test_library_writes_a_block(workspace):
    workspace.write({"a.py": SAVE})
    rewrite = Project().format("a.py", HarnessUpdate(module="a", spec=("`save` writes",)))
    assert workspace.read("a.py") == SAVE
    rewrite.save()
    assert Project().diff("a.py").drift_score == 0


def test_one_string_is_not_taken_for_its_letters(workspace):
    workspace.write(CLEAN | {"r.xml": "<testsuite/>"})
    project = Project()
    assert project.inventory("src", extensions="py") == project.inventory(["src"], extensions=["py"]) != []
    assert project.verify("r.xml") == project.verify(["r.xml"])


def test_glob_that_finds_nothing_confirms_nothing(workspace):
    workspace.write(CLEAN)
    assert Project().confirm(new=Path().glob("*.rs")).entries == ()
    assert not Path(".module-harness").exists()
