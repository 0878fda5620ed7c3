"""# Module: hook.answers

Puts what the hook has to say into the form that each coding agent reads.

## Spec
- `after_an_edit(agent, event_name, text)` is the answer that adds the text to a tool's result.
- `at_the_end_of_a_turn(agent, event_name, text)` is the answer that gives the agent one more turn with the text.

## Agentic Contracts
- `after_an_edit` gives no decision, so it neither undoes an edit nor hides a tool's result.
- `after_an_edit` and `at_the_end_of_a_turn` use only the keys of the agent that asks, since Codex drops an answer with
  others. Copilot's command line and VS Code send named events alike, so those get the keys of both.

## Evals
- each_agent_hears_of_an_edit: new public function → exactly the answer that the agent documents
- each_agent_gets_one_more_turn: the same at the end of a turn
"""

from typing import Any


def after_an_edit(agent: str, event_name: str | None, text: str) -> dict[str, Any]:
    if agent == "cursor":
        return {"additional_context": text}
    if agent == "copilot" and event_name is None:
        return {"additionalContext": text}
    if agent == "copilot":
        return {"additionalContext": text, **_nested(event_name, additionalContext=text)}
    if agent == "gemini":
        return _nested("AfterTool", additionalContext=text)
    return _nested("PostToolUse", additionalContext=text)


def at_the_end_of_a_turn(agent: str, event_name: str | None, text: str) -> dict[str, Any]:
    if agent == "claude":
        return _nested(event_name, additionalContext=text)
    if agent == "cursor":
        return {"followup_message": text}
    if agent == "gemini":
        return {"decision": "deny", "reason": text}
    block = {"decision": "block", "reason": text}
    if agent == "copilot" and event_name is not None:
        return {**block, **_nested(event_name, **block)}
    return block


def _nested(event_name: str | None, **fields: str) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": event_name, **fields}}
