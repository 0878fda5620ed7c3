from tests.samples import module


def test_short_budget_keeps_contracts_first(workspace):
    text = module(
        [f"Does thing number {number}" for number in range(40)], ["an_eval_with_a_long_name"], "", ["Never writes"]
    )
    workspace.write({"a.py": text, "b.py": text})
    shown = workspace.run("context", "--budget", "50").stdout
    assert len(shown.encode()) <= 200
    assert shown.count("Never writes") == 2
    assert "an_eval" not in shown
    assert shown.endswith("more left out)\n")
