from tests.samples import MIXED, module


def test_finding_shows_source_line_and_help(workspace):
    workspace.write(MIXED)
    assert workspace.run("check", status=1).stdout.splitlines()[:5] == [
        "error[unmentioned-symbol]: public function `save` is not mentioned in the Spec",
        "  --> src/a.py:14",
        "14 | def save():",
        "   |     ^^^^",
        "   = help: add a Spec entry for `save`, or make it private",
    ]


def test_many_findings_come_without_source_lines(workspace):
    workspace.write({"a.py": module(code="".join(f"def f{number}(): ...\n" for number in range(1001)))})
    printed = workspace.run("check", status=1).stdout
    assert printed.count("--> a.py:") == printed.count("= help: ") == 1001
    assert "def f" not in printed
