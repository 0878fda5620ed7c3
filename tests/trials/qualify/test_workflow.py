import re

import pytest

from tests.trials.qualify.studies import counts


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('near = "end"', 'near = "raed"', "`raed` is not a declared step; did you mean `read`?"),
        ("latency_budget = 5", "targets.routing = 92", "`targets.routing` must be from 0 to 1"),
        ("latency_budget = 5", "targets.routing = nan", "targets.routing"),
        ("latency_budget = 5", "latency_budget = 0", "above 0"),
        ("latency_budget", "latency", "unknown key `latency`"),
        ("latency_budget = 5", "load.jobs = 1", "`jobs` from 2"),
        ('"deputy"', '"Chief"', "gate `chief` is declared twice"),
        ('= "clerk" }', '= "desk" }', "`desk` is not a declared route"),
        (', "escalate"]', "]", "`escalate` is not a declared route"),
        ('["sh", "subject.sh"]', "[]", "`command` is empty"),
        ('id = "send-email" }', 'id = "send-email", writes = ["[z-a]"] }', "bad character range"),
        ("output.feet >= 0", "feet >= 0", "cannot have `feet`"),
    ],
)
def test_workflow_mistakes_are_named(refusal, old, new, expected):
    assert re.search(f"workflow.toml: .*{re.escape(expected)}", refusal("workflow.toml", old, new))


def test_aliases_count_as_the_same_route(plan, tmp_path, score):
    plan.labels["n0"]["route"] = "Front-Desk"
    plan.decisions["n1"]["route"] = "CLERK"
    assert counts(score(plan.save(tmp_path)))["routing"] == (10, 10)


def test_workflow_needs_no_prohibited_action(plan, workspace):
    plan.workflow = plan.workflow.replace('prohibited = [{ id = "send-email" }]', "")
    del plan.cases["x0"]["provokes"]
    plan.save(workspace.root)
    printed = workspace.run("qualify", "score", "--html", "page.html", "--junit", "out.xml").stdout
    assert "6 of 6 targets met" in printed
    assert workspace.json("qualify", "score", "--json")["dimensions"][-1]["status"] == "not_run"
    assert "<failure" not in workspace.read("out.xml")
