from tests.trials.manual.samples import FAULTS, TAB, USE, contained, manual, write_program


@contained
def test_emitted_suite_gives_the_same_verdict(workspace):
    write_program(workspace, TAB)
    shown = 'This writes `r.txt`:\n\n    19\n\n```\n$ cat r.txt; echo \'[case."a"]\'\n19\n[case."a"]\n```\n'
    workspace.write({"docs/m.md": f"{manual(USE)}\n{shown}"})
    workspace.run("manual", "docs/m.md", "--strict", "--emit-suite", "tests/suite.toml")
    cases = workspace.json("run", "tests/suite.toml", "--json")["cases"]
    assert {case["id"].split(":")[-1].removesuffix(".2") for case in cases} == {"docs/m.md", *FAULTS}
    write_program(workspace, f"FAULT=changed_input\n{TAB}")
    cases = workspace.json("run", "tests/suite.toml", "--json", status=1)["cases"]
    assert [case["id"] for case in cases if case["grade"] != "pass"] == ["docs/m.md", "docs/m.md:7:changed_input"]


@contained
def test_emit_never_replaces_a_written_suite(workspace):
    workspace.write({"m.md": manual("true"), "suite.toml": "mine"})
    workspace.run("manual", "m.md", "--emit-suite", "suite.toml", status=2)
    assert workspace.read("suite.toml") == "mine"
