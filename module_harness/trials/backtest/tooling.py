"""# Module: trials.backtest.tooling

Takes module-harness itself out of a tree, so that an arm with no blocks is not told to write some.

## Spec
- `remove_tooling(tree, removal)` is the patch that takes out what a `Removal` names: our hook, our skill, or the
  rest. The rest is our settings, `.module-harness/`, our MCP server, CI jobs and pre-commit entry, and the sentences
  of the agents' instructions that speak of us.
- `leftovers(tree)` names the files among the agents' settings that still speak of us, such as a script of the user's.
- `agent_files(tree)` are the files in the folders at the top where agents keep their settings, and `is_skill(path)`
  is true in a copy of our skill.

## Agentic Contracts
- `remove_tooling` keeps the user's own hooks and servers. Of a hook that chains ours to theirs with `&&` or `;` it
  keeps theirs, unless a piece is part of a quoted text or a compound command.
- `remove_tooling` leaves the bytes of settings and instructions that do not speak of us. It raises for JSON or TOML
  settings that do and cannot be read.

## Evals
- each_agents_hook_is_removed: our hook beside the user's, for five agents → only the user's is left
- control_arm_is_clean: a base with all our tooling → the stripped arm has none, and the kept arm all
"""

import json
import posixpath
import re
import tomllib
from contextlib import suppress
from typing import Any, NamedTuple

import tomli_w

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.instructions import OUR_NAME, clean_instructions
from module_harness.trials.backtest.trees import File, Patch, Tree
from module_harness.workspace.root import PYPROJECT_FILE, SETTINGS_FILE, STATE_FOLDER, has_our_table
from module_harness.workspace.settings import matching

_AGENT_FOLDERS = (".agents", ".claude", ".codex", ".cursor", ".gemini", ".github/hooks")
_OWN_FILES = (SETTINGS_FILE, STATE_FOLDER, "**/.github/workflows/module-harness*", "**/.gitlab/module-harness*")
_AGENT_SETTINGS = (
    *(f"**/{folder}/*.json" for folder in (*_AGENT_FOLDERS, ".vscode", ".github/copilot")),
    "**/.codex/config.toml",
    ".mcp.json",
    "opencode.json",
    "opencode.jsonc",
)
_INSTRUCTIONS = (
    "AGENTS*.md",
    "CLAUDE*.md",
    "GEMINI.md",
    "copilot-instructions.md",
    "*.instructions.md",
    "*.mdc",
    ".cursorrules",
    ".windsurfrules",
    ".clinerules",
    *(f"**/{folder}/**/*.md" for folder in _AGENT_FOLDERS),
)
_PRE_COMMIT = ".pre-commit-config.yaml"

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])', re.DOTALL)
_OUR_TABLE = re.compile(r'^\[+tool\."?module-harness"?[.\]].*\n?(?:(?!\[+[\w"]).*\n?)*', re.MULTILINE)
_IDLE_COMMAND = re.compile(r"(?:cd|exit|true)\b|$")
_COMMAND_KEYS = ("command", "commandWindows", "bash", "powershell")
_SERVER_KEYS = ("mcpServers", "mcp_servers", "servers", "mcp")
_PLUGIN_KEYS = ("enabledPlugins", "extraKnownMarketplaces", "plugins")


class Removal(NamedTuple):
    """Which parts of our tooling go."""

    hook: bool
    skill: bool
    rest: bool


def is_skill(path: str) -> bool:
    return "/skills/module-harness/" in f"/{path}/"


def agent_files(tree: Tree) -> Tree:
    folders = tuple(f"{folder}/" for folder in _AGENT_FOLDERS)
    return {path: file for path, file in tree.items() if f"{path}/".startswith(folders)}


def leftovers(tree: Tree) -> list[str]:
    return sorted(path for path, file in agent_files(tree).items() if OUR_NAME.search(_text(file)))


def remove_tooling(tree: Tree, removal: Removal) -> Patch:
    patch: Patch = {}
    if removal.hook or removal.skill or removal.rest:
        for path in matching(_AGENT_SETTINGS, tree):
            patch[path] = _clean_settings(path, tree[path], removal)
    if removal.rest:
        for path in _instruction_files(tree):
            patch[path] = _with_text(tree[path], clean_instructions(_text(tree[path])))
        for path in matching((PYPROJECT_FILE,), tree):
            patch[path] = _clean_pyproject(path, tree[path])
        for path in matching((_PRE_COMMIT,), tree):
            patch[path] = _with_text(tree[path], _clean_pre_commit(_text(tree[path])))
        patch |= dict.fromkeys(matching(_OWN_FILES, tree))
    if removal.skill:
        patch |= dict.fromkeys(filter(is_skill, tree))
    return {path: file for path, file in patch.items() if file != tree[path]}


def _text(file: File) -> str:
    return file.data.decode(errors="surrogateescape")


def _with_text(file: File, text: str) -> File | None:
    """The file with that text, or None if nothing is left of it."""
    if file.is_link or text == _text(file):
        return file
    if not text.strip():
        return None
    return file._replace(data=text.encode(errors="surrogateescape"))


def _is_ours(value: object) -> bool:
    return bool(OUR_NAME.search(str(value)))


def _clean_settings(path: str, file: File, removal: Removal) -> File | None:
    if file.is_link or not _is_ours(_text(file)):
        return file
    settings = _read_settings(path, file)
    cleaned = {}
    for key, value in settings.items():
        if not _is_ours(value):
            cleaned[key] = value
            continue
        kept = _clean_setting(key, value, removal)
        if kept:
            cleaned[key] = kept
    if cleaned == settings:
        return file
    if cleaned.keys() <= {"version", "$schema"}:
        return None
    if path.endswith(".toml"):
        return _with_text(file, tomli_w.dumps(cleaned))
    return _with_text(file, json.dumps(cleaned, indent=2) + "\n")


