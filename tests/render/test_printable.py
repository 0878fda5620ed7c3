import pytest

from tests.samples import module


@pytest.mark.parametrize("command", ["check", "coverage"])
def test_control_characters_stay_text(workspace, command):
    workspace.write({"a.py": module(evals=["\x1b[2Jclear [\x1b[1m]"])})
    done = workspace.run(command, status=None)
    assert "\\x1b[2J" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr
