"""# Module: trials.backtest.contexts

## Spec
- `Contexts(testbed, config, tasks, overlays)` holds every arm of every task, built from the task's base.
- `Contexts.tree(task, arm)` is one of them, and `Contexts.add(task, arm, patch)` adds generated blocks.
- `Contexts.fixed_harness(task)` is the tree that drift is measured against.
- `Contexts.leaks(task, arm)` is what an arm says of the fix, and `Contexts.warnings(arms)` what may mislead.

## Agentic Contracts
- Unless the settings name an arm, the fixed harness is the base's own, or else the first arm that has one.

## Evals
- identical_arms_are_pointed_out: two arms that keep the blocks → a warning before any trial
"""

from collections.abc import Mapping, Sequence
from itertools import product

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.arms import Overlay, build_arm, leaked_names
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.testbed import Testbed
from module_harness.trials.backtest.trees import Patch, Tree, patched


class Contexts:
    def __init__(
        self, testbed: Testbed, config: Config, tasks: Sequence[Task], overlays: Mapping[str, Overlay]
    ) -> None:
        self._testbed, self._config, self._tasks = testbed, config, tasks
        self._patches: dict[tuple[str, str], Patch] = {}
        self._leaks: dict[tuple[str, str], tuple[str, ...]] = {}
        unused = dict(overlays)
        for task in tasks:
            base = testbed.base(task)
            unused = {name: overlay for name, overlay in unused.items() if overlay.keys().isdisjoint(base)}
            for name, arm in config.arms.items():
                self.add(task, name, build_arm(testbed.sources, base, arm, overlays.get(name, {})))
        for name, overlay in unused.items():
            raise HarnessError(f"arm `{name}`: no task has any file of its overlay, such as {min(overlay)}")

    def add(self, task: Task, arm: str, patch: Patch) -> None:
        testbed, key = self._testbed, (task.id, arm)
        self._patches[key] = self._patches.get(key, {}) | patch
        self._leaks[key] = leaked_names(
            testbed.sources, testbed.base(task), testbed.split(task).solution, self._patches[key]
        )

    def tree(self, task: Task, arm: str) -> Tree:
        return patched(self._testbed.base(task), self._patches[task.id, arm])

    def fixed_harness(self, task: Task) -> Tree:
        if self._config.drift_against:
            return self.tree(task, self._config.drift_against)
        choices = [self._testbed.base(task), *(self.tree(task, arm) for arm in self._config.arms)]
        return next((tree for tree in choices if self._testbed.sources.blocks(tree)), {})

    def leaks(self, task: Task, arm: str) -> tuple[str, ...]:
        return self._leaks[task.id, arm]

    def warnings(self, arms: Sequence[str]) -> list[str]:
        found = [
            f"arm `{arm}` names what the fix of {task.id} introduces: {', '.join(leaks)}"
            for arm, task in product(arms, self._tasks)
            if (leaks := self.leaks(task, arm))
        ]
        first = next(iter(self._config.arms))
        for arm in arms[1:] if first in arms else ():
            if same := sum(self._patches[task.id, arm] == self._patches[task.id, first] for task in self._tasks):
                found.append(f"`{arm}` and `{first}` have the same blocks in {same} of {len(self._tasks)} tasks")
        return found
