"""# Module: hook.events

Reads a coding agent's hook event, and answers in the form that the agent expects.

## Spec
- `answer(event)` is what to print for a coding agent's hook event: JSON, or nothing when all is well.
- `main()` reads the event from stdin and prints the answer.

## Agentic Contracts
- On any input or failure the status is 0.
- It is silent at `Stop` if a Stop hook is already active.

## Evals
- hook_survives_any_input: not JSON, wrong types, missing file → exit 0 (test: tests/hook/test_news.py::test_hook_survives_any_input)
"""

import json
import os
import sys
from typing import Any

from module_harness.hook import news


def main() -> int:
    try:
        sys.stdout.write(answer(json.loads(sys.stdin.buffer.read())))
        sys.stdout.flush()
    except Exception as error:  # The agent must go on, whatever went wrong here.
        print(f"module-harness hook: {error}", file=sys.stderr)
    return 0


def answer(event: dict[str, Any]) -> str:
    name = event.get("hook_event_name") or "PostToolUse"
    folder = event.get("cwd") or "."
    session = str(event.get("session_id") or "")
    edited = (event.get("tool_input") or {}).get("file_path")
    text = ""
    if name == "PostToolUse" and edited:
        text = news.after_an_edit([os.path.join(folder, edited)], session)
    elif name in ("Stop", "SubagentStop") and not event.get("stop_hook_active"):
        text = news.at_the_end_of_a_turn([folder], session)
    if not text:
        return ""
    return json.dumps({"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}) + "\n"
