"""# Module: install.claude_hook

## Spec
- `add_hook(settings, command)` makes Claude Code run `command` after each edit and when it stops.
- `hook_command(root)` is the command for a project's settings, or with None for the user's.

## Agentic Contracts
- Every other setting, their order, the indent and the line ends stay. An event that runs our hook already is left
  alone, however the user spelt the command.
- Settings that are not JSON of the documented shape are a `HarnessError`, and are not written.

## Evals
- hook_joins_existing_settings: other hooks, tabs and CRLF → all kept; a second run → no change
- unreadable_settings_are_left_alone: comments, a repeated key, or a list for `hooks` → exit 2
- installed_hook_command_answers_an_edit: run by a shell with no virtual environment → the finding
"""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

from module_harness.install.outcome import Outcome
from module_harness.model.errors import HarnessError
from module_harness.workspace.files import write_atomically

_EVENTS: dict[str, dict[str, str]] = {"PostToolUse": {"matcher": "Edit|Write"}, "Stop": {}}
_OURS = re.compile(r"module[-_]harness\S*\s+hook\b")
_SECONDS = 60


def hook_command(root: str | None) -> str:
    program = Path(shutil.which("module-harness", path=Path(sys.executable).parent) or sys.argv[0]).absolute()
    # A project's settings are shared, so they get no path of this machine where that can be avoided.
    if root and program.is_relative_to(root):
        return f'"$CLAUDE_PROJECT_DIR"/{shlex.quote(program.relative_to(root).as_posix())} hook'
    if root and shutil.which("module-harness"):
        return "module-harness hook"
    return f"{shlex.quote(program.as_posix())} hook"


def add_hook(settings: Path, command: str) -> Outcome:
    old = settings.read_bytes() if settings.exists() else None
    try:
        text = (old or b"").decode("utf-8-sig")
        document = json.loads(text.strip() or "{}", object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise HarnessError(f"{settings}: not valid JSON: {error}") from None
    missing = [event for event in _EVENTS if not _OURS.search(json.dumps(_groups(document, event, settings)))]
    if not missing:
        return Outcome("unchanged", settings)
    for event in missing:
        hook = {"type": "command", "command": command, "timeout": _SECONDS}
        document["hooks"][event].append({**_EVENTS[event], "hooks": [hook]})
    indent = re.search(r'^[ \t]+(?=")', text, re.MULTILINE)
    new = json.dumps(document, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    new = new.replace("\n", "\r\n") if "\r\n" in text else new
    write_atomically(str(settings), new.encode(errors="backslashreplace"), expected=old)
    return Outcome("created" if old is None else "updated", settings)


def _groups(document: Any, event: str, settings: Path) -> list[Any]:
    hooks = document.setdefault("hooks", {}) if isinstance(document, dict) else None
    groups = hooks.setdefault(event, []) if isinstance(hooks, dict) else None
    if not isinstance(groups, list):
        raise HarnessError(f"{settings}: expected an object whose `hooks.{event}` is a list")
    return groups


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key `{key}` is repeated, and one would be lost")
        found[key] = value
    return found
