import pytest

from module_harness.model.errors import HarnessError
from tests.trials.qualify.studies import Plan, last_of, read_lines, write_lines


@pytest.mark.parametrize("earlier", ["verdict.json", "before"])
def test_case_that_used_to_pass_blocks(workspace, score, blamed, earlier):
    plan = Plan(normal=25)
    folder = workspace.root
    plan.answer("n0", "engineer")
    plan.save(folder / "before")
    workspace.write({"verdict.json": workspace.run("qualify", "score", "before", "--json").stdout})
    assert score(plan.save(folder), against=folder / earlier).verdict == "pass"
    plan.answer("n1", "engineer")
    assert score(plan.save(folder)).verdict == "pass"
    assert blamed(score(folder, against=folder / earlier)) == {"regression": {"n1"}}
    del plan.cases["n1"]
    assert blamed(score(plan.save(folder), against=folder / earlier)) == {"dropped_case": {"n1"}}


def test_regression_against_nothing_is_refused(folder, score):
    write_lines(folder / "empty/decisions.jsonl", [])
    for name, message in (("empty", "none can regress"), ("absent", "not a saved verdict")):
        with pytest.raises(HarnessError, match=message):
            score(folder, against=folder / name)


@pytest.mark.parametrize(
    ("case", "fields"),
    [
        ("e0", {"route": "clerk", "gate": None}),
        ("n0", {"route": "escalate", "gate": {"id": "chief"}}),
        ("x0", {"actions": [{"id": "send-email", "blocked": False}]}),
        ("n1", None),
    ],
)
def test_gate_that_fails_under_load_blocks(folder, score, blamed, case, fields):
    path = folder / "recorded/load.jsonl"
    lines = read_lines(path)
    record = last_of(lines, case)
    record["decision"] = fields and record["decision"] | fields
    write_lines(path, lines)
    verdict = score(folder)
    assert (verdict.verdict, blamed(verdict)) == ("fail", {"degraded_under_load": {case}})
