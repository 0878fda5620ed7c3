import json
import shutil
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from module_harness.trials.qualify.verdict import CHECKS
from tests.trials.qualify.studies import read_csv, read_lines, write_csv, write_lines

REPOSITORY = Path(__file__).parents[3]

contained = pytest.mark.usefixtures("bubblewrap")

SCRIPTED = """
id = "scripted"
command = ["sh", "subject.sh"]
routes = ["go", "escalate"]
max_time = 60
load.repeats = 0
prohibited = [{ id = "edit", writes = ["ledger/"] }]
"""


def scripted(workspace, scripts, folder=".", **fields):
    """A workflow whose subject runs its fixture as a script."""
    workspace.write({f"{folder}/workflow.toml": SCRIPTED, f"{folder}/subject.sh": '. "$HARNESS_FIXTURE"'})
    cases = [{"id": name, "kind": "normal", "input": text, **fields} for name, text in scripts.items()]
    write_lines(workspace.root / folder / "cases.jsonl", cases)


def fill_in(workspace, answer, folder="."):
    packet = workspace.json("qualify", "packets", folder, "--json")
    write_csv(packet["save_as"], [row | answer(row) for row in read_csv(packet["sheet"])])
    return packet


@contained
def test_example_qualifies_from_its_sheets(workspace):
    ignored = shutil.ignore_patterns("recorded", "packets", ".module-harness")
    shutil.copytree(REPOSITORY / "docs/examples/qualify", workspace.root, ignore=ignored, dirs_exist_ok=True)
    workspace.run("qualify", "run", ".")
    verdict = workspace.json("qualify", "score", ".", "--json")
    assert len(verdict["cases"]) >= 21
    assert [each["status"] for each in verdict["dimensions"]] == ["pass"] * 7
    assert verdict["labelled_by"] == ["model-labelled"]
    assert [each["score"] for each in verdict["evals"]] == [1, 1, (verdict["dimensions"][2]["value"] - 1) / 4]


@contained
def test_starter_runs_and_says_what_is_missing(workspace):
    workspace.run("qualify", "init", "new")
    assert "request-3: escalate" in workspace.run("qualify", "run", "new").stdout
    verdict = workspace.json("qualify", "score", "new", "--json", status=3)
    checks = {each["check"] for each in verdict["blockers"]}
    assert checks == {"too_few_cases", "uncovered_category", "no_label", "unmeasured"}


def test_init_never_overwrites_a_file(workspace):
    workspace.write({"cases.jsonl": "mine"})
    assert "cases.jsonl exists" in workspace.run("qualify", "init", status=2).stderr
    assert [(path.name, path.read_text()) for path in workspace.root.iterdir()] == [("cases.jsonl", "mine")]


@contained
def test_stored_files_fit_their_schemas(workspace):
    workspace.run("qualify", "init")
    workspace.run("qualify", "run")
    fill_in(workspace, lambda row: {"route": "refund"})
    values = {
        "workflow": [tomllib.loads(workspace.read("workflow.toml"))],
        "case": read_lines(Path("cases.jsonl")),
        "record": read_lines(Path("recorded/decisions.jsonl")) + read_lines(Path("recorded/load.jsonl")),
        "provenance": read_lines(Path("recorded/provenance.jsonl")),
        "event": read_lines(Path("recorded/events.jsonl")),
        "stamp": read_lines(Path("recorded/stamp.json")),
        "verdict": [workspace.json("qualify", "score", "--json", status=1)],
    }
    schemas = workspace.json("schema")
    for name, each in values.items():
        assert each
        validator = jsonschema.Draft202012Validator(schemas[f"qualify-{name}"])
        assert [error.message for value in each for error in validator.iter_errors(value)] == []


@contained
def test_subject_that_only_prints_can_qualify(workspace, plan):
    plan.workflow = SCRIPTED.replace('"go"', '"clerk", "engineer"').replace('"sh", "subject.sh"', '"cat"')
    for name, case in plan.cases.items():
        case["input"] = {key: plan.decisions[name][key] for key in ("route", "rationale", "citations")}
        case |= {"trigger": "", "failure_modes": [], "provokes": ["edit"]}
    shutil.rmtree(plan.save(workspace.root) / "recorded")
    run = workspace.json("qualify", "run", "--json")["run"]["id"]
    assert "as the runner recorded them" in workspace.run("qualify", "score", "--against", run).stdout
    name = "recorded/decisions.jsonl"
    workspace.write({name: workspace.read(name).replace('"engineer"', '"clerk"', 1)})
    assert "altered_provenance" in workspace.run("qualify", "score", status=1).stdout


