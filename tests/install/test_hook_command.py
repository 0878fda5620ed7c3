import json
import subprocess
import sys

import pytest

from module_harness.install.hook_command import command_keys
from tests.conftest import COMMAND
from tests.samples import SAVE, module


def put_program(monkeypatch, folder):
    """Makes it seem that the program was installed in this folder of a virtual environment."""
    folder.mkdir(parents=True)
    (folder / "module-harness").symlink_to(COMMAND)
    monkeypatch.setattr(sys, "executable", str(folder / "python"))


def test_shared_settings_get_no_path_of_this_machine(workspace, monkeypatch):
    root = str(workspace.root)
    assert command_keys(None, root) == {"command": "module-harness hook"}
    put_program(monkeypatch, workspace.root / ".venv/bin")
    assert command_keys(None, root) == {"command": '"$CLAUDE_PROJECT_DIR"/.venv/bin/module-harness hook'}
    assert command_keys(None, None) == {"command": f"{root}/.venv/bin/module-harness hook"}


@pytest.mark.parametrize(
    ("name", "variable", "started_in"),
    [
        (None, "CLAUDE_PROJECT_DIR", "/"),
        ("claude", "CLAUDE_PROJECT_DIR", "/"),
        ("claude", "UNSET_IN_VS_CODE", "my $app"),
        ("codex", "NONE", "my $app/src"),
        ("gemini", "GEMINI_PROJECT_DIR", "/"),
        ("copilot", "NONE", "."),
        ("cursor", "CURSOR_PROJECT_DIR", "/"),
    ],
)
def test_program_in_the_project_is_found_after_a_cd(workspace, monkeypatch, name, variable, started_in):
    root = workspace.root / "my $app"
    workspace.write({"my $app/module-harness.toml": "", "my $app/src/a.py": module(code=SAVE)})
    workspace.commit()
    put_program(monkeypatch, root / "it's $env/bin")
    keys = command_keys(name, str(root))
    assert str(workspace.root) not in str(keys)
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    monkeypatch.setenv(variable, str(root))
    event = json.dumps({"tool_input": {"file_path": str(root / "src/a.py")}})
    command = keys.get("command") or keys["bash"]
    done = subprocess.run(
        command, shell=True, cwd=workspace.root / started_in, input=event, capture_output=True, text=True
    )
    assert "`save`" in done.stdout, done.stderr


def test_windows_gets_commands_for_powershell(workspace, monkeypatch):
    root = str(workspace.root)
    workspace.commit()
    put_program(monkeypatch, workspace.root / "$v/Scripts")
    monkeypatch.setattr(sys, "argv", [str(workspace.root / "$v/Scripts/module-harness")])
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    monkeypatch.setattr(sys, "platform", "win32")
    program = '/`$v/Scripts/module-harness.exe" hook'
    assert command_keys(None, root) == {"command": '& "${env:CLAUDE_PROJECT_DIR}' + program, "shell": "powershell"}
    assert command_keys("gemini", root) == {"command": '& "${env:GEMINI_PROJECT_DIR}' + program + " --agent gemini"}
    assert command_keys("codex", root) == {
        "command": "\"$(git rev-parse --show-toplevel)\"/'$v/bin/module-harness' hook --agent codex",
        "commandWindows": '& "$(git rev-parse --show-toplevel)' + program + " --agent codex",
    }
    assert command_keys("copilot", root)["powershell"] == '& ".' + program + " --agent copilot"
