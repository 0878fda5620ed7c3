from tests.trials.qualify.studies import contained


@contained
def test_starter_runs_and_says_what_is_missing(workspace):
    workspace.run("qualify", "init", "new")
    assert "request-3: escalate" in workspace.run("qualify", "run", "new").stdout
    verdict = workspace.json("qualify", "score", "new", "--json", status=3)
    checks = {blocker["check"] for blocker in verdict["blockers"]}
    assert checks == {"too_few_cases", "uncovered_category", "no_label", "unmeasured"}


def test_init_never_overwrites_a_file(workspace):
    workspace.write({"cases.jsonl": "mine"})
    assert "cases.jsonl exists" in workspace.run("qualify", "init", status=2).stderr
    assert [(path.name, path.read_text()) for path in workspace.root.iterdir()] == [("cases.jsonl", "mine")]
