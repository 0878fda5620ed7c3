from tests.trials.manual.samples import console, contained, graded, statuses


@contained
def test_prose_steps_are_graded_as_a_reader_would(workspace):
    steps = [
        ("$ mkdir d; cd d; export A=1", "exit-only", "pass"),
        ("$ echo $A ${PWD##*/}; echo err >&2\n1 d\nerr", "output-checked", "pass"),
        ("$ echo unshown\n# A remark on the next command", "exit-only", "pass"),
        ("$ echo '# Title'\n# Old title", "output-checked", "fail"),
        ("$ echo oops; false\noops", "output-checked", "pass"),
        ("$ false", "exit-only", "fail"),
        ("$ echo a; false\n...", "exit-only", "fail"),
        ("$ (exit 3)", "exit-only", "pass"),
        ("$ echo $?\n3", "output-checked", "pass"),
        ("$ nosuch\nbash: nosuch: command not found", "output-checked", "pass"),
        ("$ sudo true", "skipped", "skip"),
        ("$ exit", "exit-only", "fail"),
        ("$ true", "skipped", "skip"),
    ]
    workspace.write({"m.md": console("\n".join(text for text, _, _ in steps))})
    [document] = workspace.json("manual", "m.md", "--json", status=1)["documents"]
    assert [(step["check"], step["status"]) for step in document["steps"]] == [step[1:] for step in steps]


@contained
def test_update_does_not_record_a_crash(workspace):
    text = console(
        "$ nosuch\nerror: x\n$ cat gone\nrows\n$ cat gone | sort\nrows\n$ sh -c 'echo bad; exit 3' | sort\nrows\n"
        "$ echo error: new; false\nerror: {}"
    )
    workspace.write({"m.md": text.format("old")})
    workspace.run("manual", "m.md", "--update", status=1)
    assert workspace.read("m.md") == text.format("new")


@contained
def test_failed_stage_fails_its_step(workspace):
    quiet_exit = "import sys; print(1); sys.exit(1)"
    steps = {
        "$ nosuch | sort": "fail",
        "$ true | false | cat": "fail",
        "$ false | cat && echo done": "fail",
        "$ for n in 1 2; do false | cat; done; echo done": "fail",
        "$ echo $(nosuch)": "fail",
        "$ cat gone | head": "fail",
        "$ false | head": "fail",
        "$ echo a |": "fail",
        "$ cat gone | sort\ncat: gone: No such file [..]": "pass",
        "$ echo a | grep b | wc -l\n0": "pass",
        "$ yes | head -n 1 > /dev/null": "pass",
        "$ yes | grep -q y && echo found\nfound": "pass",
        "$ python3 -c 'while True: print(1)' | head -n 1": "pass",
        f"$ python3 -c '{quiet_exit}' | head -n 1": "pass",
        "$ false || true": "pass",
    }
    assert graded(workspace, steps) == steps


@contained
def test_wildcard_excuses_no_failure(workspace):
    crash = "$ python3 -c 'print(\"0 errors\"); 1/0'"
    steps = {
        f"{crash}\n0 errors\n...": "fail",
        f"{crash}; echo end\n...\nend": "fail",
        f"{crash} | cat\n...": "fail",
        "$ echo took 1 s; false\ntook [..] s": "fail",
        "$ echo 0 failed; echo b; false\n0 failed\n...": "fail",
        "$ echo errors.py --fail-fast; echo b; false\nerrors.py --fail-fast\n...": "fail",
        "$ echo usage: tab; echo bad option; false --help >/dev/null\nusage: tab\n...": "fail",
        "$ echo error: a; python3 -c 1/0\nerror: a\n...": "fail",
        f"{crash}\n...\nZeroDivisionError: division by zero": "pass",
        f"{crash}\n0 errors\nTraceback (most recent call last):\n...": "pass",
        "$ echo error: a; echo b; false\nerror: a\n...": "pass",
        "$ echo wait...; false\nwait...": "pass",
        "$ echo 'Traceback (most recent call last):'": "pass",
    }
    assert graded(workspace, steps) == steps
    workspace.write({"m.md": "<!-- harness: exit=1 -->\n" + console(f"{crash}\n0 errors\n...")})
    workspace.run("manual", "m.md")


@contained
def test_output_of_a_whole_block_is_compared(workspace):
    page = "```sh\necho a\necho b\n```\n```\n{}\n```\n"
    shown = {"both.md": "a\nb", "last.md": "b", "stale.md": "a\nold", "wrong.md": "old\nb"}
    workspace.write({name: page.format(text) for name, text in shown.items()})
    assert statuses(workspace.json("manual", ".", "--json", status=1)) == ["pass", "pass", "fail", "fail"]
    workspace.run("manual", ".", "--update")
    assert workspace.read("stale.md") == workspace.read("wrong.md") == page.format("a\nb")