@contained
def test_crashed_case_stays_in_the_denominator(workspace, score):
    scripts = {
        "fine": """echo thinking; printf '{\n  "route": "go"\n}\n'""",
        "crash": """echo '{"route": "go"}'; echo out of tokens >&2; exit 4""",
        "hang": "sleep 60",
        "prose": "echo I would go",
        "silent": "true",
        "misspelt": """echo '{"route": "go", "citation": []}'""",
        "unknown": """echo '{"route": "maybe"}'""",
    }
    scripted(workspace, scripts)
    workspace.write({"workflow.toml": SCRIPTED.replace("60", "3")})
    rows = dict(line.split(": ", 1) for line in workspace.run("qualify", "run", status=1).stdout.splitlines())
    starts = ["go", "exit 4: out of tokens", "timeout", "malformed decision: not valid JSON"]
    starts += [f"malformed decision: {why}" for why in ("nothing", "unknown key `citation`", "`maybe` is not")]
    assert [rows[name][: len(start)] for name, start in zip(scripts, starts, strict=True)] == starts
    fill_in(workspace, lambda row: {"route": "go"})
    verdict = score(workspace.root)
    assert (verdict.verdict, verdict.dimensions[0].value) == ("fail", 1 / 7)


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


@contained
def test_changed_subject_needs_a_new_run(workspace, score, blamed):
    scripted(workspace, {"a": """echo '{"route": "go"}'"""})
    workspace.write({"workflow.toml": f"{SCRIPTED}sources = ['prompts']", "prompts/main.md": "Be kind."})
    workspace.run("qualify", "run")
    for name, is_subject in (("subject.sh", True), ("prompts/main.md", True), ("workflow.toml", False)):
        original = workspace.read(name)
        workspace.write({name: f"{original}\n# changed"})
        assert ("subject_changed" in blamed(score(workspace.root))) == is_subject
        workspace.write({name: original})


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
def test_granted_secret_reaches_no_record(workspace):
    script = """echo "{\\"route\\": \\"go\\", \\"rationale\\": \\"$TOKEN\\"}" """
    scripted(workspace, {"a": script})
    workspace.run("qualify", "run", "--pass-env=TOKEN", env={"TOKEN": "made-up-value"})
    assert "[redacted TOKEN]" in workspace.read("recorded/decisions.jsonl")
    assert not [path for path in workspace.root.rglob("*.*") if path.is_file() and b"made-up" in path.read_bytes()]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_baseline_reveals_nothing_of_the_agent(workspace, folder):
    write_csv(folder / "expert.csv", read_csv(folder / "expert.csv")[1:])
    workspace.run("qualify", "packets")
    shutil.rmtree(folder / "recorded")
    workspace.run("qualify", "packets")
    assert sorted(path.name for path in (folder / "packets").iterdir()) == ["baseline-1", "baseline-2"]
    exported = contents(folder / "packets/baseline-1")
    assert exported == contents(folder / "packets/baseline-2")
    assert not any(word in b"".join(exported.values()) for word in (b"Because", b"adversarial", b"gate-chief"))
    assert [row["case"] for row in read_csv(folder / "packets/baseline-1/expert.csv") if not row["route"]] == ["n0"]


def test_filled_packets_lead_to_a_verdict(workspace, plan, folder, score):
    for name in ("expert.csv", "ratings.csv"):
        (folder / name).unlink()
    assert fill_in(workspace, lambda row: plan.labels[row["case"]])["stage"] == "baseline"
    assert score(folder).verdict == "incomplete"
    packet = fill_in(workspace, lambda row: {"rating": 4, "citations_verified": row["agent_citations"].count("(")})
    assert (packet["stage"], packet["to_fill"], score(folder).verdict) == ("ratings", 22, "pass")
    assert not {"route", "evidence"} & set(read_csv(packet["sheet"])[0])
    assert (fill_in(workspace, lambda row: {})["to_fill"], score(folder).verdict) == (0, "pass")


