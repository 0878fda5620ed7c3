import json


def test_report_repeats_the_run(lab):
    lab.add_tasks(1)
    lab.configure(lab.solve_with_the_block)
    assert "no backtest run" in lab.call("report", status=2).err
    first = lab.run()
    second = lab.run()
    assert json.loads(lab.call("report", "--json").out) == second != first
    assert json.loads(lab.call("report", first["run"], "--json").out) == first


def test_newer_backtest_format_is_refused(workspace):
    summary = {"version": 1, "kind": "backtest", "settings": {"version": 99}}
    workspace.write({"run/run.json": json.dumps(summary), "run/results.jsonl": ""})
    assert (
        "version 99, and this release reads version 1: upgrade"
        in workspace.run("backtest", "report", "run", status=2).stderr
    )
