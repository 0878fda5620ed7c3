import json
import os
import shutil

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.agents import PRESETS, choose_agent
from module_harness.trials.runner.grants import Grants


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


@pytest.mark.skipif(not shutil.which("mini") and not os.environ.get("CI"), reason="mini-swe-agent is not on PATH")
def test_mini_swe_agent_completes_a_trial(lab):
    """The model is a list of answers, and the sandbox has no network."""
    commands = [r"printf '\ndef f1():\n    return 1\n' >> calc.py", "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"]
    outputs = [
        {"role": "assistant", "content": "", "extra": {"actions": [{"command": command}], "cost": 0.5}}
        for command in commands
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
