import json

import pytest

from module_harness.trials.backtest.agents import PRESETS
from module_harness.trials.backtest.config import load_config

WRITE_BLOCK = """echo '{"contracts": ["Each returns its number."]}' | module-harness format calc.py"""


def test_new_experiment_runs_to_a_verdict(lab):
    for number in range(1, 7):
        lab.fix(number)
    generate = f'if grep -q SKILL.md "$1"; then {WRITE_BLOCK}; exit; fi\n'
    lab.workspace.write({"agent.sh": generate + lab.solve_with_the_block})
    printed = lab.call("init", "--agent", "sh agent.sh {prompt_file}", "--test", lab.test).out
    assert "module-harness backtest mine --limit 30" in printed
    lab.workspace.write({"backtest.toml": lab.workspace.read("backtest.toml").replace("repeats = 3", "repeats = 1")})
    assert lab.call("mine", "--runs", "1").out.endswith("6 tasks in tasks, from 7 commits.\n")
    report = lab.run()
    assert lab.resolved(report) == {"none": 0, "blocks": 6}
    assert report["comparisons"][0]["verdict"] == "better"


@pytest.mark.parametrize(
    ("files", "runner"),
    [
        ({"pyproject.toml": ""}, "python -m pytest"),
        ({"go.mod": ""}, "gotestsum"),
        ({"package.json": json.dumps({"devDependencies": {"vitest": "3"}}), "pyproject.toml": ""}, "npx vitest"),
    ],
)
def test_init_guesses_the_test_command(lab, files, runner):
    lab.workspace.write(files)
    assert "--pass-env CODEX_API_KEY" in lab.call("init", "--agent", "codex", "--model", 'a "b"').out
    config = load_config(lab.root / "backtest.toml")
    assert config.test.startswith(runner)
    assert config.agent_of("blocks").command == (*PRESETS["codex"].command, "--model", 'a "b"')


def test_unknown_test_command_is_left_to_the_user(lab):
    assert "`module-harness backtest init`" in lab.call("mine", status=2).err
    assert "Set `test`" in lab.call("init").out
    assert "must write JUnit XML" in lab.call("mine", status=2).err


def test_init_refuses_mistakes(lab):
    assert "did you mean `codex`" in lab.call("init", "--agent", "codx", status=2).err
    assert "{prompt_file}" in lab.call("init", "--agent", "sh agent.sh", status=2).err
    assert "{junit}" in lab.call("init", "--test", "pytest", status=2).err
    assert not (lab.root / "backtest.toml").exists()
    lab.workspace.write({"backtest.toml": "mine"})
    assert "exists" in lab.call("init", status=2).err
    assert lab.workspace.read("backtest.toml") == "mine"
