from tests.trials.manual.samples import (
    contained,
)


@contained
def test_listed_suites_run_without_arguments(workspace):
    case = '[[case]]\nid = "{}"\ncommand = "{}"\n'
    workspace.write({"e2e/a.toml": case.format("same", "true") + case.format("own", "true")})
    workspace.write({"e2e/b.toml": case.format("same", "false"), "module-harness.toml": ""})
    assert "list some under `suites`" in workspace.run("run", status=2).stderr
    workspace.write({"module-harness.toml": 'suites = ["e2e"]'})
    report = workspace.json("run", "--json", "--junit", "all.xml", status=1)
    grades = [(case["suite"], case["id"], case["grade"]) for case in report["cases"]]
    assert grades == [("e2e/a.toml", "same", "pass"), ("e2e/a.toml", "own", "pass"), ("e2e/b.toml", "same", "fail")]
    assert (report["totals"]["passed"], report["totals"]["failed"]) == (2, 1)
    assert workspace.read("all.xml").count("<testcase") == 3
    assert workspace.run("run", "--case", "own", cwd="e2e").stdout.startswith("case=own grade=pass")
    assert "did you mean `own`" in workspace.run("run", "--case", "owm", status=2).stderr
