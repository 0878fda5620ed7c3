"""# Module: trials.backtest.usage

Reads what an agent says of its use of a model's service: the tokens, the cost, and whether the service failed it.

## Spec
- `read_usage(reader, stdout, usage_file)` gives the `Usage` that an agent reported, in one of the formats
  that `READERS` names.
- `Usage.tokens` counts input and output. `Usage.priced(prices)` fills in a missing cost from `Prices`.
- `service_failure(reader, step, usage_file)` gives the words with which the service ended the agent's work, as on a
  rate limit, an outage or a refused key. It is empty if the service did not.

## Agentic Contracts
- `read_usage` gives None, never zero, for what is missing or cannot be read. `Usage.input_tokens` includes the cached.
- `service_failure` is empty for a full context window or a limit on turns, which are the agent's own doing.
- `service_failure` knows Claude Code's and Codex's failures by their shape, also from a wrapper that names no reader.

## Evals
- each_format_is_read: output in each agent's documented shape → its tokens and cost
- unreadable_usage_is_unknown: any JSON, or none → no error, and no invented zero
- service_failures_are_told_from_the_agents_own: 429 and a full context, from each agent → only the first
"""

import json
import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from module_harness.trials.runner.steps import Observation

# What reading a document of another shape can raise.
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
_OWN_DOING = re.compile(
    r"prompt is too long|context.?(?:window|limit|length)|input token count|output token maximum|TurnLimited", re.I
)
# mini-swe-agent ends with the name of the exception, which is one of LiteLLM's when a call failed.
_FAILED_CALL = re.compile(
    r"Timeout|(?:RateLimit|API\w*|ServiceUnavailable|InternalServer|BadGateway|Authentication|PermissionDenied"
    r"|NotFound|BadRequest)Error"
)
_LONGEST_MESSAGE = 300


@dataclass(frozen=True)
class Prices:
    """What a million tokens of each kind cost."""

    input: float
    output: float
    cached: float | None = None


@dataclass(frozen=True)
class Usage:
    """What one start of an agent used."""

    input_tokens: float | None = None
    cached_tokens: float | None = None
    output_tokens: float | None = None
    cost: float | None = None

    @property
    def tokens(self) -> float | None:
        return _total([self.input_tokens, self.output_tokens])

    def priced(self, prices: Prices | None) -> "Usage":
        if self.cost is not None or prices is None or self.tokens is None:
            return self
        cost = (self.input_tokens or 0) * prices.input + (self.output_tokens or 0) * prices.output
        if prices.cached is not None:
            cost -= (self.cached_tokens or 0) * (prices.input - prices.cached)
        return replace(self, cost=cost / 1e6)


def read_usage(reader: str, stdout: bytes, usage_file: bytes) -> Usage:
    with suppress(*_MISSHAPEN):
        return READERS[reader](stdout, usage_file)
    return Usage()


def service_failure(reader: str, step: Observation, usage_file: bytes) -> str:
    message = ""
    with suppress(*_MISSHAPEN):
        if reader == "mini-swe-agent":
            message = _mini_failure(usage_file)
        elif reader == "gemini":
            message = _gemini_failure(step)
        else:
            printed = _objects(step.stdout)
            message = _claude_failure(printed) or _codex_failure(printed)
    if _OWN_DOING.search(message):
        return ""
    return " ".join(message.split())[:_LONGEST_MESSAGE]


def _claude_failure(printed: list[Any]) -> str:
    results = _of_type(printed, "result")
    if not results or not results[-1].get("is_error"):
        return ""
    result = results[-1]
    status = result.get("api_error_status")
    if status:
        return f"API error {status}: {result.get('result', '')}"
    # A lost connection has no status. The agent's own limits each have a subtype of their own.
    if result.get("subtype", "success") == "success":
        return f"API error: {result.get('result', '')}"
    return ""


