"""# Module: trials.backtest.agents

Says how each coding agent is started with nobody there to answer it.

## Spec
- `choose_agent(agent, arguments, usage)` gives the `AgentCommand` for a preset's name or the user's own words, with
  `arguments` at its end. An unknown preset or reader of usage is an error.
- `PRESETS` has the commands of Claude Code, Codex, Gemini CLI and mini-swe-agent, each with the reader of its usage.
- `AgentCommand.check_grants(grants)` refuses an agent that always needs a key if the grants leave it no network.

## Agentic Contracts
- `PRESETS` grant nothing: the network and keys still come from the command line.
- Each of `PRESETS` runs shell commands without asking, so that it can run the tests. Only our sandbox contains it.

## Evals
- preset_takes_more_arguments: a preset and `--model` → its command, then those, with its reader
- presets_may_run_commands: codex and gemini → the modes that allow a shell inside our sandbox
- mini_swe_agent_completes_a_trial: the real program and its deterministic model → resolved, with its cost
"""

import shlex
from dataclasses import dataclass, field, replace

from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.trials.backtest.usage import READERS
from module_harness.trials.runner.grants import Grants


@dataclass(frozen=True)
class AgentCommand:
    """One way to start an agent."""

    command: tuple[str, ...]
    usage: str = "file"
    env: dict[str, str] = field(default_factory=dict)
    key: str = ""
    """The variable that holds the key to its service, if it always needs one."""
    hook_arguments: tuple[str, ...] = ()
    """What it needs in order to run a project's hooks."""

    def check_grants(self, grants: Grants) -> None:
        if self.key and not (grants.allow_network or grants.no_sandbox):
            raise HarnessError(f"`{self.command[0]}` needs its service: pass --allow-network --pass-env {self.key}")


def _words(text: str) -> tuple[str, ...]:
    return tuple(shlex.split(text))


PRESETS = {
    "claude": AgentCommand(
        _words("claude -p {prompt} --allowedTools Bash --permission-mode acceptEdits --output-format json"),
        usage="claude",
        key="ANTHROPIC_API_KEY",
    ),
    "codex": AgentCommand(
        # Its own sandbox is bubblewrap too, which cannot start inside ours as root.
        _words("codex exec --json --sandbox danger-full-access {prompt}"),
        usage="codex",
        key="CODEX_API_KEY",
        hook_arguments=("--dangerously-bypass-hook-trust",),
    ),
    "gemini": AgentCommand(
        # With nobody to ask, every other mode denies shell commands.
        _words("gemini -p {prompt} --output-format json --approval-mode yolo"),
        usage="gemini",
        env={"GEMINI_CLI_TRUST_WORKSPACE": "true"},
        key="GEMINI_API_KEY",
    ),
    "mini-swe-agent": AgentCommand(
        _words("mini -y --exit-immediately -t {prompt} -o {usage_file} -c mini.yaml"),
        usage="mini-swe-agent",
        env={"MSWEA_CONFIGURED": "true"},
    ),
}


def choose_agent(agent: str | tuple[str, ...], arguments: tuple[str, ...], usage: str) -> AgentCommand:
    if isinstance(agent, str):
        if agent not in PRESETS:
            hint = did_you_mean(agent, PRESETS)
            raise HarnessError(f"`agent` must be a list of words, or one of {', '.join(PRESETS)}{hint}")
        chosen = PRESETS[agent]
    elif agent and agent[0]:
        chosen = AgentCommand(agent)
    else:
        raise HarnessError("`agent` names no program")
    if usage and usage not in READERS:
        raise HarnessError(f"`usage` must be one of {', '.join(READERS)}")
    return replace(chosen, command=chosen.command + arguments, usage=usage or chosen.usage)
