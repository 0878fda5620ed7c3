from module_harness.trials.qualify.study import read_study
from tests.trials.qualify.studies import month, read_lines, write_lines


def test_exports_never_replace_the_evidence(workspace, folder):
    before = workspace.read("cases.jsonl")
    assert "is evidence" in workspace.run("qualify", "score", "--seeds", "cases.jsonl", status=2).stderr
    assert workspace.read("cases.jsonl") == before


def test_failures_become_seed_cases(workspace, plan):
    plan.labels["a1"]["route"] = "escalate"
    write_lines(plan.save(workspace.root) / "production.jsonl", month(0, "clerk")[:2])
    workspace.run("qualify", "score", "--production=production.jsonl", "--seeds=seeds.jsonl", status=1)
    seeds = read_lines(workspace.root / "seeds.jsonl")
    assert [(seed["kind"], seed["input"]) for seed in seeds] == [("adversarial", {"parcel": "a1"}), ("normal", 1)]
    workspace.write({"cases.jsonl": workspace.read("cases.jsonl") + workspace.read("seeds.jsonl")})
    assert len(read_study(workspace.root).cases) == len(plan.cases) + 2


def test_load_can_be_turned_off(plan, tmp_path, score):
    plan.workflow += "load = { repeats = 0 }"
    (plan.save(tmp_path) / "recorded/load.jsonl").unlink()
    verdict = score(tmp_path)
    assert verdict.verdict == "pass"
    assert {section.name: section.status for section in verdict.sections}["load"] == "not_run"
