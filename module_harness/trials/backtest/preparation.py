"""# Module: trials.backtest.preparation

Gets an experiment's tasks, arms and agents ready, which costs no money.

## Spec
- `Preparation(file, config, history, grants, cluster)` loads the `tasks`, builds their `arms`, and has the run's
  `plan`. `packages` are those that any fix changes.
- `Preparation.check(known, jobs, advance)` finds the agents and the generators, and runs each task's tests
  unless its `expectations` are known.
- `Preparation.start(task, arm)` is the tree that an agent gets. It has the `Preparation.carried_files(task, command)`:
  the user's own scripts, which may be newer than the task.
- `Preparation.ask_agent(arm, tree, prompt, seconds)` starts an arm's agent once. Of what was done,
  `Preparation.usage(arm, done)` is what it used, and `Preparation.infrastructure_failure(arm, done)` says why it tells
  nothing about the agent's work, or is empty.

## Agentic Contracts
- The fingerprint of `Preparation.plan` covers the tasks, the overlays, the agents' scripts and the settings, so only
  the same experiment resumes. The caps, `retries` and `effect` are no part of it.

## Evals
- faults_are_found_before_any_trial: wrong revision, broken tests, missing agent → exit 2 and no run
- dry_run_states_the_plan: `--dry-run` → trial count and detectable effect, and no agent is started
- changed_experiment_is_not_resumed: instruction edited after a stop → a new run
- rate_limit_in_mid_run_is_not_graded: 429 after half an edit, with exit 0 → tried again, and both tries cost
"""

import hashlib
import re
import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.arms import Arms, Overlay, read_overlay
from module_harness.trials.backtest.cluster import Cluster
from module_harness.trials.backtest.config import AgentGenerator, Config
from module_harness.trials.backtest.execution import Done, execute
from module_harness.trials.backtest.expectations import Expectation, UnfitTaskError, find_expectation
from module_harness.trials.backtest.exposure import packages_of
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.planning import make_plan
from module_harness.trials.backtest.tasks import Task, load_tasks, task_folders
from module_harness.trials.backtest.testbed import Testbed, TestCommand
from module_harness.trials.backtest.trees import Tree
from module_harness.trials.backtest.usage import Usage, read_usage, service_failure
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.steps import Reason

_PROBE_SECONDS = 60
_TRY_AGAIN = 75  # EX_TEMPFAIL in sysexits.h
_SCRIPT = re.compile(r"[\w./][\w./-]*\.(?:py|sh|[cm]?js|ts|rb|pl)")


class Preparation:
    """An experiment, up to the point at which an agent would start."""

    def __init__(self, file: Path, config: Config, history: History, grants: Grants, cluster: Cluster | None) -> None:
        self.config = config
        self.tasks = load_tasks(Path(config.tasks), history)
        self.expectations: dict[str, Expectation] = {}
        self._cluster = cluster
        private = [file.resolve(), *task_folders(Path(config.tasks))]
        overlays: dict[str, Overlay] = {}
        for name, arm in config.arms.items():
            if arm.overlay:
                overlays[name] = read_overlay(Path(arm.overlay))
                private += [Path(arm.overlay, f"{path}.json") for path in overlays[name]]
        tests = TestCommand(config.test, config.test_seconds, config.protect)
        self.testbed = Testbed(history, grants, tests, private, cluster.run if cluster else execute)
        self.arms = Arms(self.testbed, config, self.tasks, overlays)
        packages = set()
        for task in self.tasks:
            packages |= packages_of(self.testbed.base(task), self.testbed.split(task).solution)
        self.packages = tuple(sorted(packages))
        self._own_files = {command: self.testbed.files_named(command) for command in self._commands()}
        deciding_settings = replace(config, max_trials=None, max_cost=None, retries=0, effect=0)
        identity = ascii((deciding_settings, grants.no_sandbox, self.tasks, overlays, self._own_files))
        fingerprint = hashlib.sha256(identity.encode()).hexdigest()
        self.plan = make_plan(config, self.tasks, fingerprint)

    def check(self, known: dict[str, Expectation] | None, jobs: int, advance: Callable[[int, int], None]) -> None:
        for command in self._own_files:
            self._find_program(command)
        self.expectations = known or dict(rolling(self._validate, self.tasks, jobs, advance))

    def start(self, task: Task, arm: str) -> Tree:
        return self.carried_files(task, self.config.agent_of(arm).command) | self.arms.tree(task, arm)

    def carried_files(self, task: Task, command: tuple[str, ...]) -> Tree:
        split = self.testbed.split(task)
        answers = split.hidden.keys() | split.solution.keys()
        return {path: file for path, file in self._own_files[command].items() if path not in answers}

    def ask_agent(self, arm: str, tree: Tree, prompt: str, seconds: float) -> Done:
        agent = self.config.agent_of(arm)
        # As an argument, text that starts with a hyphen would be read as an option.
        as_argument = f"\n{prompt}" if prompt.startswith("-") else prompt
        job = replace(
            self.testbed.job(tree, agent.command, seconds),
            env=agent.env,
            texts={"prompt": as_argument},
            inputs={"prompt_file": prompt.encode()},
            output=("usage_file", "usage.json"),
            wants_patch=True,
            packages=self.packages,
        )
        return self.testbed.run(job)

    def usage(self, arm: str, done: Done) -> Usage:
        usage = read_usage(self.config.agent_of(arm).usage, done.step.stdout, b"".join(done.outputs))
        return usage.priced(self.config.prices_of(arm))

    def infrastructure_failure(self, arm: str, done: Done) -> str:
        reader = self.config.agent_of(arm).usage
        from_the_service = service_failure(reader, done.step, b"".join(done.outputs))
        if from_the_service:
            return from_the_service
        usage = self.usage(arm, done)
        # A well-known agent that fails before it has used anything was refused by its service.
        has_failed = done.step.status not in (0, None)
        was_refused = reader != "file" and has_failed and not (usage.tokens or usage.cost)
        never_started = not done.patch and (was_refused or done.reason == Reason.LAUNCH_ERROR)
        if never_started or done.step.status == _TRY_AGAIN:
            return done.last_words or f"the agent exited with {done.step.status}"
        return ""

    def _commands(self) -> list[tuple[str, ...]]:
        commands = []
        for name, arm in self.config.arms.items():
            commands.append(self.config.agent_of(name).command)
            if arm.generate and not isinstance(arm.generate, AgentGenerator):
                commands.append(arm.generate)
        return commands

    def _find_program(self, command: tuple[str, ...]) -> None:
        program = command[0]
        lookup = "test -x" if "/" in program else "command -v --"
        probe = f"{lookup} {shlex.quote(program)}"
        if len(command) > 1 and _SCRIPT.fullmatch(command[1]):
            probe += f" && test -f {command[1]}"
            program += f" {command[1]}"
        tree = self.carried_files(self.tasks[0], command) | self.testbed.base(self.tasks[0])
        job = self.testbed.job(tree, probe, _PROBE_SECONDS)
        places = self._cluster.run_on_each(job) if self._cluster else {"the sandbox": execute(job)}
        for place, done in places.items():
            if done.step.status != 0:
                raise HarnessError(f"{place} has no program `{program}`: put it on PATH, or show it with --mount")

    def _validate(self, task: Task) -> tuple[str, Expectation]:
        try:
            return task.id, find_expectation(self.testbed, task, runs=1, log=[])
        except UnfitTaskError as error:
            raise HarnessError(f"task {task.id}: {error}") from None
