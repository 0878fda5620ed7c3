import shutil

from module_harness import Project
from tests.index.samples import parsed_texts
from tests.samples import CLEAN, LOAD, SAVE, module


def test_fresh_checkout_reuses_a_kept_folder(workspace):
    workspace.write(CLEAN)
    first = Project(cache="../kept").check()
    shutil.copytree(".", "../again")
    with parsed_texts() as texts:
        assert Project("../again", cache="../kept").check() == first
    assert texts == []


def test_no_command_parses_a_known_file(project):
    def run_everything():
        unsaved = {"src/a.py": (LOAD + SAVE).encode()}
        Project(jobs=1).check(since="HEAD", unsaved=unsaved)
        Project(jobs=1).compare("HEAD")
        Project(jobs=1).context()
        Project(jobs=1).report_data()
        Project(jobs=1).history(5)
        Project(jobs=1).verify(["r.xml"])

    project.write({"src/old.py": module(["`save` is gone"], ["has_no_test"]), "b.py": SAVE, "r.xml": "<testsuite/>"})
    with parsed_texts() as first:
        run_everything()
    with parsed_texts() as second:
        run_everything()
    assert LOAD + SAVE in first
    assert second == []
