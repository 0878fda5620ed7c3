import json
import os
import subprocess

import pytest

from module_harness import HarnessError, Project
from tests.samples import CLEAN, DRIFTED, LOAD, SAVE, UNMENTIONED, found, module, since, suite


def test_nothing_to_check_is_not_a_pass(workspace):
    workspace.write({"notes.txt": "", "module-harness.toml": ""})
    assert "Nothing was checked" in workspace.run("check", status=3).stdout


def test_warnings_fail_only_when_strict(workspace):
    workspace.write(CLEAN | {"tests/test_a.py": "@pytest.mark.skip\n" + suite("loads_defaults")})
    assert found(workspace, status=0) == found(workspace, "--strict", status=1) == [("skipped-test", "loads_defaults")]


def test_partial_update_keeps_other_files(workspace):
    workspace.write({"a.py": module(code=SAVE + "def old(): ..."), "b.py": module(code=SAVE)})
    workspace.run("check", "--update-baseline")
    workspace.write({"a.py": module(code=SAVE), "b.py": module()})
    workspace.run("check", "./a.py", "--update-baseline")
    entry = {"unmentioned-symbol": ["save"]}
    assert json.loads(workspace.read(".module-harness/baseline.json")) == {
        "version": 1,
        "files": {"a.py": entry, "b.py": entry},
    }


def test_fixed_finding_that_comes_back_is_reported(workspace):
    workspace.write(DRIFTED)
    workspace.run("check", "--update-baseline")
    workspace.write(CLEAN)
    workspace.commit()
    workspace.write(DRIFTED)
    assert since(workspace, status=1) == UNMENTIONED
    workspace.run("check", "--since", "HEAD", "--update-baseline")
    assert since(workspace, status=0) == []


def test_entry_added_or_removed_by_the_change_counts_since(project):
    project.write(DRIFTED)
    project.run("check", "--update-baseline")
    assert since(project, status=0) == []
    project.commit()
    os.remove(".module-harness/baseline.json")
    assert since(project, status=1) == UNMENTIONED * 2


def test_summary_counts_entries_that_are_not_needed(workspace):
    workspace.write(DRIFTED)
    assert "nothing needs" not in workspace.run("check", "--update-baseline").stdout
    workspace.write(CLEAN)
    assert "The baseline has 1 entry that nothing needs" in workspace.run("check").stdout
    assert Project().check(["tests"]).baseline_unneeded == 0


def test_staged_check_sees_what_the_commit_holds(project):
    project.write({"tests/test_a.py": suite("something_else")})
    project.git("add", "-A")
    assert found(project, "--staged", status=1) == [("untested-eval", "loads_defaults")]
    project.git("reset", "-q", "--hard")
    project.write({"b.py": module(evals=["saves"]), "test_b.py": suite("saves"), "-notes.txt": "", **DRIFTED})
    project.git("add", "--", "b.py", "-notes.txt")
    assert found(project, "--staged", status=1) == [("untested-eval", "saves")]
    project.git("add", "test_b.py")
    assert found(project, "--staged", status=0) == []


def test_staged_check_reports_all_of_a_staged_file_and_all_if_none_is(project):
    assert found(project, "--staged", status=1) == UNMENTIONED
    project.write({"src/old.py": "# licence\n" + project.read("src/old.py")})
    project.git("add", "-A")
    assert found(project, "--staged", status=1) == UNMENTIONED


def test_staged_check_runs_in_a_real_commit_hook(project):
    project.write({".git/hooks/pre-commit": "#!/bin/sh\nexec module-harness check --staged\n", **DRIFTED})
    os.chmod(".git/hooks/pre-commit", 0o755)
    with pytest.raises(subprocess.CalledProcessError) as refused:
        project.git("commit", "-am", "drift")
    assert "src/a.py:14" in refused.value.stderr
    project.write({"src/a.py": "# licence\n" + LOAD})
    project.git("commit", "-am", "licence")


def test_staged_check_sees_a_test_that_git_no_longer_tracks(project):
    project.git("rm", "-q", "--cached", "tests/test_a.py")
    assert "loads_defaults" in project.run("check", "--staged", status=1).stdout


def test_folder_that_gains_settings_needs_its_own_record(workspace):
    workspace.write(
        {"sub/m.py": module(["`f()` is 1."], code="from k import K\ndef f(): return K\n"), "k.py": "K = 1\n"}
    )
    Project().confirm(new=["."])
    workspace.write({"sub/module-harness.toml": "", "k.py": "K = 2\n"})
    with pytest.raises(HarnessError, match="confirm --new sub"):
        Project().check()
    Project().confirm(new=["sub"])
    assert Project().check().verdict == "pass"
