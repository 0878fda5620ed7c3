import shutil

from tests.trials.manual.samples import EXAMPLE, FIXTURE, TAB, USE, contained, findings, manual, write_program


@contained
def test_example_goes_from_red_to_green(workspace):
    shutil.copytree(EXAMPLE, "example")
    [red] = workspace.json("manual", "example/README.md", "--json", status=1)["documents"]
    assert findings(red) == {"missing_input": "warn", "ignores_input": "fail"}
    shutil.copy("example/fixed.py", "example/csvinfo.py")
    workspace.run("manual", "example/README.md", "--strict")


@contained
def test_honest_commands_are_not_accused(workspace):
    programs = {
        "validate": 'grep -q , "$1" && echo ok',
        "store": 'cat "$1" > ~/.store 2>/dev/null; true',
        "tidy": 'touch "$1"; sed -i s/,/\\;/ "$1"',
        "track": 'echo "tracking $1"',
        "count": "wc -l",
    }
    for name, script in programs.items():
        write_program(workspace, script, name)
        workspace.write({f"{name}.md": manual(f"./{name} {'< ' * (name == 'count')}d.csv")})
    documents = workspace.json("manual", ".", "--json")["documents"]
    assert [document["subjects"] for document in documents] == [[f"./{name}"] for name in sorted(programs)]
    assert all(document["probes"] for document in documents)


@contained
def test_optional_settings_file_only_warns(workspace):
    write_program(workspace, "echo same")
    workspace.write({"m.md": manual("./tab --config d.csv")})
    [document] = workspace.json("manual", "m.md", "--json", "--subject", "tab")["documents"]
    assert findings(document)["changed_input"] == "warn"


@contained
def test_stateful_command_is_probed_from_the_same_state(workspace):
    write_program(workspace, '[ "$1" = add ] && { cat "$2" >> store || exit; date +%N >> log; }; wc -l < store')
    workspace.write({"m.md": f"{FIXTURE}```\n$ ./tab add d.csv\n2\n$ ./tab count\n2\n```\n"})
    [document] = workspace.json("manual", "m.md", "--json")["documents"]
    repeats = [(probe["status"], probe["actual"]) for probe in document["probes"] if probe["reason"] == "determinism"]
    assert repeats == [("pass", "2\n")] * 2


@contained
def test_hung_probe_keeps_the_verdict(workspace):
    write_program(workspace, "[ $# != 0 ] || sleep 100")
    workspace.write({"m.md": manual("./tab a")})
    [document] = workspace.json("manual", "m.md", "--json", "--max-time", 1)["documents"]
    assert (document["status"], findings(document)["finishes"]) == ("pass", "warn")


@contained
def test_wildcard_waives_determinism(workspace):
    write_program(workspace, 'echo "process $$"')
    workspace.write({"m.md": "```\n$ ./tab show a\nprocess [..]\n$ ./tab show b\n```\n"})
    [document] = workspace.json("manual", "m.md", "--json")["documents"]
    assert [probe["line"] for probe in document["probes"] if probe["reason"] == "determinism"] == [4]


@contained
def test_page_under_errexit_is_probed_to_its_end(workspace):
    write_program(workspace, TAB)
    workspace.write({"m.md": manual(f"set -eu\n{USE}")})
    [document] = workspace.json("manual", "m.md", "--json")["documents"]
    assert findings(document) == {}
    assert document["probes"][-1]["reason"] == "no_arguments"
