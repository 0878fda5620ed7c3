"""# Module: install.hook

Adds the hook to a coding agent's settings.

## Spec
- `plan_hook(name, root)` gives the `PlannedHook` that makes that agent run the hook after each edit, at the end of a
  turn and at the start of a session. With no name it is Claude Code's. `root` is the project, or None for the user.
- `PlannedHook.save()` writes it, if anything has changed.

## Agentic Contracts
- `plan_hook` keeps every other setting. An event whose command has `module-harness hook` in it gets no second
  entry; the command only gains the `--agent` that was asked for.
- An unknown name, or settings that lack the documented shape, are a `HarnessError`.

## Evals
- released_install_gains_only_the_session_start: two old entries → as they were, and a third
- hook_written_by_hand_learns_its_agent: bare command or `args` in Codex's file → `--agent codex`, and no second entry
- installed_hook_command_answers_an_edit: run by a shell with no virtual environment → the finding
- plugin_has_the_hooks_that_install_writes: `hooks/hooks.json` → the same entries, and the one skill
"""

import re
from copy import deepcopy
from typing import Any, NamedTuple

from module_harness.install.agents import AGENTS, Agent, settings_file
from module_harness.install.hook_command import command_keys
from module_harness.install.json_file import JsonFile
from module_harness.install.outcome import Outcome
from module_harness.model.errors import HarnessError

_Handler = dict[str, Any]
_COMMAND_KEYS = ("command", "commandWindows", "bash", "powershell", "exec")
_OURS = re.compile(r"(?P<call>module[-_]harness\S*\s+hook)(?![\w-])(?:\s+--agent[\s=]+(?:\w+|\"\w+\"|'\w+'))?")


class PlannedHook(NamedTuple):
    """An agent's settings with the hook in them, not yet written."""

    agent: Agent
    settings: JsonFile
    is_changed: bool

    def save(self) -> Outcome:
        if not self.is_changed:
            return Outcome("unchanged", self.settings.path)
        self.settings.save()
        return Outcome("updated" if self.settings.existed else "created", self.settings.path, self.agent.note)


def plan_hook(name: str | None, root: str | None) -> PlannedHook:
    if name is not None and name not in AGENTS:
        raise HarnessError(f"unknown agent `{name}`; the agents are {', '.join(AGENTS)}")
    agent = AGENTS[name or "claude"]
    settings = JsonFile(settings_file(agent, root))
    before = deepcopy(settings.document)
    handler = {"type": "command", **command_keys(name, root), **agent.fixed_keys}
    for event in (agent.edit_event, agent.end_event, agent.start_event):
        entries = _entries_of(event, agent, settings)
        installed = _our_handlers(entries)
        if not installed:
            entries.append(_new_entry(event, agent, handler))
        if name is not None:
            for old_handler in installed:
                _name_the_agent(old_handler, name)
    return PlannedHook(agent, settings, settings.document != before)


def _entries_of(event: str, agent: Agent, settings: JsonFile) -> list[Any]:
    document = settings.document
    wrong_shape = HarnessError(f"{settings.path}: expected an object whose `hooks.{event}` is a list")
    if not isinstance(document, dict):
        raise wrong_shape
    if agent.is_flat and document.setdefault("version", 1) != 1:
        raise HarnessError(f"{settings.path}: only version 1 of this file is known")
    hooks = document.setdefault("hooks", {})
    if not isinstance(hooks, dict):
        raise wrong_shape
    entries = hooks.setdefault(event, [])
    if not isinstance(entries, list):
        raise wrong_shape
    return entries


def _new_entry(event: str, agent: Agent, handler: _Handler) -> dict[str, Any]:
    matcher = {"matcher": agent.edit_tools} if event == agent.edit_event else {}
    if agent.is_flat:
        return {**matcher, **handler}
    return {**matcher, "hooks": [handler]}


def _our_handlers(entries: list[Any]) -> list[_Handler]:
    handlers = []
    for entry in entries:
        if not isinstance(entry, dict):
            continue
        if isinstance(entry.get("hooks"), list):
            handlers += _our_handlers(entry["hooks"])
        elif _OURS.search(_command_line(entry)):
            handlers.append(entry)
    return handlers


def _command_line(handler: _Handler) -> str:
    words = [handler[key] for key in _COMMAND_KEYS if key in handler]
    if isinstance(handler.get("args"), list):
        words += handler["args"]
    return " ".join(map(str, words))


def _name_the_agent(handler: _Handler, name: str) -> None:
    for key in _COMMAND_KEYS:
        if isinstance(handler.get(key), str):
            handler[key] = _OURS.sub(rf"\g<call> --agent {name}", handler[key])
    arguments = handler.get("args")
    if isinstance(arguments, list) and "hook" in arguments:
        arguments[arguments.index("hook") + 1 :] = ["--agent", name]
