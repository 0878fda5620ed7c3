"""# Module: hook.events

Reads a coding agent's hook event, and has it answered in the form that the agent expects.

## Spec
- `main(arguments)` reads the event from stdin and prints the answer. The arguments are none, or `--agent NAME`.
- `answer(event, agent)` is that answer: a line of JSON, or nothing when all is well.
- `AGENTS` are the names that `--agent` takes.

## Agentic Contracts
- `main` returns 0 on any input, argument or failure. A failure is one line on stderr.
- `answer` is silent at the end of a turn that a hook has caused, so it cannot keep an agent going for ever.
- With no agent named `main` is Claude Code's hook. Cursor, Copilot and VS Code load that agent's settings too, so their
  events are recognised there and answered in their own form.
- `answer` says nothing after a tool that is not known to write files. The exception is a tool with a `file_path` that
  the user has added to the matcher in Claude Code.

## Evals
- hook_survives_any_input: not JSON, wrong types, missing file → exit 0
  (test: tests/hook/test_news.py::test_hook_survives_any_input)
- wrong_arguments_do_not_stop_the_agent: unknown name or option → exit 0, and one line
- turn_that_a_hook_caused_ends_in_silence: each agent's guard → nothing
- other_clients_are_answered_through_claudes_settings: their events with no `--agent` → their own answers
- reading_tools_get_no_answer: each agent's reading tool on a drifted file → nothing
- project_is_found_after_a_cd: `cwd` outside the project → its findings all the same
"""

import json
import os
import sys
from collections.abc import Sequence
from typing import Any

from module_harness.hook import answers
from module_harness.hook.tools import EDIT_TOOLS, paths_written

_Event = dict[str, Any]

# Each agent, with the variable in which it names the folder where the session began.
_PROJECT_VARIABLES = {
    "claude": "CLAUDE_PROJECT_DIR",
    "codex": None,
    "gemini": "GEMINI_PROJECT_DIR",
    "copilot": "COPILOT_PROJECT_DIR",
    "cursor": "CURSOR_PROJECT_DIR",
}
AGENTS = tuple(_PROJECT_VARIABLES)
# The other agents have borrowed some of Claude Code's names for events, and added their own.
_MOMENTS = {"SessionStart": "start", "PostToolUse": "edit", "Stop": "end", "SubagentStop": "end"}
_OWN_MOMENTS = {
    "gemini": {"AfterTool": "edit", "AfterAgent": "end"},
    "copilot": {"sessionStart": "start", "postToolUse": "edit", "agentStop": "end"},
    "cursor": {"sessionStart": "start", "postToolUse": "edit", "stop": "end"},
}


def main(arguments: Sequence[str] = ()) -> int:
    try:
        # The event is read first: an agent that cannot write it reports a broken hook.
        data = sys.stdin.buffer.read()
        agent = _agent_named(arguments)
        sys.stdout.write(answer(json.loads(data), agent))
        sys.stdout.flush()
    except Exception as error:  # The agent must go on, whatever went wrong here.
        print("module-harness hook:", *str(error).split(), file=sys.stderr)
    return 0


def answer(event: _Event, agent: str = "claude") -> str:
    if not isinstance(event, dict):
        raise ValueError("the event is not a JSON object")
    if agent == "claude":
        agent = _sender(event)
    name = event.get("hook_event_name") or None
    moment = _moment(event, name, agent)
    if moment is None:
        return ""
    folders = _folders(event, agent)
    paths = _edited_files(event, agent, folders) if moment == "edit" else []
    if moment == "edit" and not paths:
        return ""
    # Cursor also asks after a turn that failed, or that the user broke off.
    if moment == "end" and event.get("status") in ("aborted", "error"):
        return ""
    # VS Code runs the hook after every tool, so the rest of the program is loaded only now.
    from module_harness.hook import news

    session_id = str(event.get("conversation_id") or event.get("session_id") or event.get("sessionId") or "")
    session = news.Session(session_id, folders, subagent=str(event.get("agent_id") or ""))
    if moment == "start":
        news.at_the_start_of_a_session(session)
        return ""
    if moment == "end" and _was_caused_by_a_hook(event):
        news.at_the_end_of_an_extra_turn(session)
        return ""
    if moment == "edit":
        text = news.after_an_edit(paths, session)
        reply = answers.after_an_edit(agent, name, text)
    else:
        text = news.at_the_end_of_a_turn(session)
        reply = answers.at_the_end_of_a_turn(agent, name, text)
    if not text:
        return ""
    return json.dumps(reply) + "\n"


def _agent_named(arguments: Sequence[str]) -> str:
    if not arguments:
        return "claude"
    # Joined so, `--agent NAME` reads as `--agent=NAME` does.
    option, _, name = "=".join(arguments).partition("=")
    if option != "--agent" or name not in AGENTS:
        raise ValueError(f"expected `--agent` with one of {', '.join(AGENTS)}, but got `{' '.join(arguments)}`")
    return name


def _sender(event: _Event) -> str:
    """Which client ran a hook that is in Claude Code's settings. Claude Code itself sends none of these keys."""
    if "cursor_version" in event or "workspace_roots" in event:
        return "cursor"
    if "timestamp" in event or "toolName" in event:
        return "copilot"
    return "claude"


def _moment(event: _Event, name: str | None, agent: str) -> str | None:
    if name is not None:
        return _MOMENTS.get(name) or _OWN_MOMENTS.get(agent, {}).get(name)
    # Copilot's events carry no name, so they are told apart by their keys.
    if "toolName" in event or "tool_input" in event:
        return "edit"
    if "stopReason" in event:
        return "end"
    if "source" in event:
        return "start"
    return None


def _was_caused_by_a_hook(event: _Event) -> bool:
    return bool(event.get("stop_hook_active") or event.get("loop_count"))


def _folders(event: _Event, agent: str) -> list[str]:
    """Where the project may be, best first."""
    named = []
    variable = _PROJECT_VARIABLES[agent]
    if variable:
        named.append(os.environ.get(variable))
    named += event.get("workspace_roots") or ()
    named.append(event.get("cwd"))
    folders = dict.fromkeys(_native(folder) for folder in named if folder)
    return [folder for folder in folders if os.path.isdir(folder)] or ["."]


def _edited_files(event: _Event, agent: str, folders: list[str]) -> list[str]:
    tool = event.get("tool_name") or event.get("toolName")
    arguments = event.get("tool_input") or event.get("toolArgs") or {}
    if tool is None or tool in EDIT_TOOLS:
        written = paths_written(arguments)
    elif agent == "claude" and tool != "Read" and "file_path" in arguments:
        # Claude Code honours matchers, so this is a tool that the user has added to ours.
        written = [arguments["file_path"]]
    else:
        return []
    working_folder = _native(event.get("cwd") or folders[0])
    paths = [os.path.join(working_folder, _native(path)) for path in written if path]
    return list(dict.fromkeys(paths))


def _native(path: str) -> str:
    """Cursor on Windows spells a path as a URI does: `/c:/code`."""
    if sys.platform == "win32" and path.startswith("/") and path[2:3] == ":":
        return path[1:]
    return path
