"""# Module: trials.backtest.starter

Writes a first experiment, for `backtest init`.

## Spec
- `write_experiment(file, agent, test, model)` writes `backtest.toml`: an arm with no blocks, and one in which the
  agent first writes them by the skill. It gives the lines that say what to do next.
- With no `test`, the command is guessed from the files at the top of the repository, or left for the user.

## Agentic Contracts
- `write_experiment` replaces no file, and runs neither the agent nor the tests.

## Evals
- new_experiment_runs_to_a_verdict: `init`, `mine` and `run` with a scripted agent → `better`
- init_guesses_the_test_command: a Python, a Go and a Vitest project → its runner, and a file that loads
- init_refuses_mistakes: the file exists, a misspelt preset, no `{prompt}` → exit 2, and nothing is written
"""

import json
import os
import shlex
from pathlib import Path
from string import Template

from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.trials.backtest.agents import PRESETS
from module_harness.trials.backtest.config import check_test_command
from module_harness.trials.backtest.history import History
from module_harness.workspace.files import write_atomically

_PYTEST = "python -m pytest --continue-on-collection-errors --junitxml={junit}"
_NODE_TEST = "node --test --test-reporter=junit --test-reporter-destination={junit}"
# A file at the top of the repository, a text in it, and the test command that they suggest.
_TEST_COMMANDS = (
    ("go.mod", "", "gotestsum --junitfile {junit} ./..."),
    ("package.json", '"vitest"', "npx vitest run --reporter=junit --outputFile={junit}"),
    ("package.json", '"jest"', "JEST_JUNIT_OUTPUT_FILE={junit} npx jest --reporters=jest-junit"),
    ("package.json", '"mocha"', "npx mocha --reporter xunit --reporter-option output={junit}"),
    ("package.json", "node --test", _NODE_TEST),
    ("composer.json", "phpunit", "vendor/bin/phpunit --log-junit {junit}"),
    ("pyproject.toml", "", _PYTEST),
    ("setup.py", "", _PYTEST),
    ("pytest.ini", "", _PYTEST),
    ("tox.ini", "", _PYTEST),
)
_EXPERIMENT = Template('''\
# Do blocks make an agent better on this repository? `module-harness schema backtest-settings` lists every key.
agent = $agent
$model
test = $test
tasks = "tasks"
repeats = 3
effect = 20          # the gain, in points of tasks resolved, that the plan is sized for
# max_cost = 100

[arms.none]          # the reference: no blocks, and nothing else of module-harness
harness = "strip"

[arms.blocks]        # the agent writes blocks for each task's starting point, without seeing the task
harness = "strip"
generate.prompt = """
Read .agents/skills/module-harness/SKILL.md, and follow it for the request `batch .`.
Write a block for each source module, and change nothing else. Nobody can answer questions.
"""
# hook = true        # also check each of the agent's edits
# skill = true       # also give the agent the skill while it works on the task

# [arms.current]     # the blocks and the tooling that each task's revision already has
# harness = "keep"
''')


def write_experiment(file: Path, agent: str, test: str | None, model: str | None) -> list[str]:
    if os.path.lexists(file):
        raise HarnessError(f"{file} exists; nothing was written")
    root = History(file.parent).root
    if test is None:
        test = _guess_test_command(root)
    else:
        check_test_command(test)
    model_line = '# agent_args = ["--model", "NAME"]'
    if model:
        model_line = f"agent_args = {_as_toml(['--model', model])}"
    text = _EXPERIMENT.substitute(agent=_as_toml(_agent_setting(agent)), model=model_line, test=_as_toml(test))
    write_atomically(str(file), text.encode())
    return _next_steps(file, agent, test, model)


def _as_toml(value: str | list[str]) -> str:
    """JSON's strings and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def _agent_setting(agent: str) -> str | list[str]:
    if agent in PRESETS:
        return agent
    if "{prompt}" not in agent and "{prompt_file}" not in agent:
        choices = f"one of {', '.join(PRESETS)}, or a command with {{prompt}} or {{prompt_file}} in it"
        raise HarnessError(f"--agent takes {choices}{did_you_mean(agent, PRESETS)}")
    try:
        return shlex.split(agent)
    except ValueError as error:
        raise HarnessError(f"--agent: {error}") from None


def _guess_test_command(root: Path) -> str:
    for name, sign, command in _TEST_COMMANDS:
        if (root / name).is_file() and sign.encode() in (root / name).read_bytes():
            return command
    return ""


def _next_steps(file: Path, agent: str, test: str, model: str | None) -> list[str]:
    lines = [f"Wrote {file}."]
    if test:
        lines.append(f"Its test command is `{test}`.")
    else:
        lines.append("Set `test` in it to a command that runs your tests and writes JUnit XML to {junit}.")
    if agent == "mini-swe-agent" and not model:
        lines.append("Name a model in its `agent_args`: in the sandbox mini-swe-agent has none of your settings.")
    named = "" if file == Path("backtest.toml") else f" {shlex.quote(str(file))}"
    key = PRESETS[agent].key if agent in PRESETS else ""
    run = f"module-harness backtest run{named}"
    paid_run = f"{run} --allow-network --pass-env {key or 'YOUR_KEY'}"
    steps = {
        "Turn past commits into tasks, and read each instruction": f"module-harness backtest mine{named} --limit 30",
        "Check everything, and see what the run can show": f"{run} --dry-run",
        "Run one trial, which gives the price of the rest": f"{paid_run} --max-trials 1",
        "Go on, within what you want to spend": f"{paid_run} --max-cost AMOUNT",
    }
    lines.append("")
    for number, (purpose, command) in enumerate(steps.items(), 1):
        lines += [f"{number}. {purpose}:", f"     {command}"]
    return lines
