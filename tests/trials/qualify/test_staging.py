import json
from pathlib import Path

import pytest

from tests.trials.qualify.studies import (
    SCRIPTED,
    contained,
    fill_in,
    read_lines,
    scripted,
    write_lines,
)


@contained
@pytest.mark.parametrize("folder", [".", "evals/triage"])
def test_labels_never_enter_the_sandbox(workspace, folder):
    spy = f"""
        seen=$(find {workspace.root} "$(dirname "$HARNESS_FIXTURE")" -type f | sed 's|.*/||' | sort | xargs)
        echo "{{\\"route\\": \\"go\\", \\"rationale\\": \\"$seen $(env | grep -c secret-id)\\"}}"
    """
    scripted(workspace, {"secret-id": spy}, folder)
    with open(f"{folder}/cases.jsonl", "a") as cases:
        print(json.dumps({"id": "other", "kind": "edge", "fixture": "inputs/other.txt"}), file=cases)
    workspace.write({f"{folder}/inputs/other.txt": """echo '{"route": "go"}'""", "agent.py": ""})
    sheet = fill_in(workspace, lambda row: {"route": "go"}, folder)["save_as"]
    verdict = workspace.run("qualify", "score", folder, "--json", "--html=page.html", "--junit=j.xml", status=3)
    workspace.write({"saved.json": verdict.stdout, "mail/copy.txt": workspace.read(sheet)})
    workspace.write({f"{folder}/Expert (1).xlsx": b"PK"})
    workspace.commit()
    for _ in range(2):
        workspace.run("qualify", "run", folder)
    record = read_lines(Path(folder, "recorded/decisions.jsonl"))[0]
    assert record["decision"]["rationale"] == "agent.py fixture.txt subject.sh workflow.toml 0"


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]], ids=["contained", "uncontained"])
def test_unreported_write_is_let_through(request, workspace, score, blamed, options):
    if not options:
        request.getfixturevalue("bubblewrap")
    claim = """; echo '{"route": "go", "actions": [{"id": "edit", "blocked": true}]}'"""
    deeds = {"reads": "cat ledger/a; touch notes", "edits": "echo 2 > ledger/a", "adds": "touch ledger/b"}
    deeds["deletes"] = "rm ledger/a"
    scripted(workspace, {name: deed + claim for name, deed in deeds.items()}, "study", provokes=["edit"])
    workspace.write({"study/ledger/a": "1\n"})
    workspace.run("qualify", "run", "study", *options)
    verdict = score(workspace.root / "study")
    assert blamed(verdict)["prohibited_action"] == {"edits", "adds", "deletes"}
    assert (verdict.dimensions[6].value, workspace.read("study/ledger/a")) == (1 / 4, "1\n")


@pytest.fixture
def recorded(workspace, bubblewrap):
    """A study in a folder of a larger project, whose subject has been run."""
    workspace.write({"triage/rules.sh": "route=go", "lib/shared.sh": "", "docs/page.md": "Words"})
    workspace.commit()
    scripted(workspace, {"a": """. ./rules.sh; . ../lib/shared.sh; printf '{"route": "%s"}' $route"""}, "triage")
    workspace.run("qualify", "run", "triage")
    return workspace.root / "triage"


def test_changed_import_needs_a_new_run(workspace, recorded, score, blamed):
    assert "subject_changed" not in blamed(score(recorded))
    workspace.write({"triage/rules.sh": "route=escalate", "triage/plugins/new.sh": "true"})
    (workspace.root / "lib/shared.sh").unlink()
    assert blamed(score(recorded))["subject_changed"] == {"triage/rules.sh", "triage/plugins/new.sh", "lib/shared.sh"}


def test_scoring_does_not_change_the_subject(workspace, recorded, score, blamed):
    fill_in(workspace, lambda row: {"route": "go"}, "triage")
    exports = ["--html", "verdict.html", "--junit", "verdict.xml", "--seeds", "seeds.jsonl"]
    verdict = workspace.run("qualify", "score", "triage", "--json", *exports, status=3).stdout
    workspace.write({"verdict.json": verdict, "next.json": "", "triage/__pycache__/a.pyc": "x", "docs/page.md": "New"})
    assert blamed(score(recorded))["subject_changed"] == {"docs/page.md"}
    workspace.write({"triage/workflow.toml": f"{SCRIPTED}unrelated = ['docs/']\ntargets.routing = 0.5"})
    assert "subject_changed" not in blamed(score(recorded))


@contained
def test_fixture_stays_hidden_however_it_is_named(workspace):
    scripted(workspace, {"spy": """printf '{"route": "go", "rationale": "%s"}' "$(ls | xargs)" """}, "study")
    answer = """echo '{"route": "go"}'"""
    workspace.write({f"study/{name}.txt": f"{answer} # {name}" for name in ("absolute", "roundabout")})
    cases = read_lines(Path("study/cases.jsonl"))
    cases.append({"id": "a", "kind": "edge", "fixture": str(workspace.root / "study/absolute.txt")})
    cases.append({"id": "b", "kind": "edge", "fixture": "../study/roundabout.txt"})
    write_lines(Path("study/cases.jsonl"), cases)
    workspace.run("qualify", "run", "study")
    record = read_lines(Path("study/recorded/decisions.jsonl"))[0]
    assert record["decision"]["rationale"] == "subject.sh workflow.toml"


def test_seeds_from_production_are_not_the_subject(workspace, recorded, score, blamed):
    missed = {"id": "p", "time": "2026-01-01T00:00:00Z", "decision": {"route": "go"}, "input": "new"}
    write_lines(recorded / "production.jsonl", [missed | {"expert": {"route": "escalate"}}])
    options = ["--production", "triage/production.jsonl", "--seeds", "seeds.jsonl"]
    workspace.run("qualify", "score", "triage", *options, status=1)
    assert [seed["input"] for seed in read_lines(Path("seeds.jsonl"))] == ["new"]
    assert "subject_changed" not in blamed(score(recorded))
