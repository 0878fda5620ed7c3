import json
import os
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.agents import PRESETS, choose_agent
from module_harness.trials.backtest.config import load_config
from module_harness.trials.backtest.usage import READERS, Prices, Usage, read_usage, service_failure
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.steps import Observation

CLAUDE_MODEL = {"inputTokens": 10, "cacheReadInputTokens": 30, "cacheCreationInputTokens": 10, "outputTokens": 5}
CLAUDE = {
    "type": "result",
    "total_cost_usd": 0.25,
    "usage": {"input_tokens": 10},
    "modelUsage": {"main": CLAUDE_MODEL, "subagent": CLAUDE_MODEL},
}
CODEX_TURN = {"type": "turn.completed", "usage": {"input_tokens": 50, "cached_input_tokens": 30, "output_tokens": 5}}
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


@given(st.sampled_from(list(READERS)), st.recursive(values, lambda it: st.lists(it) | st.dictionaries(keys, it)))
def test_unreadable_usage_is_unknown(reader, value):
    text = json.dumps(value).encode()
    assert read_usage(reader, text, text) == read_usage(reader, text[:-1], b"") == Usage()


def test_prices_fill_only_a_missing_cost():
    prices = Prices(input=2, output=10, cached=0.5)
    assert Usage(3e6, 2e6, 1e6).priced(prices).cost == 13
    assert Usage(3e6, 2e6, 1e6, cost=1).priced(prices).cost == 1
    assert Usage().priced(prices).cost is None


@pytest.mark.parametrize("name", PRESETS)
def test_preset_takes_more_arguments(name):
    agent = choose_agent(name, ("--model", "m"), "")
    assert agent.command == (*PRESETS[name].command, "--model", "m")
    assert "{prompt}" in agent.command
    assert agent.usage == name


def test_hosted_agent_needs_the_network():
    with pytest.raises(HarnessError, match="--allow-network"):
        PRESETS["codex"].check_grants(Grants())
    PRESETS["codex"].check_grants(Grants(allow_network=True))


def test_own_command_can_use_a_reader(lab):
    lab.add_tasks(1)
    lab.workspace.write({"tasks/f1/instruction.md": "- Add f1 {usage_file} $(false) 'x'\n"})
    is_intact = """case $1 in -*) false;; *'{usage_''file} $(false)'*) true;; *) false;; esac"""
    script = f"{is_intact} && echo '{json.dumps(CODEX_TURN)}'"
    lab.configure(agent=["sh", "-c", script, "agent", "{prompt}"], usage="codex", prices={"input": 1e4, "output": 1e5})
    arm = lab.run()["arms"]["none"]
    assert (arm["tokens"], arm["cost"]) == (55, 1)


@pytest.mark.skipif(not shutil.which("mini") and not os.environ.get("CI"), reason="mini-swe-agent is not on PATH")
def test_mini_swe_agent_completes_a_trial(lab):
    """The model is a list of answers, and the sandbox has no network."""
    commands = [r"printf '\ndef f1():\n    return 1\n' >> calc.py", "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"]
    outputs = [
        {"role": "assistant", "content": "", "extra": {"actions": [{"command": each}], "cost": 0.5}}
        for each in commands
    ]
    model = {"model_class": "deterministic", "model_name": "deterministic", "outputs": outputs}
    lab.add_tasks(1)
    lab.workspace.write({"model.yaml": json.dumps({"model": model})})
    lab.configure(agent="mini-swe-agent", agent_args=["-c", "model.yaml"])
    arm = lab.run()["arms"]["current"]
    assert (arm["resolved"], arm["agent_errors"], arm["cost"], arm["tokens"]) == (1, 0, 1, None)


def test_presets_may_run_commands():
    assert "--sandbox danger-full-access" in " ".join(PRESETS["codex"].command)
    assert "--approval-mode yolo" in " ".join(PRESETS["gemini"].command)


def test_arm_chooses_its_agent(lab):
    arms = {
        "same": {},
        "larger": {"agent_args": ["--model", "large"]},
        "other": {"agent": "gemini"},
        "hooked": {"hook": True},
    }
    lab.configure(agent="codex", agent_args=["--model", "small"], prices={"input": 1, "output": 2}, arms=arms)
    config = load_config(lab.root / "backtest.toml")
    codex = PRESETS["codex"].command
    assert config.agent_of("same").command == (*codex, "--model", "small")
    assert config.agent_of("larger").command == (*codex, "--model", "large")
    assert config.agent_of("other") == PRESETS["gemini"]
    assert config.agent_of("hooked").command[-1] == "--dangerously-bypass-hook-trust"
    assert [config.prices_of(name) for name in ("larger", "other")] == [Prices(1, 2), None]
    assert [config.hook_of(name) for name in ("same", "hooked")] == [None, "codex"]


def test_each_arm_runs_its_own_agent(lab):
    lab.add_tasks(1)
    lab.workspace.write({"solver.sh": lab.solve})
    lab.configure(arms={"idle": {}, "solver": {"agent": ["sh", "solver.sh", "{prompt_file}"]}})
    done = lab.call("run", "--json")
    assert lab.resolved(json.loads(done.out)) == {"idle": 0, "solver": 1}
    assert "Arm solver has its own agent: sh solver.sh" in done.err
    assert "same blocks" not in done.err


def claude_error(**fields):
    return json.dumps(CLAUDE | {"subtype": "success", "is_error": True} | fields)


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


def test_rate_limit_in_mid_run_is_not_graded(lab, tmp_path):
    lab.add_tasks(1)
    limited = f"echo 'def half(' >> calc.py; echo '{claude_error(api_error_status=429)}'; exit 0"
    script = f"if mkdir {tmp_path}/once; then {limited}; fi\n{lab.solve}echo '{json.dumps(CLAUDE)}'"
    lab.configure(script, usage="claude", retries=1)
    report = lab.run("--no-sandbox")
    assert lab.resolved(report) == {"none": 1, "current": 1}
    assert sorted(arm["total_cost"] for arm in report["arms"].values()) == [0.25, 0.5]
