from module_harness import Project
from tests.samples import module, suite


def test_each_eval_has_one_state(workspace):
    evals = {
        "runs": "covered",
        "rests": "skipped",
        "lacks": "untested",
        "points (aspirational) (test: test_gone)": "dead-link",
        "later (aspirational)": "aspirational",
        "speed [range: 1..2]": "measured",
        "counts [boolean]": "covered",
    }
    tests = suite("runs", "counts") + "@pytest.mark.skip\n" + suite("rests")
    workspace.write({"a.py": module(evals=evals), "test_a.py": tests})
    assert [row.state for row in Project().coverage().modules[0].evals] == list(evals.values())
