"""# Module: trials.backtest.preparation

## Spec
- `Preparation(file, config, history, grants, cluster)` loads the tasks, builds their `contexts`, and has the
  run's `plan`.
- `Preparation.check(known, jobs, advance)` finds the agent and the generators, and runs each task's tests
  unless its `expectations` are known. Nothing up to here costs money.
- `Preparation.generate(notes, jobs, advance)` runs the arms' generators.
- `Preparation.start(task, arm)` is the tree that an agent gets, and `packages` are those that any fix changes.

## Agentic Contracts
- The plan's fingerprint covers the settings, tasks and overlays, and no cap, so only the same experiment resumes.
- A generator sees the base revision alone: no instruction, hidden test or fix. It runs once for each base.

## Evals
- faults_are_found_before_any_trial: wrong revision, broken tests, missing agent → exit 2 and no run
- dry_run_states_the_plan: `--dry-run` → trial count and detectable effect, and no agent is started
- changed_experiment_is_not_resumed: instruction edited after a stop → a new run
"""

import hashlib
import re
import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.arms import adopt_blocks, read_overlay
from module_harness.trials.backtest.cluster import Cluster
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.contexts import Contexts
from module_harness.trials.backtest.execution import execute
from module_harness.trials.backtest.expectations import Expectation, UnfitTaskError, find_expectation
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.installs import packages_of
from module_harness.trials.backtest.records import Notes, Plan
from module_harness.trials.backtest.statistics import detectable_effect
from module_harness.trials.backtest.tasks import Task, load_tasks, task_folders
from module_harness.trials.backtest.testbed import Testbed, TestCommand
from module_harness.trials.backtest.trees import Patch, Tree
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.jobs import rolling

_Advance = Callable[[int, int], None]

_PROBE_SECONDS = 60
_SCRIPT = re.compile(r"[\w./][\w./-]*\.(?:py|sh|[cm]?js|ts|rb|pl)")


class Preparation:
    def __init__(self, file: Path, config: Config, history: History, grants: Grants, cluster: Cluster | None) -> None:
        self.config, self.agent, self._cluster = config, config.chosen_agent, cluster
        self.tasks = load_tasks(Path(config.tasks), history)
        self.expectations: dict[str, Expectation] = {}
        folders = {name: Path(arm.overlay) for name, arm in config.arms.items() if arm.overlay}
        overlays = {name: read_overlay(folder) for name, folder in folders.items()}
        private = [file.resolve(), *task_folders(Path(config.tasks))]
        private += [folders[name] / f"{path}.json" for name in folders for path in overlays[name]]
        tests = TestCommand(config.test, config.test_seconds, config.protect)
        self.testbed = Testbed(history, grants, tests, private, cluster.run if cluster else execute)
        self.contexts = Contexts(self.testbed, config, self.tasks, overlays)
        fixed = (packages_of(self.testbed.base(task), self.testbed.split(task).solution) for task in self.tasks)
        self.packages = tuple(sorted(set().union(*fixed)))
        commands = [self.agent.command, *(arm.generate for arm in config.arms.values() if arm.generate)]
        self._own_files = {command: self.testbed.files_named(command) for command in commands}
        deciding = replace(config, max_trials=None, max_cost=None, retries=0), grants.no_sandbox
        self.plan = Plan(
            tasks=tuple(task.id for task in self.tasks),
            arms=tuple(config.arms),
            repeats=config.repeats,
            trials=len(self.tasks) * len(config.arms) * config.repeats,
            detectable_effect=detectable_effect(len(self.tasks), config.repeats, len(config.arms) - 1),
            agent=self.agent.command,
            fingerprint=hashlib.sha256(ascii((deciding, self.tasks, overlays, self._own_files)).encode()).hexdigest(),
        )

    def check(self, known: dict[str, Expectation] | None, jobs: int, advance: _Advance) -> None:
        for command in self._own_files:
            self._find_program(command)
        self.expectations = known or dict(rolling(self._validate, self.tasks, jobs, advance))

    def generate(self, notes: Notes, jobs: int, advance: _Advance) -> None:
        for arm in (name for name, each in self.config.arms.items() if each.generate):
            patches = self._generate_arm(arm, notes, jobs, advance)
            if not any(patches.values()):
                for base in patches:
                    notes.drop(f"arms/{arm}/{base}")
                raise HarnessError(f"the generator of arm `{arm}` wrote no block in any task")
            for task in self.tasks:
                self.contexts.add(task, arm, patches[task.base])

    def start(self, task: Task, arm: str) -> Tree:
        return self._carried(task, self.agent.command) | self.contexts.tree(task, arm)

    def _carried(self, task: Task, command: tuple[str, ...]) -> Tree:
        """The user's own scripts, which may be newer than the task."""
        split, files = self.testbed.split(task), self._own_files[command]
        return {path: file for path, file in files.items() if path not in split.hidden and path not in split.solution}

    def _find_program(self, command: tuple[str, ...]) -> None:
        words = [command[0], *filter(_SCRIPT.fullmatch, command[1:2])]
        lookup = "test -x" if "/" in command[0] else "command -v --"
        probes = [f"{lookup} {shlex.quote(command[0])}", *(f"test -f {script}" for script in words[1:])]
        tree = self._carried(self.tasks[0], command) | self.testbed.base(self.tasks[0])
        job = self.testbed.job(tree, " && ".join(probes), _PROBE_SECONDS)
        places = self._cluster.run_on_each(job) if self._cluster else {"the sandbox": execute(job)}
        for place in (place for place, done in places.items() if done.step.status != 0):
            raise HarnessError(f"{place} has no program `{' '.join(words)}`: put it on PATH, or show it with --mount")

    def _validate(self, task: Task) -> tuple[str, Expectation]:
        try:
            return task.id, find_expectation(self.testbed, task)
        except UnfitTaskError as error:
            raise HarnessError(f"task {task.id}: {error}") from None

    def _generate_arm(self, arm: str, notes: Notes, jobs: int, advance: _Advance) -> dict[str, Patch]:
        def blocks(task: Task) -> tuple[str, Patch]:
            note = f"arms/{arm}/{task.base}"
            if (patch := notes.load(note, Patch)) is None:
                notes.save(note, patch := self._run_generator(task, arm))
            return task.base, patch

        return dict(rolling(blocks, list({task.base: task for task in self.tasks}.values()), jobs, advance))

    def _run_generator(self, task: Task, arm: str) -> Patch:
        command, tree = self.config.arms[arm].generate, self.contexts.tree(task, arm)
        job = self.testbed.job(self._carried(task, command) | tree, command, self.config.agent_seconds)
        done = self.testbed.run(replace(job, wants_patch=True, packages=self.packages))
        try:
            if done.step.status != 0:
                raise HarnessError(done.last_words or f"exit {done.step.status}")
            return adopt_blocks(self.testbed.sources, tree, done.patch)
        except HarnessError as error:
            raise HarnessError(f"the generator of arm `{arm}` failed on {task.id}: {error}") from None
