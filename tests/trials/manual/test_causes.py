import pytest

from tests.trials.manual.samples import console, contained


@contained
def test_failures_are_grouped_by_cause(workspace):
    steps = "$ sort in.csv > out.csv\n$ wc -l in.csv\n2 in.csv\n$ head out.csv\na\n$ cat in.csv | sort\n$ echo new\nold"
    page = console(steps) + console("$ nosuch a") + console("$ nosuch b\n$ false") + console("$ python3 -m gone")
    workspace.write({"m.md": page})
    lines = workspace.run("manual", "m.md", "--quiet", "--update", status=1).stdout.splitlines()
    assert [line for line in lines if not line.startswith(" ")] == [
        "m.md:2: missing set-up: the file in.csv, for lines 2, 3, 5, 7",
        "m.md:13: missing set-up: the program nosuch, for lines 13, 17, 18",
        "m.md:22: missing set-up: the module gone, for line 22",
        "Steps: 3 output-checked, 6 exit-only, 0 skipped; 8 failed (8 for missing set-up), 1 updated.",
    ]
    assert workspace.read("m.md") == page.replace("old", "new")


@contained
@pytest.mark.parametrize(
    "steps",
    [
        "$ true --output r.txt\n$ cat r.txt\nrows",
        "$ touch a.txt; echo 'a.txt: key not found'; false",
        "$ cat gone.txt\ncat: gone.txt: no such file",
        "$ cp gone.txt r.txt\n$ echo new > r.txt\n$ cat r.txt\nold",
    ],
)
def test_file_that_a_step_should_write_is_not_missing_set_up(workspace, steps):
    workspace.write({"m.md": console(f"$ date\n{steps}")})
    assert workspace.json("manual", "m.md", "--json", status=1)["failures"][-1]["missing"] is None


@contained
def test_cat_shows_a_fixture(workspace):
    whole = console("$ cat a.csv\nx\ty\n1\t2\n$ cut -f 2 a.csv\ny\n2")
    workspace.write({"m.md": whole + console("$ cat b.json\n[1,\n...\n$ python3 -m json.tool b.json")})
    lines = workspace.run("manual", "m.md", status=1).stdout.splitlines()
    assert "m.md:2: wrote a.csv" in lines
    assert "m.md:14: missing set-up: the rest of the file b.json, for line 14" in lines
    assert lines[-1].startswith("Steps: 1 output-checked, 1 exit-only, 2 skipped; 1 failed")
    workspace.write({"a.csv": "other\n"})
    assert workspace.json("manual", "m.md", "--json", status=1)["failures"][0]["reason"] == "wrong_output"
