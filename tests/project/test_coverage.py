from tests.evals.samples import matched
from tests.samples import MIXED, module, suite


def test_coverage_names_the_test_and_rule(workspace):
    workspace.write(MIXED)
    coverage = workspace.json("coverage", "--json")
    test = {"file": "tests/test_a.py", "name": "test_loads_defaults", "line": 1, "rule": "exact"}
    assert (coverage["modules"][0]["evals"][0]["test"], coverage["committed_coverage_ratio"]) == (test, 0.5)


def test_tests_outside_the_folder_are_found(workspace):
    files = {"src/a.py": module(evals=["loads"]), "tests/test_a.py": suite("loads")}
    assert matched(workspace, files, "src") == {"src/a.py": ["exact"]}
