from tests.trials.backtest.labs import task_file


def test_every_commit_is_kept_or_explained(lab):
    fix = lab.fix(1, message="Add f1\n\nIt gives one.\n\nSigned-off-by: A <a@example.com>")
    code = lab.workspace.read("calc.py")
    lab.commit("Refactor", {"calc.py": code + "# tidy\n", "tests/test_more.py": "import calc\n"})
    lab.commit("Document", {"README.md": "calc"})
    lab.commit("Test more", {"tests/test_again.py": "", "README.md": "calc!"})
    lab.commit("Break", {"calc.py": code + "# again\n", "tests/test_wrong.py": "assert False"})
    found = lab.mine("--runs", "2")
    assert {candidate["subject"]: candidate["reason"] for candidate in found["dropped"]} == {
        "Break": "no test fails before the fix and passes after it",
        "Test more": "it changes no source",
        "Document": "it changes no test",
        "Refactor": "no test fails before the fix and passes after it",
        "Start": "it has no parent to start from",
    }
    (name,) = (candidate["task"] for candidate in found["kept"])
    base = lab.workspace.git("rev-parse", f"{fix}~").strip()
    assert task_file(lab, name) == {"version": 1, "base": base, "fix": fix, "fail_to_pass": ["tests::test_f1"]}
    assert lab.workspace.read(f"tasks/{name}/instruction.md") == (
        "Add f1\n\nIt gives one.\n\nThe change will be tested through these new names:\n- `f1` in `calc.py`\n"
    )


def test_limit_keeps_the_newest_tasks(lab):
    for n in (1, 2, 3):
        lab.fix(n)
    kept = lab.mine("--limit", "2", "--runs", "1", "--jobs", "4")["kept"]
    assert [candidate["subject"] for candidate in kept] == ["Add f3", "Add f2"]
    assert len(list(lab.root.glob("tasks/*"))) == 2
    instruction = f"tasks/{kept[0]['task']}/instruction.md"
    lab.workspace.write({instruction: "Better words"})
    assert len(lab.mine("--runs", "1")["kept"]) == 3
    assert lab.workspace.read(instruction) == "Better words"


def test_broken_test_command_stops_mining(lab):
    lab.fix(1)
    for options, cause in [
        (["--test", "no-such-runner {junit}"], "no-such-runner: not found"),
        (["--test", "echo nonsense > {junit}"], "holds no JUnit test cases"),
        (["--test", "pytest"], "must write JUnit XML to {junit}"),
        (["--test", lab.test, "--rev", "nowhere"], "`nowhere`"),
    ]:
        (line,) = lab.call("mine", *options, status=2).err.splitlines()
        assert cause in line
    assert not (lab.root / "tasks").exists()


def test_history_without_a_task_exits_three(lab):
    lab.commit("Document \x1b[2J", {"README.md": "calc"})
    stdout = lab.call("mine", "--test", lab.test, status=3).out
    assert "it changes no test" in stdout
    assert stdout.endswith("0 tasks in tasks, from 2 commits.\n")
    assert "\x1b" not in stdout


def test_mining_keeps_logs_and_shows_progress(lab):
    commit = lab.commit("Break", {"calc.py": "def zero(): return 0", "tests/test_wrong.py": "raise KeyError('why')"})
    stderr = lab.call("mine", "--test", f"echo testing; {lab.test}", "--json", status=3).err
    assert f"dropped {commit[:10]} Break: no test fails before" in stderr
    (run,) = lab.runs()
    assert run.name in stderr
    assert "install this project as editable" in stderr
    assert (run / f"logs/{commit[:10]}.1.stdout").read_text() == "testing\n"
    assert "KeyError('why')" in (run / f"logs/{commit[:10]}.1.report").read_text()


def test_subject_that_looks_like_a_trailer_is_kept(lab):
    lab.fix(1, message="link: add f1\n\nIt gives one.\n\nLink: https://example.com/1")
    (kept,) = lab.mine("--runs", "1")["kept"]
    instruction = lab.workspace.read(f"tasks/{kept['task']}/instruction.md")
    assert instruction.startswith("link: add f1\n\nIt gives one.\n\nThe change")
