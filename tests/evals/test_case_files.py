import pytest

from module_harness import Project
from module_harness.evals import case_files
from module_harness.index.store import Store
from tests.claims.samples import edit, in_doubt
from tests.evals.samples import CASES, STORE

MANUAL = """\
# Use

<!-- harness: eval=store.py::keeps -->
```sh
echo one
```
```text
first
```

Some prose.

```sh
echo two
```
"""
LISTED_MANUAL = {"store.py": STORE, "use.md": MANUAL, "module-harness.toml": 'manuals = ["use.md"]\n'}


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ('[[case]]\nid = "a"\ncommand = """\n[[case]]\n"""\nevals = ["m::a"]\n\n# next\n[[case]]\nid = "b"', [(1, 6)]),
        ('[[ "case" ]]\r\nid = "a"\r\n[[case]] # b\r\nevals = ["m::a"]\r\n[[case.step]]\r\nrun = "x"\r\n', [(3, 6)]),
        ('case = [\n{ id = "a", evals = ["m::a"] },\n{ id = "b", evals = ["m::a"] }]\n', [(2, 2), (3, 3)]),
    ],
)
def test_cases_are_placed_in_any_layout(text, spans):
    case_file = case_files.read_case_file("suite.toml", text.encode(), Store(None))
    assert [case.spans[0] for case in case_file.cases] == spans


@pytest.mark.parametrize(
    ("old", "new", "is_suspect"),
    [
        ("echo other", "echo changed", False),
        ('id = "set_get"', '# Why.\nid="set_get"\ndescription = "More words"', False),
        ('"sh"\n', '"sh"\n[[case]]\nid = "new"\ncommand = "true"\n', False),
        ("touch ran", "true", True),
        ('"sh"', '"bash"', True),
    ],
)
def test_only_its_own_case_brings_an_eval_up(workspace, old, new, is_suspect):
    workspace.write(CASES)
    workspace.commit()
    Project().confirm(new=["."])
    edit(workspace, "suite.toml", old, new)
    assert in_doubt() == ({"keeps": "suspect"} if is_suspect else {})
    if is_suspect:
        (excerpt,) = Project().review().code
        assert (excerpt.name, excerpt.is_diff) == ("set_get", True)
        assert new in excerpt.text
        assert "other" not in excerpt.text


@pytest.mark.parametrize("is_on_record", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "is_suspect"),
    [
        ("echo two", "echo 2", False),
        ("# Use", "# Use\n\nMore prose.", False),
        ("echo one", "echo 1", True),
        ("first", "1st", True),
        ("harness:", "harness: exit=1", True),
    ],
)
def test_only_its_own_block_brings_an_eval_up(workspace, old, new, is_suspect, is_on_record):
    workspace.write(LISTED_MANUAL)
    if is_on_record:
        Project().confirm(new=["."])
    workspace.commit()
    edit(workspace, "use.md", old, new)
    assert in_doubt(since="HEAD") == ({"keeps": "suspect"} if is_suspect else {})


@pytest.mark.parametrize(("old", "new"), [("harness:", "harness: skip"), ("```sh\necho one", "```python\necho one")])
def test_block_that_never_runs_is_a_skipped_test(workspace, old, new):
    workspace.write(LISTED_MANUAL | {"use.md": MANUAL.replace(old, new)})
    assert [finding.rule for finding in Project().check().findings] == ["skipped-test"]


def test_unchanged_case_file_is_not_parsed_again(workspace, monkeypatch):
    workspace.write(CASES | LISTED_MANUAL | {"module-harness.toml": 'suites = ["suite.toml"]\nmanuals = ["."]\n'})
    edit(workspace, "use.md", "::keeps", "::keep")
    first = Project().check().findings
    monkeypatch.delattr(case_files, "_parse")
    assert Project().check().findings == first != ()
