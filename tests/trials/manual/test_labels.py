import pytest

from module_harness.trials.manual.model import Role, ShownFile
from tests.trials.manual.samples import console, parse


@pytest.mark.parametrize(
    ("above", "info", "role"),
    [
        ("", 'csv title="d.csv"', Role.FIXTURE),
        ("", "title=d.csv", Role.FIXTURE),
        ("`d.csv`", "", Role.FIXTURE),
        ("**`d.csv`:**", "", Role.FIXTURE),
        ("### d.csv", "", Role.FIXTURE),
        ("File: d.csv", "", Role.FIXTURE),
        ("It reads `e.csv` too. Save this as `d.csv`:", "", Role.FIXTURE_UNLESS_IN_PROJECT),
        ("Create a file called `d.csv` with these rows:", "csv", Role.FIXTURE_UNLESS_IN_PROJECT),
        ("To try it, put the following in `d.csv`:", "", Role.FIXTURE_UNLESS_IN_PROJECT),
        ("Given a CSV file called `d.csv` containing this:", "", Role.FIXTURE_UNLESS_IN_PROJECT),
        ("If `d.csv` looks like this:", "", Role.FIXTURE_UNLESS_IN_PROJECT),
        ("To load the `d.csv` file:", "", None),
        ("To create `d.csv`:", "", None),
        ("You can read the contents of `d.csv` from Python:", "", None),
        ("Edit `d.csv`:", "", None),
        ("Create `d.csv` like this:", "python", None),
        ("### os.path", "python", None),
        ("This writes `d.csv`:", "", Role.OUTPUT),
        ("`r.txt`:", "", Role.OUTPUT),
        ("It is safe to import from `os.path`:", "python", None),
        ("Make the file `d.sh` executable:", "sh", None),
        ("Add this to `d.csv`:", "", None),
        ("Compare `d.csv` with `e.csv`:", "", None),
        ("### 1.2.3", "", None),
        ("", 'title="Some output"', None),
        ("`d.csv`", "sh", None),
    ],
)
def test_labels_name_fixtures_and_outputs(above, info, role):
    items = parse(f"```sh\nfirst > r.txt\n```\n\n{above}\n\n```{info}\n x,y\n```\n").items
    files = [(item.name, item.content, item.role) for item in items if isinstance(item, ShownFile)]
    assert files == ([("r.txt" if "r.txt" in above else "d.csv", " x,y\n", role)] if role else [])


@pytest.mark.parametrize(
    ("text", "is_fixture"),
    [
        (console("$ cat a.csv\nx"), True),
        (console("$ cat b.csv\ny\n$ tab b.csv\n$ cat a.csv\nx\n$ tab a.csv"), True),
        (console("$ tab -o a.csv\n$ cat a.csv\nx\n$ tab a.csv"), False),
        (console("$ tab\nWrote a.csv.\n$ cat a.csv\nx\n$ tab a.csv"), False),
        (console("$ tab init\n$ cat a.csv\nx\n$ tab a.csv"), False),
        (console("$ tab\n$ cat a.csv\nx"), False),
        (console("$ tab --to out\n$ cat out/a.csv\nx\n$ tab out/a.csv"), False),
        ("It creates a table:\n" + console("$ cat a.csv\nx"), False),
        (console("$ cat a.csv | sort\nx"), False),
        (console("$ cat ../a.csv\nx"), False),
        (console("$ cat a.csv"), False),
    ],
)
def test_cat_shows_a_fixture_unless_a_step_makes_it(text, is_fixture):
    assert any(step.shows_file.endswith("a.csv") for step in parse(text).steps) == is_fixture