def _read_settings(path: str, file: File) -> dict[str, Any]:
    try:
        text = file.data.decode("utf-8-sig")
        if path.endswith(".toml"):
            return tomllib.loads(text)
        # Several agents allow comments and trailing commas. A comma can hide behind a comment, hence twice.
        for _ in range(2):
            text = _STRING_OR_COMMENT.sub(r"\1", text)
        return {**json.loads(text)}
    except (ValueError, TypeError, RecursionError) as error:
        raise HarnessError(f"{path}: module-harness cannot be taken out of it: {error}") from None


def _clean_setting(key: str, value: Any, removal: Removal) -> Any:
    if key == "hooks":
        return _without_our_hooks(value) if removal.hook else value
    # Our plugin brings both the hook and the skill.
    is_plugin = key in _PLUGIN_KEYS and (removal.hook or removal.skill)
    is_server = key in _SERVER_KEYS and removal.rest
    if (is_plugin or is_server) and isinstance(value, dict):
        return {name: entry for name, entry in value.items() if not _is_ours([name, entry])}
    return _without_our_name(value) if removal.rest else value


def _without_our_name(value: Any) -> Any:
    """A value without the items that name us, such as permissions. None if nothing is left."""
    if not _is_ours(value):
        return value
    if isinstance(value, list):
        return [item for item in value if not _is_ours(item)] or None
    if not isinstance(value, dict):
        return None
    kept = {}
    for key, item in value.items():
        cleaned = _without_our_name(item)
        if cleaned is not None and not _is_ours(key):
            kept[key] = cleaned
    return kept or None


def _without_our_hooks(value: Any) -> Any:
    """A table of events, a list, a group or a handler, without our handlers. None if nothing is left."""
    if not _is_ours(value):
        return value
    if isinstance(value, list):
        cleaned = [_without_our_hooks(item) for item in value]
        return [item for item in cleaned if item] or None
    if not isinstance(value, dict):
        return None
    if "hooks" in value:
        handlers = _without_our_hooks(value["hooks"])
        return value | {"hooks": handlers} if handlers else None
    if "type" in value or not value.keys().isdisjoint(_COMMAND_KEYS):
        return _users_part(value)
    events = {event: _without_our_hooks(entries) for event, entries in value.items()}
    return {event: entries for event, entries in events.items() if entries} or None


def _users_part(handler: dict[str, Any]) -> dict[str, Any] | None:
    """What is left of a handler such as `ruff format && module-harness hook`."""
    kept = dict(handler)
    for key in handler.keys() & _COMMAND_KEYS:
        if _is_ours(handler[key]):
            kept[key] = _users_commands(str(handler[key]))
            if not kept[key]:
                return None
    return None if _is_ours(kept) else kept


def _users_commands(chain: str) -> str:
    """A chain of commands without ours. Empty if the rest does no work, or cannot be cut out safely."""
    pieces = re.split(r"(\s*(?:&&|;)\s*)", chain)
    commands = pieces[::2]
    joints = ["", *pieces[1::2]]
    if not all(map(_is_whole_command, commands)):
        return ""
    own: list[str] = []
    does_work = False
    for joint, command in zip(joints, commands, strict=True):
        if _is_ours(command):
            continue
        if own:
            own.append(joint)
        own.append(command)
        if not _IDLE_COMMAND.match(command):
            does_work = True
    return "".join(own) if does_work else ""


def _is_whole_command(text: str) -> bool:
    """False for a piece of a quoted text, a group or a compound command."""
    has_open_quote = text.count('"') % 2 or text.count("'") % 2
    has_open_bracket = text.count("(") != text.count(")") or text.count("{") != text.count("}")
    return not (has_open_quote or has_open_bracket or re.match(r"(?:if|for|while|until|case)\b", text))


def _clean_pyproject(path: str, file: File) -> File | None:
    if not has_our_table(file.data):
        return file
    wanted = _read_settings(path, file)
    tools = wanted.get("tool", {})
    tools.pop("module-harness", None)
    if not tools:
        wanted.pop("tool", None)
    # Cutting the text keeps the user's comments, but is only trusted if it gives the same settings.
    cut = file._replace(data=_OUR_TABLE.sub("", _text(file)).encode())
    with suppress(HarnessError):
        if _read_settings(path, cut) == wanted:
            return _with_text(file, _text(cut))
    return _with_text(file, tomli_w.dumps(wanted))


def _clean_pre_commit(text: str) -> str:
    if not _is_ours(text):
        return text
    kept = ""
    # The last alternative is a key at the top, which ends the list of repositories.
    for repository in re.split(r"(?m)^(?= *- +repo:|[a-z_]+:)", text):
        heading, *hooks = re.split(r"(?m)^(?= *- +id:)", repository)
        own_hooks = [hook for hook in hooks if not _is_ours(hook)]
        if own_hooks or not hooks:
            kept += heading + "".join(own_hooks)
    return "" if kept.strip() == "repos:" else kept


def _instruction_files(tree: Tree) -> set[str]:
    """The files that agents load, and those that they lead to by a link or by `@path`."""
    found = set()
    unread = [path for path in matching(_INSTRUCTIONS, tree) if not is_skill(path)]
    while unread:
        path = unread.pop()
        if path in found or path not in tree:
            continue
        found.add(path)
        text = _text(tree[path])
        targets = [text] if tree[path].is_link else re.findall(r"(?<!\S)@(\S+\.(?:md|txt))\b", text)
        folder = posixpath.dirname(path)
        unread += [posixpath.normpath(posixpath.join(folder, target)) for target in targets]
    return found
