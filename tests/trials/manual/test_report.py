from tests.trials.manual.samples import console, contained


@contained
def test_failure_json_is_enough_to_repair(workspace):
    workspace.write({"m.md": "Text.\n\n" + console("$ echo new; echo same\nold\nsame")})
    [failure] = workspace.json("manual", "m.md", "--json", status=1)["failures"]
    wanted = {"path": "m.md", "line": 4, "command": "echo new; echo same", "reason": "wrong_output", "exit": 0}
    wanted |= {"expected": "old\nsame", "actual": "new\nsame\n", "diff": "-old\n+new\n same"}
    assert {key: failure[key] for key in wanted} == wanted
    text = workspace.run("manual", "m.md", status=1).stdout
    assert text.startswith("m.md:4: FAIL output-checked $ echo new; echo same\n    the output differs\n    -old\n")


@contained
def test_nothing_ran_is_not_a_pass(workspace):
    workspace.write({"prose.md": "Text.", "skips.md": console("$ sudo x"), "real.md": console("$ true")})
    assert "nothing ran" in workspace.run("manual", "prose.md", "skips.md", "--allow-empty", status=3).stderr
    workspace.run("manual", "real.md", "prose.md", status=3)
    workspace.run("manual", "real.md", "prose.md", "--allow-empty")


@contained
def test_long_page_gives_a_short_report(workspace):
    workspace.write(
        {"m.md": console("$ python3 -c 1/0") * 3 + console("$ seq 9; false") * 40 + console("$ seq 300\n0")}
    )
    report = workspace.run("manual", "m.md", status=1).stdout
    assert (report.count("ZeroDivisionError"), report.count("Traceback"), report.count("the same as")) == (1, 0, 41)
    assert len(report.splitlines()) < 120
