def test_drift_uses_one_fixed_harness(lab):
    lab.add_tasks(1)
    lab.workspace.write(
        {"idle/calc.py.json": '{"contracts": ["Rest"]}', "gone/calc.py.json": '{"contracts": ["Rename"]}'}
    )
    # Where there is a block the agent brings it up to date, which must not count.
    script = f"""grep -q Rest calc.py && exit; grep -q Rename calc.py && exec sed -i s/zero/nil/ calc.py
    {lab.solve}sed -i 's/is 0/and `f1()`/' calc.py"""
    arms = {"none": {"harness": "strip"}, "current": {}, "idle": {"overlay": "idle"}, "gone": {"overlay": "gone"}}
    lab.configure(script, arms=arms)
    drift = {name: (arm["drift_score"], arm["stale"]) for name, arm in lab.run()["arms"].items()}
    assert drift == {"none": (0.5, 0), "current": (0.5, 0), "idle": (0, 0), "gone": (1, 1)}
