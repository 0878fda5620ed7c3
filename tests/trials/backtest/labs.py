"""Pieces that the tests of several modules use."""

import json
import tomllib

CLAUDE_MODEL = {"inputTokens": 10, "cacheReadInputTokens": 30, "cacheCreationInputTokens": 10, "outputTokens": 5}

CLAUDE = {
    "type": "result",
    "total_cost_usd": 0.25,
    "usage": {"input_tokens": 10},
    "modelUsage": {"main": CLAUDE_MODEL, "subagent": CLAUDE_MODEL},
}

CODEX_TURN = {"type": "turn.completed", "usage": {"input_tokens": 50, "cached_input_tokens": 30, "output_tokens": 5}}


def claude_error(**fields):
    return json.dumps(CLAUDE | {"subtype": "success", "is_error": True} | fields)


def task_file(lab, name):
    return tomllib.loads(lab.workspace.read(f"tasks/{name}/task.toml"))


COSTS_ONE = """echo '{"cost": 1, "input_tokens": 90, "output_tokens": 10}' > $2\n"""


def graded(report):
    return sum(arm["trials"] for arm in report["arms"].values())
