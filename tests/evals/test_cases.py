import subprocess
import sys

import pytest

from module_harness import Project
from tests.claims.samples import edit, in_doubt
from tests.evals.samples import CASES, STORE, SUITE
from tests.samples import module, suite

PAGES = {
    "suite.toml": SUITE,
    "use.md": "# Use\n\n<!-- harness: eval=store.py::keeps -->\n```console\n$ touch ran\n```\n",
    "use.rst": "Use\n\n.. harness: eval=./store.py::keeps\n\n::\n\n    $ touch ran\n",
}


def listing(name):
    key = "suites" if name.endswith(".toml") else "manuals"
    return {"store.py": STORE, name: PAGES[name], "module-harness.toml": f'{key} = ["{name}"]\n'}


def findings(**options):
    return [(finding.rule, finding.file, finding.line) for finding in Project().check(**options).findings]


@pytest.mark.parametrize(("name", "line"), [("suite.toml", 3), ("use.md", 5), ("use.rst", 6)])
def test_case_that_names_an_eval_is_its_test(workspace, name, line):
    workspace.write(listing(name))
    assert findings() == []
    (covered,) = Project().coverage(["store.py"]).modules[0].evals
    assert (covered.state, covered.test.file, covered.test.line, covered.test.rule) == ("covered", name, line, "named")
    assert not (workspace.root / "ran").exists()
    workspace.write({"module-harness.toml": ""})
    assert findings() == [("untested-eval", "store.py", 9)]


@pytest.mark.parametrize(("name", "line"), [("suite.toml", 6), ("use.md", 3), ("use.rst", 3)])
@pytest.mark.parametrize(
    ("old", "new", "reason"), [("::keeps", "::keep", "did you mean `keeps`"), ("store.py::", "gone.py::", "no source")]
)
def test_name_of_no_eval_is_a_broken_link(workspace, name, line, old, new, reason):
    workspace.write(listing(name))
    edit(workspace, name, old, new)
    assert set(findings()) == {("untested-eval", "store.py", 9), ("broken-link", name, line)}
    assert reason in workspace.run("check", status=1).stdout
    workspace.run("check", "--update-baseline")
    assert findings() == []


def test_name_without_a_path_is_a_broken_link(workspace):
    workspace.write(CASES | {"suite.toml": SUITE.replace('"store.py::keeps"', '"store.py::keeps", "keeps"')})
    assert findings() == [("broken-link", "suite.toml", 6)]


def test_case_mends_a_skipped_test_but_no_dead_link(workspace):
    skipped = "import pytest\n@pytest.mark.skip\ndef test_keeps(): ...\n"
    workspace.write(CASES | {"test_store.py": skipped})
    assert findings() == []
    workspace.write({"store.py": module(evals=["keeps (test: test_gone)"])})
    assert findings() == [("broken-link", "store.py", 9)]


@pytest.mark.parametrize(
    ("name", "old"), [("test_store.py", "True"), ("suite.toml", "touch ran"), ("use.md", "touch ran")]
)
def test_source_test_and_every_case_are_evidence(workspace, name, old):
    settings = 'suites = ["suite.toml"]\nmanuals = ["use.md"]\n'
    workspace.write({"store.py": STORE, "test_store.py": suite("keeps"), "module-harness.toml": settings} | PAGES)
    assert Project().coverage().modules[0].evals[0].test.rule == "exact"
    Project().confirm(new=["."])
    assert in_doubt() == {}
    edit(workspace, name, old, "other")
    assert in_doubt() == {"keeps": "suspect"}


@pytest.mark.parametrize("name", PAGES)
def test_cases_are_seen_through_the_overlay(workspace, name):
    misspelt = PAGES[name].replace("::keeps", "::keep")
    workspace.write(listing(name))
    workspace.commit()
    both = {"untested-eval", "broken-link"}
    assert {rule for rule, _, _ in findings(unsaved={name: misspelt.encode()})} == both
    workspace.write({name: misspelt})
    assert {rule for rule, _, _ in findings(since="HEAD")} >= both
    assert findings(staged=True) == []
    workspace.git("add", name)
    workspace.write({name: PAGES[name]})
    assert {rule for rule, _, _ in findings(staged=True)} >= both
    workspace.git("commit", "-m", "misspell")
    workspace.write({name: misspelt + "\n"})
    assert findings(since="HEAD") == []


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("suite.toml", '"set_get"', "set_get", "not valid TOML"),
        ("suite.toml", '["store.py::keeps"]', '"store.py::keeps"', "line 3: `evals` must be a list"),
        ("use.md", "harness:", "harness: skpi", "line 3: `skpi` is not a directive"),
    ],
)
def test_unreadable_case_file_is_an_error(workspace, name, old, new, reason):
    workspace.write(listing(name))
    edit(workspace, name, old, new)
    assert ("unreadable-file", name, 1) in findings()
    assert reason in workspace.run("check", status=1).stdout


def test_project_that_lists_nothing_imports_none_of_this(workspace):
    workspace.write(CASES | {"module-harness.toml": ""})
    script = "import sys, module_harness; module_harness.Project().check(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "evals.finder" in loaded
    assert not [name for name in ("evals.case", "workspace.listed", "markup.manuals") if name in loaded]


def test_manual_may_also_be_a_tracked_page(workspace):
    workspace.write(listing("use.md") | {"use.md": "# Use\n\nIt is in `store.py`.\n\n" + PAGES["use.md"]})
    Project().confirm(new=[".", "use.md"])
    assert findings() == []
    edit(workspace, "use.md", "touch ran", "true")
    assert in_doubt()["keeps"] == "suspect"
    edit(workspace, "use.md", "::keeps", "::keep")
    assert findings(paths=["use.md"]).count(("broken-link", "use.md", 7)) == 1
