"""# Module: trials.backtest.config

Reads and checks `backtest.toml`, the description of an experiment.

## Spec
- `load_config(file, **overrides)` reads it as a `Config`, with an `Arm` for each context to compare. An override that
  is not None replaces the file's value.
- `AgentGenerator` is a generator that is the arm's own agent, with a prompt.
- `Config.agent_of(name)` is an arm's agent, `Config.prices_of(name)` its prices, and `Config.hook_of(name)` the agent
  whose hook the arm asks for, if it asks for one.
- `check_test_command(test)` refuses a command with no `{junit}` in it.

## Agentic Contracts
- `Config` has no key that grants the network, a mount or a variable. `load_config` makes its folders absolute.
- `Config.arms` has at least two, and the first is the reference.
- In `Config.agent_of` and `Config.prices_of`, an arm that names its own `agent` takes none of the experiment's
  `agent_args`, `usage` or `prices`.

## Evals
- bad_settings_name_the_cause: each kind of mistake → an error that names it
- arm_chooses_its_agent: own agent, own arguments, or neither → the command, reader and prices of each
"""

import math
import re
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.agents import AgentCommand, choose_agent
from module_harness.trials.backtest.usage import Prices
from module_harness.validation import read_toml, validate

_HookedAgent = Literal["claude", "codex", "gemini", "copilot", "cursor"]

_MOST_REPEATS = 100


@dataclass(frozen=True)
class AgentGenerator:
    """Has the arm's agent write the blocks, with our skill installed."""

    prompt: str


@dataclass(frozen=True)
class Arm:
    """One of the conditions that are compared. A `hook` or `skill` that is not given follows `harness`."""

    harness: Literal["keep", "strip"] = "keep"
    overlay: str = ""
    generate: tuple[str, ...] | AgentGenerator = ()
    hook: bool | _HookedAgent | None = None
    skill: bool | None = None
    agent: str | tuple[str, ...] | None = None
    agent_args: tuple[str, ...] | None = None
    usage: str = ""
    prices: Prices | None = None


@dataclass(frozen=True)
class Config:
    """The settings of one experiment."""

    agent: str | tuple[str, ...]
    test: str
    arms: dict[str, Arm]
    tasks: str = "tasks"
    repeats: int = 3
    seed: int = 0
    effect: float = 20
    agent_args: tuple[str, ...] = ()
    usage: str = ""
    prices: Prices | None = None
    protect: tuple[str, ...] = ()
    drift_against: str = ""
    agent_seconds: float = 1800
    generate_seconds: float = 7200
    test_seconds: float = 600
    retries: int = 2
    max_trials: int | None = None
    max_cost: float | None = None

    def agent_of(self, name: str) -> AgentCommand:
        arm = self.arms[name]
        if arm.agent is not None:
            agent = choose_agent(arm.agent, arm.agent_args or (), arm.usage)
        else:
            arguments = self.agent_args if arm.agent_args is None else arm.agent_args
            agent = choose_agent(self.agent, arguments, arm.usage or self.usage)
        if arm.hook:
            return replace(agent, command=agent.command + agent.hook_arguments)
        return agent

    def prices_of(self, name: str) -> Prices | None:
        arm = self.arms[name]
        if arm.prices or arm.agent is not None:
            return arm.prices
        return self.prices

    def hook_of(self, name: str) -> str | None:
        hook = self.arms[name].hook
        if hook is not True:
            return hook or None
        reader = self.agent_of(name).usage
        if reader == "file":
            return "claude"
        if reader not in get_args(_HookedAgent):
            raise HarnessError(f"{reader} runs no hooks")
        return reader


def load_config(file: Path, **overrides: float | None) -> Config:
    if not file.exists():
        raise HarnessError(f"{file}: no such file; `module-harness backtest init` writes one")
    given = {key: value for key, value in overrides.items() if value is not None}
    config = validate(Config, read_toml(file) | given, str(file))
    try:
        check_test_command(config.test)
        choose_agent(config.agent, config.agent_args, config.usage)
        _check_arms(config)
        _check_numbers(config)
    except HarnessError as error:
        raise HarnessError(f"{file}: {error}") from None
    arms = dict(config.arms)
    for name, arm in config.arms.items():
        if arm.overlay:
            arms[name] = replace(arm, overlay=str((file.parent / arm.overlay).resolve()))
    return replace(config, arms=arms, tasks=str((file.parent / config.tasks).resolve()))


def check_test_command(test: str) -> None:
    if "{junit}" not in test:
        raise HarnessError("the test command must write JUnit XML to {junit}, as `pytest --junitxml={junit}` does")


def _check_arms(config: Config) -> None:
    if len(config.arms) < 2:
        raise HarnessError("`arms` needs at least two to compare; the first is the reference")
    if config.drift_against and config.drift_against not in config.arms:
        raise HarnessError(f"`drift_against` must be one of the arms: {', '.join(config.arms)}")
    for name in config.arms:
        try:
            _check_arm(config, name)
        except HarnessError as error:
            raise HarnessError(f"arm {name!r}: {error}") from None


def _check_arm(config: Config, name: str) -> None:
    if not re.fullmatch(r"\w[\w .+-]{0,39}", name):
        raise HarnessError("a name is up to 40 letters, digits, spaces and `_.+-`")
    config.agent_of(name)
    config.hook_of(name)
    _check_prices(config.arms[name].prices)
    generator = config.arms[name].generate
    if isinstance(generator, AgentGenerator) and (not generator.prompt.strip() or "\0" in generator.prompt):
        raise HarnessError("`generate.prompt` must be text that tells the agent what to write")


def _check_numbers(config: Config) -> None:
    if not 1 <= config.repeats <= _MOST_REPEATS:
        raise HarnessError(f"`repeats` must be from 1 to {_MOST_REPEATS}")
    if not 1 <= config.effect <= 100:
        raise HarnessError("`effect` is in points of tasks resolved, from 1 to 100")
    if config.retries < 0:
        raise HarnessError("`retries` cannot be negative")
    for key in ("agent_seconds", "generate_seconds", "test_seconds", "max_trials", "max_cost"):
        value = getattr(config, key)
        if value is not None and not 0 < value < math.inf:
            raise HarnessError(f"`{key}` must be a number above 0")
    _check_prices(config.prices)


def _check_prices(prices: Prices | None) -> None:
    if prices is None:
        return
    for price in astuple(prices):
        if price is not None and not 0 <= price < math.inf:
            raise HarnessError("`prices` must be numbers, none below 0")
