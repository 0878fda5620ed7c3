import pytest

from tests.samples import DRIFTED, UNMENTIONED, found, module


def test_overrides_apply_by_path(workspace):
    settings = """
        [rules]
        unmentioned-symbol = "warning"
        [[overrides]]
        paths = ["legacy/"]
        rules = { unmentioned-symbol = "off" }
    """
    workspace.write(DRIFTED | {"legacy/b.py": module(code="def old(): ..."), "module-harness.toml": settings})
    assert found(workspace, status=0) == UNMENTIONED


def test_settings_are_read_from_pyproject(workspace):
    workspace.write(DRIFTED | {"pyproject.toml": '\ufeff[tool.module-harness.rules]\r\nunmentioned-symbol = "off"\r\n'})
    assert found(workspace, status=0) == []


@pytest.mark.parametrize(
    "line", ['suites = ["../a.toml"]', 'manuals = ["a/../../b"]', 'manuals = [{ pages = ["a"], fixtures = ".." }]']
)
def test_listed_path_outside_the_project_is_refused(workspace, line):
    workspace.write({"module-harness.toml": line})
    (message,) = workspace.run("check", status=2).stderr.splitlines()
    assert f"`{line.split()[0]}` has" in message
