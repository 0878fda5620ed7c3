from tests.samples import SAVE, suite


def test_diff_reports_symbols_and_tests(workspace):
    workspace.write({"a.py": SAVE + suite("saves")})
    result = workspace.json("diff", "a.py", "--json")
    assert result["symbols"] == [{"name": "save", "kind": "function", "line": 1, "mentioned": False, "excused": False}]
    assert (result["tests"], result["drift_score"]) == ([{"name": "test_saves", "line": 3}], 1)
