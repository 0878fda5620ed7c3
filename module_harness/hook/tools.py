"""# Module: hook.tools

Finds the files that a coding agent's tool call has written or deleted.

## Spec
- `EDIT_TOOLS` names the tools that write files, in all the agents.
- `paths_written(arguments)` are the paths in the arguments of such a tool, as the agent spelt them.

## Agentic Contracts
- `paths_written` takes an object, that object as a JSON string, or the bare text of a patch.
- For a patch, `paths_written` gives each file that it adds, updates or deletes, and both paths of one that it moves.

## Evals
- patch_names_every_file_that_it_writes: add, update, move and delete → every path, and none from the patch's content
- arguments_are_read_in_each_form: object, JSON string, bare patch, list of replacements → the path
"""

import json
from typing import Any

EDIT_TOOLS = {
    # Claude Code and Cursor. Copilot uses these names too, for a hook in Claude Code's settings.
    *("Edit", "MultiEdit", "Write", "StrReplace", "Delete"),
    # Codex, Copilot and VS Code
    "apply_patch",
    # Gemini CLI
    *("write_file", "replace"),
    # Copilot
    *("edit", "create", "str_replace_editor"),
    # VS Code
    *("create_file", "insert_edit_into_file", "replace_string_in_file", "multi_replace_string_in_file"),
}
_PATH_KEYS = ("file_path", "filePath", "path")
_PATCH_KEYS = ("command", "input", "patch")
_FILE_MARKS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


def paths_written(arguments: Any) -> list[str]:
    if isinstance(arguments, str):
        if not arguments.lstrip().startswith("{"):
            return _paths_in_patch(arguments)
        arguments = json.loads(arguments)
    if not isinstance(arguments, dict):
        return []
    # Copilot's `str_replace_editor` reads files as well.
    if arguments.get("command") == "view":
        return []
    paths = []
    for key in _PATH_KEYS:
        if isinstance(arguments.get(key), str):
            paths.append(arguments[key])
    for key in _PATCH_KEYS:
        if isinstance(arguments.get(key), str):
            paths += _paths_in_patch(arguments[key])
    for replacement in arguments.get("replacements") or ():
        paths += paths_written(replacement)
    return paths


def _paths_in_patch(patch: str) -> list[str]:
    paths = []
    for line in patch.split("\n"):
        if line.startswith(_FILE_MARKS):
            paths.append(line.partition(": ")[2].strip())
    return paths
