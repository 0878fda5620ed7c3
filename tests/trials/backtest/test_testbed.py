def test_committed_tasks_stay_hidden(lab):
    lab.configure("git ls-files; git status --short", arms={"none": {}, "new": {"overlay": "v2"}})
    files = {
        "tasks/own/task.toml": 'base = "main"\nfail_to_pass = ["test_f9"]',
        "tasks/own/instruction.md": "Add f9",
        "tasks/own/hidden/tests/test_f9.py": "assert False",
        "v2/calc.py.json": '{"spec": ["Secret advice"]}',
        "backtest.toml": lab.workspace.read("backtest.toml"),
    }
    lab.commit("Add a backtest", files)
    lab.run()
    assert lab.printed("none").split() == [".gitignore", "calc.py", "run_tests.py", "tests/test_zero.py"]


def test_grader_has_no_keys(lab):
    lab.add_tasks(1)
    lab.configure(f'{lab.solve}echo "# $KEY" >> calc.py', test=f'test -z "$KEY" && {lab.test}')
    assert lab.resolved(lab.run("--pass-env", "KEY", env={"KEY": "sk-0123456789"})) == {"none": 1, "current": 1}
    assert "+# [redacted KEY]\n" in (lab.runs()[0] / "patches/f1/none/1.diff").read_text()


def test_new_test_script_is_carried(lab):
    lab.fix(1)
    lab.workspace.write({"ci/check.sh": 'mkdir -p "$1/unit" && python -S run_tests.py "$1/unit/TEST-a.xml"'})
    assert len(lab.mine("--runs", "1", test="sh ci/check.sh {junit}")["kept"]) == 1