def _codex_failure(printed: list[Any]) -> str:
    endings = _of_type(printed, "turn.completed", "turn.failed")
    if endings and endings[-1]["type"] == "turn.failed":
        return f"the turn failed: {endings[-1]['error']['message']}"
    return ""


def _gemini_failure(step: Observation) -> str:
    # It prints the report of a fatal error on stderr.
    for report in _objects(step.stdout)[-1:] + _objects(step.stderr)[-1:]:
        error = report.get("error")
        if isinstance(error, dict) and (step.status != 0 or "stats" in report):
            return f"{error.get('type', 'Error')}: {error.get('message', '')}"
    return ""


def _mini_failure(usage_file: bytes) -> str:
    trajectory = json.loads(usage_file)
    status = trajectory["info"]["exit_status"]
    if _FAILED_CALL.fullmatch(status):
        return f"{status}: {trajectory['messages'][-1].get('content', '')}"
    return ""


def _total(values: Iterable[Any]) -> float | None:
    numbers = [value for value in values if type(value) in (int, float)]
    known = [number for number in numbers if math.isfinite(number) and number >= 0]
    return sum(known) if known else None


def _column_total(rows: list[Any], *keys: str) -> float | None:
    values = []
    for key in keys:
        values += [row.get(key) for row in rows]
    return _total(values)


def _objects(output: bytes) -> list[Any]:
    """The JSON objects that start a line. Agents print notices around them."""
    text = "\n" + output.decode(errors="replace")
    found = []
    for part in text.split("\n{")[1:]:
        with suppress(ValueError):
            value, _ = json.JSONDecoder().raw_decode("{" + part)
            found.append(value)
    return found


def _of_type(printed: list[Any], *types: str) -> list[Any]:
    return [event for event in printed if event.get("type") in types]


def _own_usage(stdout: bytes, usage_file: bytes) -> Usage:
    rows = [json.loads(usage_file)]
    return Usage(
        _column_total(rows, "input_tokens"),
        _column_total(rows, "cached_tokens"),
        _column_total(rows, "output_tokens"),
        _column_total(rows, "cost"),
    )


def _claude_usage(stdout: bytes, usage_file: bytes) -> Usage:
    result = _of_type(_objects(stdout), "result")[-1]
    # `usage` leaves out subagents.
    models = list(result.get("modelUsage", {}).values())
    return Usage(
        _column_total(models, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"),
        _column_total(models, "cacheReadInputTokens"),
        _column_total(models, "outputTokens"),
        _column_total([result], "total_cost_usd"),
    )


def _codex_usage(stdout: bytes, usage_file: bytes) -> Usage:
    turns = [event["usage"] for event in _of_type(_objects(stdout), "turn.completed")]
    return Usage(
        _column_total(turns, "input_tokens"),
        _column_total(turns, "cached_input_tokens"),
        _column_total(turns, "output_tokens"),
    )


def _gemini_usage(stdout: bytes, usage_file: bytes) -> Usage:
    report = _objects(stdout)[-1]
    models = [model["tokens"] for model in report["stats"]["models"].values()]
    return Usage(
        _column_total(models, "prompt", "tool"),
        _column_total(models, "cached"),
        _column_total(models, "candidates", "thoughts"),
    )


def _mini_usage(stdout: bytes, usage_file: bytes) -> Usage:
    trajectory = json.loads(usage_file)
    calls = []
    for message in trajectory.get("messages", ()):
        response = message.get("extra", {}).get("response")
        if isinstance(response, dict):
            calls.append(response.get("usage") or {})
    return Usage(
        _column_total(calls, "prompt_tokens"),
        _column_total(calls, "cache_read_input_tokens"),
        _column_total(calls, "completion_tokens"),
        _total([trajectory["info"]["model_stats"]["instance_cost"]]),
    )


READERS: dict[str, Callable[[bytes, bytes], Usage]] = {
    "file": _own_usage,
    "claude": _claude_usage,
    "codex": _codex_usage,
    "gemini": _gemini_usage,
    "mini-swe-agent": _mini_usage,
}
