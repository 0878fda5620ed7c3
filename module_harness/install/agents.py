"""# Module: install.agents

Says where each coding agent keeps its hooks, and what it calls its events.

## Spec
- `AGENTS` has an `Agent` for each name that `--agent` takes.
- `settings_file(agent, root)` is the file for a project's hooks, or with None for the user's.

## Agentic Contracts
- For the user, `settings_file` follows the variable by which an agent lets its folder be moved, if it has one.

## Evals
- each_agent_gets_its_documented_settings: install → that agent's file, events, matcher and timeout
- user_settings_follow_each_agents_variable: `--user` → the home folder, or the folder that the variable names
"""

import os
from pathlib import Path
from typing import NamedTuple

from module_harness.workspace.root import repository_top


class Agent(NamedTuple):
    """One coding agent's settings for hooks."""

    name: str
    project_file: str
    user_folder: str
    """From the home folder."""
    user_file: str
    """From the user's folder."""
    start_event: str
    edit_event: str
    end_event: str
    edit_tools: str
    """The matcher of the edit event."""
    fixed_keys: dict[str, str | int]
    """What each handler has beside its command."""
    folder_variable: str = ""
    """Names another folder in place of the user's folder."""
    home_variable: str = ""
    """Names another folder in place of the home folder."""
    is_flat: bool = False
    """An event lists its handlers, and the file has a version. Otherwise it lists groups of handlers."""
    is_at_the_top: bool = False
    """The project's file is read only at the top of the repository."""
    note: str = ""
    """What the user has to do after a change."""


_CLAUDE = Agent(
    name="claude",
    project_file=".claude/settings.json",
    user_folder=".claude",
    user_file="settings.json",
    folder_variable="CLAUDE_CONFIG_DIR",
    start_event="SessionStart",
    edit_event="PostToolUse",
    end_event="Stop",
    edit_tools="Edit|Write",
    fixed_keys={"timeout": 60},
)
_CODEX = Agent(
    name="codex",
    project_file=".codex/hooks.json",
    user_folder=".codex",
    user_file="hooks.json",
    folder_variable="CODEX_HOME",
    start_event="SessionStart",
    edit_event="PostToolUse",
    end_event="Stop",
    edit_tools="apply_patch",
    fixed_keys={"timeout": 60},
    note="Codex skips these hooks until you trust them with /hooks",
)
_GEMINI = Agent(
    name="gemini",
    project_file=".gemini/settings.json",
    user_folder=".gemini",
    user_file="settings.json",
    home_variable="GEMINI_CLI_HOME",
    start_event="SessionStart",
    edit_event="AfterTool",
    end_event="AfterAgent",
    edit_tools="write_file|replace",
    # In milliseconds.
    fixed_keys={"name": "module-harness", "timeout": 60_000},
)
_COPILOT = Agent(
    name="copilot",
    project_file=".github/hooks/module-harness.json",
    user_folder=".copilot",
    user_file="hooks/module-harness.json",
    folder_variable="COPILOT_HOME",
    start_event="sessionStart",
    edit_event="postToolUse",
    end_event="agentStop",
    edit_tools="edit|create|apply_patch|str_replace_editor",
    fixed_keys={"timeoutSec": 60},
    is_flat=True,
    is_at_the_top=True,
)
_CURSOR = Agent(
    name="cursor",
    project_file=".cursor/hooks.json",
    user_folder=".cursor",
    user_file="hooks.json",
    start_event="sessionStart",
    edit_event="postToolUse",
    end_event="stop",
    edit_tools="Write|StrReplace|Delete",
    fixed_keys={"timeout": 60},
    is_flat=True,
)
AGENTS = {agent.name: agent for agent in (_CLAUDE, _CODEX, _GEMINI, _COPILOT, _CURSOR)}


def settings_file(agent: Agent, root: str | None) -> Path:
    if root is None:
        home = Path(os.environ.get(agent.home_variable) or Path.home())
        folder = Path(os.environ.get(agent.folder_variable) or home / agent.user_folder)
        return folder / agent.user_file
    if agent.is_at_the_top:
        return Path(repository_top(root), agent.project_file)
    return Path(root, agent.project_file)
