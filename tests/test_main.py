from tests.samples import CLEAN


def test_output_is_utf8_in_any_locale(workspace):
    workspace.write(CLEAN)
    assert "→" in workspace.run("parse", "src/a.py", env={"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}).stdout
