"""# Module: install.hook_command

Spells the hook's command so that an agent's shell finds it, from any folder.

## Spec
- `command_keys(name, root)` are the keys of a handler that start the hook, for the agent of that name. With no name
  they are Claude Code's, and the command has no `--agent`. `root` is the project, or None for the user's settings.

## Agentic Contracts
- A project's settings are shared, so they get a path of this machine only if the program is neither inside the
  project nor on PATH.
- On Windows a path is spelt for PowerShell. Codex and Copilot take a command for each system, and get both.
- The arguments are part of the command. Clients that load Claude Code's settings would drop its `args`.

## Evals
- shared_settings_get_no_path_of_this_machine: on PATH → the name; in `.venv` → a path from the project
- program_in_the_project_is_found_after_a_cd: each agent, odd characters in the path → the hook answers
- windows_gets_commands_for_powershell: program in `.venv/Scripts` → the call operator, and `bin` for other systems
"""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path, PurePosixPath

from module_harness.workspace.root import repository_top

_PROGRAM = "module-harness"
_GIT_TOP = "$(git rev-parse --show-toplevel)"
# The project's folder, in a POSIX shell and in PowerShell.
_PROJECT_FOLDERS = {
    None: ("$CLAUDE_PROJECT_DIR", "${env:CLAUDE_PROJECT_DIR}"),
    # VS Code loads these settings without setting the variable, and starts in the project.
    "claude": ("${CLAUDE_PROJECT_DIR:-.}", "${env:CLAUDE_PROJECT_DIR}"),
    # Without the braces Gemini would paste the folder in, with quotes of its own.
    "gemini": ("${GEMINI_PROJECT_DIR}", "${env:GEMINI_PROJECT_DIR}"),
    "cursor": ("${CURSOR_PROJECT_DIR}", "${env:CURSOR_PROJECT_DIR}"),
}


def command_keys(name: str | None, root: str | None) -> dict[str, str]:
    arguments = f"hook --agent {name}" if name else "hook"
    in_sh, in_powershell = _program_for(name, root)
    posix = f"{in_sh} {arguments}"
    windows = f"{in_powershell} {arguments}"
    if name == "copilot":
        keys = {"bash": posix, "powershell": windows}
        if root:
            # This is from the top of the repository, wherever the session has moved.
            keys["cwd"] = "."
        return keys
    if posix == windows:
        return {"command": posix}
    if name == "codex":
        return {"command": posix, "commandWindows": windows}
    if sys.platform != "win32":
        return {"command": posix}
    if name in (None, "claude"):
        # Claude Code would otherwise choose between Git Bash and PowerShell.
        return {"command": windows, "shell": "powershell"}
    return {"command": windows}


def _program_for(name: str | None, root: str | None) -> tuple[str, str]:
    """How a POSIX shell calls the program, and how PowerShell does."""
    program = Path(shutil.which(_PROGRAM, path=Path(sys.executable).parent) or sys.argv[0]).absolute()
    if root and program.is_relative_to(root):
        base, sh_folder, powershell_folder = _base_folder(name, root)
        posix_path, windows_path = _on_each_system(PurePosixPath(program.relative_to(base).as_posix()))
        in_sh = f'"{sh_folder}"/{shlex.quote(posix_path)}'
        in_powershell = f'& "{powershell_folder}/{_escaped(windows_path)}"'
        return in_sh, in_powershell
    if root and shutil.which(_PROGRAM):
        return _PROGRAM, _PROGRAM
    return shlex.quote(program.as_posix()), f'& "{_escaped(program.as_posix())}"'


def _base_folder(name: str | None, root: str) -> tuple[str, str, str]:
    """A folder above the program that the agent can find, and how each shell names it."""
    if name in _PROJECT_FOLDERS:
        return root, *_PROJECT_FOLDERS[name]
    top = repository_top(root)
    # Codex names no folder, and may be started in a subfolder.
    if name == "codex" and os.path.exists(os.path.join(top, ".git")):
        return top, _GIT_TOP, _GIT_TOP
    return top, ".", "."


def _on_each_system(program: PurePosixPath) -> tuple[str, str]:
    """Where a virtual environment has the program on POSIX, and where on Windows."""
    if program.parent.name not in ("bin", "Scripts"):
        return str(program), str(program)
    environment = program.parent.parent
    return str(environment / "bin" / _PROGRAM), str(environment / "Scripts" / f"{_PROGRAM}.exe")


def _escaped(text: str) -> str:
    """For the inside of PowerShell's double quotes, which curly ones would end too."""
    return re.sub(r'[`$"“”„]', r"`\g<0>", text)
