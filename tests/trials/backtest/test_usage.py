import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.trials.backtest.usage import READERS, Prices, Usage, read_usage, service_failure
from module_harness.trials.runner.steps import Observation
from tests.trials.backtest.labs import CLAUDE, CODEX_TURN, claude_error

GEMINI_TOKENS = {"prompt": 95, "tool": 5, "cached": 60, "candidates": 6, "thoughts": 4, "total": 110}

MINI = {
    "info": {"model_stats": {"instance_cost": 0.25, "api_calls": 1}},
    "messages": [{"role": "user"}, {"extra": {"response": {"usage": {"prompt_tokens": 100, "completion_tokens": 10}}}}],
}


@pytest.mark.parametrize(
    ("reader", "stdout", "file", "usage"),
    [
        ("claude", json.dumps(CLAUDE), "", Usage(100, 60, 10, 0.25)),
        (
            "codex",
            "\n".join(map(json.dumps, [{"type": "turn.started"}, CODEX_TURN, CODEX_TURN])),
            "",
            Usage(100, 60, 10),
        ),
        (
            "gemini",
            "Loaded cached credentials.\n"
            + json.dumps({"stats": {"models": {"m": {"tokens": GEMINI_TOKENS}}}}, indent=2),
            "",
            Usage(100, 60, 10),
        ),
        ("mini-swe-agent", "", json.dumps(MINI), Usage(100, None, 10, 0.25)),
        ("file", "", '{"input_tokens": 100, "output_tokens": 10}', Usage(100, None, 10)),
    ],
)
def test_each_format_is_read(reader, stdout, file, usage):
    assert read_usage(reader, stdout.encode(), file.encode()) == usage
    assert usage.tokens == 110


keys = st.sampled_from(["type", "usage", "modelUsage", "stats", "models", "tokens", "info", "messages", "cost"])

values = st.none() | st.booleans() | st.sampled_from(["result", "turn.completed", -1, float("nan"), 10**400])


@given(
    st.sampled_from(list(READERS)), st.recursive(values, lambda inner: st.lists(inner) | st.dictionaries(keys, inner))
)
def test_unreadable_usage_is_unknown(reader, value):
    text = json.dumps(value).encode()
    assert read_usage(reader, text, text) == read_usage(reader, text[:-1], b"") == Usage()


def test_prices_fill_only_a_missing_cost():
    prices = Prices(input=2, output=10, cached=0.5)
    assert Usage(3e6, 2e6, 1e6).priced(prices).cost == 13
    assert Usage(3e6, 2e6, 1e6, cost=1).priced(prices).cost == 1
    assert Usage().priced(prices).cost is None


def codex_error(message):
    return json.dumps({"type": "turn.failed", "error": {"message": message}})


def gemini_error(kind, message):
    return json.dumps({"error": {"type": kind, "message": message, "code": 1}}, indent=2)


def mini_ending(status):
    return json.dumps({"info": {"exit_status": status}, "messages": [{"role": "exit", "content": "why"}]})


@pytest.mark.parametrize(
    ("reader", "stream", "text", "is_the_services"),
    [
        ("claude", "stdout", claude_error(api_error_status=429, result="Rate limited"), True),
        ("claude", "stdout", claude_error(api_error_status=529), True),
        ("claude", "stdout", claude_error(api_error_status=None, result="Connection error"), True),
        ("file", "stdout", claude_error(api_error_status=429), True),
        ("claude", "stdout", claude_error(api_error_status=400, result="Prompt is too long"), False),
        ("claude", "stdout", claude_error(subtype="error_max_turns"), False),
        ("claude", "stdout", claude_error(is_error=False, result="I handled the 429 rate limit"), False),
        ("codex", "stdout", codex_error("exceeded retry limit, last status: 429 Too Many Requests"), True),
        ("codex", "stdout", codex_error("Codex ran out of room in the model's context window."), False),
        ("codex", "stdout", '{"type": "error", "message": "Reconnecting"}\n' + json.dumps(CODEX_TURN), False),
        ("gemini", "stderr", gemini_error("TerminalQuotaError", "You have exhausted your daily quota"), True),
        ("gemini", "stdout", gemini_error("Error", "got status: 503"), True),
        ("gemini", "stderr", gemini_error("FatalTurnLimitedError", "Reached max session turns"), False),
        ("mini-swe-agent", "file", mini_ending("RateLimitError"), True),
        ("mini-swe-agent", "file", mini_ending("ContextWindowExceededError"), False),
        ("mini-swe-agent", "file", mini_ending("LimitsExceeded"), False),
    ],
)
def test_service_failures_are_told_from_the_agents_own(reader, stream, text, is_the_services):
    written = {"stdout": b"", "stderr": b"", "file": b"", stream: text.encode()}
    step = Observation("agent", 1, written["stdout"], written["stderr"], 0, 1)
    assert bool(service_failure(reader, step, written["file"])) == is_the_services
