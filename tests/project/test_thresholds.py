from tests.samples import CLEAN, SAVE, module


def test_thresholds_hold_for_the_whole_project(workspace):
    workspace.write(CLEAN | {"bare.py": SAVE, "module-harness.toml": "[thresholds]\nmin-completeness = 0.6"})
    assert "completeness 0.5 is below" in workspace.run("check", status=1).stdout
    workspace.run("check", "--min-completeness", "0.5", status=0)
    workspace.run("check", "bare.py", status=0)


def test_threshold_that_cannot_be_measured_is_missed(workspace):
    workspace.write({"bare.py": SAVE})
    assert "no module with a harness" in workspace.run("check", "--max-drift", "0.1", status=1).stdout


def test_typed_eval_does_not_miss_the_least_coverage(workspace):
    workspace.write({"a.py": module(evals=["speed [range: 1..2]"])})
    assert "1 typed eval" in workspace.run("check", "--min-coverage", "1", status=0).stdout
    workspace.write({"b.py": module(evals=["later (aspirational)"])})
    assert "with aspirational evals counted" in workspace.run("check", "--min-coverage", "1", status=1).stdout
