import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.agents import PRESETS
from module_harness.trials.backtest.config import load_config
from module_harness.trials.backtest.usage import Prices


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


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"allow_network": True}, "unknown key `allow_network`"),
        ({"agent": "mini-swe"}, "did you mean `mini-swe-agent`"),
        ({"agent": []}, "names no program"),
        ({"usage": "x"}, "`usage` must be one of"),
        ({"test": "pytest"}, "must write JUnit XML"),
        ({"arms": {"a": {}}}, "at least two"),
        ({"arms": {"a": {}, "../b": {}}}, "a name is"),
        ({"arms": {"a": {}, "b": {"harness": "drop"}}}, "'keep' or 'strip'"),
        ({"repeats": 0}, "`repeats` must be"),
        ({"max_cost": float("nan")}, "max_cost"),
        ({"drift_against": "x"}, "one of the arms"),
        ({"effect": 0.2}, "in points"),
        ({"arms": {"a": {}, "b": {"agent": "clade"}}}, "arm 'b'.*did you mean `claude`"),
        ({"arms": {"a": {}, "b": {"agent": "mini-swe-agent", "hook": True}}}, "runs no hooks"),
        ({"arms": {"a": {}, "b": {"generate": {"prompt": " "}}}}, "`generate.prompt` must be"),
    ],
)
def test_bad_settings_name_the_cause(lab, settings, cause):
    lab.configure(**settings)
    with pytest.raises(HarnessError, match=cause):
        load_config(lab.root / "backtest.toml")
