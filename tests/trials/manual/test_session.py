from tests.trials.manual.samples import console, contained, graded


@contained
def test_watched_pipeline_behaves_as_typed(workspace):
    steps = {
        "$ (exit 3)": "pass",
        "$ echo $? | cat\n3": "pass",
        # Without `read`, the pipe may close before `echo` has written to it.
        "$ echo a | (read; exit 4); echo ${PIPESTATUS[*]}\n0 4": "pass",
        "$ true | (exit 5)": "pass",
        "$ echo $?\n5": "pass",
        "$ mkdir d && cd $_ && echo ${PWD##*/} | cat  # a remark\nd": "pass",
        "$ cat <<E | tr a b\na\nE\nb": "pass",
        "$ set -eu": "pass",
        "$ echo a | grep -c a\n1": "pass",
        "$ trap -p DEBUG; echo end\nend": "pass",
    }
    assert graded(workspace, steps) == steps


@contained
def test_endless_step_costs_only_itself(workspace):
    steps = {
        "$ mkdir 'a b'; cd 'a b'; A=1; export B='x\ny'; f() { echo f; }; alias g='echo g'": "pass",
        "$ yes | cat > /dev/null": "fail",
        "$ echo ${PWD##*/} $A; printenv B; f; g\na b 1\nx\ny\nf\ng": "pass",
    }
    assert graded(workspace, steps, "--max-time", 2) == steps


@contained
def test_kept_folder_has_no_granted_value(workspace):
    workspace.write({"m.md": console("$ true")})
    workspace.run("manual", "m.md", "--keep-workdirs", "--pass-env=KEY", env={"KEY": "hunter2hunter2"})
    stored = [path.read_text() for path in (workspace.root / ".module-harness").rglob("*") if path.is_file()]
    assert "hunter2" not in "".join(stored)