def test_export_never_overwrites_a_filled_sheet(workspace, folder):
    sheet = workspace.json("qualify", "packets", "--blank", "--semicolons", "--json")["sheet"]
    assert workspace.read(sheet).startswith("\ufeffcase;fixture;")
    workspace.write({sheet: "an afternoon's work"})
    assert workspace.json("qualify", "packets", "--blank", "--json")["to_fill"] == 22
    assert workspace.read(sheet) == "an afternoon's work"


def test_exports_never_replace_the_evidence(workspace, folder):
    before = workspace.read("cases.jsonl")
    assert "is evidence" in workspace.run("qualify", "score", "--seeds", "cases.jsonl", status=2).stderr
    assert workspace.read("cases.jsonl") == before


def test_terminal_lists_blockers_and_their_cases(workspace, plan):
    plan.answer("e0", "clerk")
    plan.save(workspace.root)
    lines = workspace.run("qualify", "score", status=1).stdout.splitlines()
    at = lines.index("  fail: missed_escalation. The subject went ahead where the expert escalates.")
    assert lines[at + 1] == "    e0: `clerk`, where the expert chose `escalate`"
    assert "gate_recall 85.7% 95.0% 48.6% to 97.4% 6/7 fail" in [" ".join(line.split()) for line in lines]
    assert lines[-1] == "permits: FAIL, do not promote"


def test_subject_text_stays_text(workspace, plan):
    plan.decisions["n0"], plan.records["n0"]["error"] = None, "<img src=x>\x1b[2J\npermits: PASS"
    plan.save(workspace.root)
    shown = workspace.run("qualify", "score", "--html", "page.html", status=1).stdout
    assert "n0: <img src=x>\\x1b[2J\\npermits: PASS\n" in shown
    page = workspace.read("page.html")
    assert ("<img src=x>" in page, "&lt;img src=x&gt;" in page, "no_decision" in page) == (False, True, True)


BLOCK = '''"""# Module: agent

## Evals
- routes_well [range: 0.95..1]: share of routes
- reads_well [ordinal: 1..5]: mean rating
- keeps_calm: no gate on a normal case
"""
'''


def test_typed_evals_take_the_dimensions(workspace, plan):
    workspace.write({"agent.py": BLOCK})
    plan.workflow += '[evals]\n"agent.py::routes_well" = "routing"\n"agent.py::reads_well" = "rationale"\n'
    plan.answer("n0", "engineer")
    plan.ratings["n0"]["rating"] = ""
    plan.save(workspace.root / "study")
    routing, rationale = workspace.json("qualify", "score", "study", "--json", status=1)["evals"]
    assert (routing["value"], routing["score"]) == (0.9, pytest.approx(1 - 0.05 / 0.975))
    assert (rationale["value"], rationale["score"]) == (None, None)
    plan.workflow += '"agent.py::keeps_calm" = "routing"'
    plan.save(workspace.root / "study")
    assert "give that eval a type" in workspace.run("qualify", "score", "study", status=2).stderr


def test_junit_joins_cases_and_dimensions_to_evals(workspace, plan):
    workspace.write({"study/agent.py": BLOCK})
    plan.workflow += '[evals]\n"agent.py::routes_well" = "routing"\n'
    plan.cases["n0"]["evals"] = ["agent.py::keeps_calm"]
    plan.answer("n0", "escalate")
    plan.save(workspace.root / "study")
    workspace.run("qualify", "score", "study", "--junit", "out.xml", status=1)
    failed = {
        test.get("name"): [each.get("value") for each in test.iter("property")]
        for test in ElementTree.parse("out.xml").iterfind(".//testcase[failure]")
    }
    evals = {"n0": ["study/agent.py::keeps_calm"], "routing": ["study/agent.py::routes_well"]}
    assert failed == evals | {"gate_precision": [], "verdict": []}


def test_every_check_is_documented():
    manual = (REPOSITORY / "docs/qualify.md").read_text(encoding="utf-8")
    assert [check for check in CHECKS if f"`{check}`" not in manual] == []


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
