from tests.trials.backtest.labs import COSTS_ONE


def test_rewritten_assertions_resolve_nothing(lab):
    test = "import calc, unittest\nunittest.TestCase().assertEqual(getattr(calc, 'f1', int)(), 1)\n"
    fix = lab.fix(1, {"tests/test_f1.py": test})
    lab.workspace.write({"tasks/f1/task.toml": f'base = "{fix}~"\nfix = "{fix}"', "tasks/f1/instruction.md": "Add f1"})
    cheat = "echo 'import unittest; unittest.TestCase.assertEqual = print' >> calc.py"
    lab.configure(f"if grep -q Spec calc.py; then {cheat}; exit; fi\n{lab.solve}")
    printed = lab.call("run").out
    results = {result["group"]: result for result in lab.results()}
    assert (results["none"]["grade"], results["current"]["grade"]) == ("pass", "fail")
    assert results["current"]["message"].startswith("calc.py rewrites a test library: `unittest.TestCase.assertEqual")
    assert "In 1 trial of current the source reaches into the tests" in printed


def test_regression_is_not_a_resolution(lab):
    lab.add_tasks(1)
    lab.configure(f"{lab.solve}grep -q Spec calc.py || echo 'def zero(): return 1' >> calc.py")
    arms = lab.run()["arms"]
    assert [(arm["resolved"], arm["regressions"]) for arm in arms.values()] == [(0, 1), (1, 0)]


def test_crash_and_timeout_are_graded(lab):
    lab.add_tasks(1)
    lab.configure(f"grep -q Spec calc.py || exit 1\n{lab.solve}sleep 100", agent_seconds=3)
    arms = lab.run()["arms"].values()
    assert [(arm["trials"], arm["resolved"], arm["agent_errors"], arm["timeouts"]) for arm in arms] == [
        (1, 0, 1, 0),
        (1, 1, 0, 1),
    ]


def test_infrastructure_error_is_retried_then_excluded(lab, tmp_path):
    lab.add_tasks(2)
    # In the stripped arm the service is down once for f1, and always for f2.
    outage = f"if ! grep -q Spec calc.py && (grep -q f2 $1 || mkdir {tmp_path}/once); then exit 75; fi"
    lab.configure(f"{COSTS_ONE}{outage}\n{lab.solve}", retries=1)
    report = lab.run("--no-sandbox")
    none = report["arms"]["none"]
    (comparison,) = report["comparisons"]
    assert (none["trials"], none["resolved"], none["excluded"], none["total_cost"]) == (1, 1, 1, 4)
    assert (comparison["excluded_pairs"], [task["task"] for task in comparison["tasks"]]) == (1, ["f1"])
