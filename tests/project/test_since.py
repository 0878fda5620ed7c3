import os
import random
from collections import Counter

import pytest

from module_harness import Project
from tests.random_projects import edit_project, start_project
from tests.samples import LOAD, SAVE, module, since

ONLY_WITH_SINCE = ("removed-harness", "changed-symbol")


def edit(project, old, new):
    project.write({"src/a.py": project.read("src/a.py").replace(old, new)})


def severities(project):
    return [finding["severity"] for finding in project.json("check", "--since", "HEAD", "--format", "json")["findings"]]


def test_only_new_findings_are_reported(project):
    project.write({"src/old.py": module(code=SAVE + "def new(): ..."), "src/untracked.py": module(["`gone`"])})
    assert since(project, status=1) == [("unmentioned-symbol", "new"), ("stale-mention", "gone")]


def test_deleted_test_is_reported_since(project):
    os.remove("tests/test_a.py")
    assert since(project, status=1) == [("untested-eval", "loads_defaults")]


def test_signature_and_body_changes_differ(project):
    edit(project, "return path", "return path or None")
    assert severities(project) == ["note"]
    project.run("check", "--since", "HEAD", "--strict", status=0)
    edit(project, "def load(path)", "def load(path, strict=False)")
    assert severities(project) == ["warning"]


def test_reformatting_is_not_a_change(workspace):
    workspace.write({"a.py": module(["`f`"], code="def f(a, b='x'):\n    return a + b\n")})
    workspace.commit()
    code = 'def f(\n    a,  # why\n    b="x",\n):\n    """New."""\n    return (\n        a + b\n    )\n'
    workspace.write({"a.py": module(["`f`"], code=code)})
    assert since(workspace) == []


def test_indentation_that_changes_meaning_is_a_change(workspace):
    workspace.write({"a.py": module(["`f`"], code="def f(a):\n    if a:\n        g()\n        h()\n")})
    workspace.commit()
    workspace.write({"a.py": module(["`f`"], code="def f(a):\n    if a:\n        g()\n    h()\n")})
    assert since(workspace) == [("changed-symbol", "f")]


def test_changed_method_is_not_a_changed_class(workspace):
    workspace.write({"a.py": module(["`A`", "`A.f`"], code="class A:\n    def f(self): ...\n")})
    workspace.commit()
    workspace.write({"a.py": module(["`A`", "`A.f`"], code="class A:\n    def f(self, x): ...\n")})
    assert since(workspace) == [("changed-symbol", "A.f")]


def test_editing_the_entry_clears_the_change(project):
    edit(project, "def load(path)", "def load(path, strict=False)")
    edit(project, "reads it", "reads it, strictly if asked")
    assert since(project) == []


def test_diff_since_lists_entries_and_metrics(project):
    project.write(
        {
            "src/a.py": LOAD.replace("reads it", "parses it\n- Fast").replace(
                "- loads_defaults: no file → defaults\n", ""
            )
            + SAVE
        }
    )
    result = project.json("diff", "src/a.py", "--since", "HEAD", "--json")
    changes = [(entry["section"], entry["change"], entry["after"]) for entry in result["entries"]]
    assert changes == [
        ("spec", "changed", "`load(path)` parses it"),
        ("spec", "added", "Fast"),
        ("evals", "removed", None),
    ]
    assert (result["before"]["drift_score"], result["after"]["drift_score"]) == (0, 0.5)
    assert "Drift: 50% → 67%" in project.run("diff", "--since", "HEAD").stdout


def test_renamed_file_changes_no_entry(project):
    project.git("mv", "src/a.py", "src/b.py")
    assert project.json("diff", "--since", "HEAD", "--json")["entries"] == []


def kinds(report):
    return Counter((finding.file, finding.rule, finding.subject, finding.severity) for finding in report.findings)


@pytest.mark.parametrize("seed", range(4))
def test_since_reports_what_two_checks_differ_by(workspace, seed):
    chance = random.Random(seed)
    start_project(workspace, chance)
    for _ in range(8):
        workspace.commit()
        before = kinds(Project().check())
        edit_project(workspace, chance)
        workspace.git("add", "-A")
        if "R" in workspace.git("diff", "--cached", "--name-status", "--diff-filter=R"):
            continue
        # An error that is now only a warning is not new.
        before.update({(*kind[:3], "warning"): count for kind, count in before.items() if kind[3] == "error"})
        reported = kinds(Project().check(since="HEAD"))
        of_plain_rules = {kind: count for kind, count in reported.items() if kind[1] not in ONLY_WITH_SINCE}
        assert of_plain_rules == kinds(Project().check()) - before


def test_deleted_folder_breaks_a_link_since(workspace):
    workspace.write({"a.py": module(["Reads [the data](data/)"]), "data/deep/a.txt": ""})
    workspace.commit()
    workspace.git("rm", "-rq", "data")
    assert since(workspace, status=1) == [("broken-link", "data/")]


def test_change_of_settings_answers_for_what_it_adds(project):
    project.write({"bare.py": SAVE})
    project.commit()
    project.write({"module-harness.toml": 'require = ["bare.py"]'})
    assert since(project, status=1) == [("missing-harness", "")]
