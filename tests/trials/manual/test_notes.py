from tests.trials.manual.samples import console, contained, graded


@contained
def test_note_is_not_output_and_survives_an_update(workspace):
    text = console("$ echo 42\n42  # the answer\n$ echo new; echo b\n{}   <-- look\nb\n$ echo 'a # 2'\na # {}")
    workspace.write({"m.md": text.format("old", 1), "gone.md": console("$ echo a\na\nb  # kept")})
    assert "2 updated" in workspace.run("manual", "m.md", "--update").stdout
    assert workspace.read("m.md") == text.format("new", 2)
    workspace.run("manual", "m.md")
    assert "a line with a note is gone" in workspace.run("manual", "gone.md", "--update", status=1).stdout
    assert "# kept" in workspace.read("gone.md")


@contained
def test_description_or_progress_bar_stands_for_any_lines(workspace):
    steps = {
        "$ seq 3\n1\n<more numbers here>": "pass",
        "$ echo done\n[####################]  100%\ndone": "pass",
        "$ echo other\n[####################]  100%\ndone": "fail",
        "$ false\n<slow output>": "fail",
        "$ echo '<b>'\n<i>": "fail",
    }
    assert graded(workspace, steps) == steps
