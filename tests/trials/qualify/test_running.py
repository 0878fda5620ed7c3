import shutil

from tests.trials.qualify.studies import REPOSITORY, SCRIPTED, contained, fill_in, scripted


@contained
def test_example_qualifies_from_its_sheets(workspace):
    ignored = shutil.ignore_patterns("recorded", "packets", ".module-harness")
    shutil.copytree(REPOSITORY / "docs/examples/qualify", workspace.root, ignore=ignored, dirs_exist_ok=True)
    workspace.run("qualify", "run", ".")
    verdict = workspace.json("qualify", "score", ".", "--json")
    assert len(verdict["cases"]) >= 21
    assert [dimension["status"] for dimension in verdict["dimensions"]] == ["pass"] * 7
    assert verdict["labelled_by"] == ["model-labelled"]
    assert [scored["score"] for scored in verdict["evals"]] == [1, 1, (verdict["dimensions"][2]["value"] - 1) / 4]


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
def test_granted_secret_reaches_no_record(workspace):
    script = """echo "{\\"route\\": \\"go\\", \\"rationale\\": \\"$TOKEN\\"}" """
    scripted(workspace, {"a": script})
    workspace.run("qualify", "run", "--pass-env=TOKEN", env={"TOKEN": "made-up-value"})
    assert "[redacted TOKEN]" in workspace.read("recorded/decisions.jsonl")
    assert not [path for path in workspace.root.rglob("*.*") if path.is_file() and b"made-up" in path.read_bytes()]
