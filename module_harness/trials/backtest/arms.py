"""# Module: trials.backtest.arms

Builds the tree that an agent starts from, for each task in each arm.

## Spec
- `Arms(testbed, config, tasks, overlays)` holds every arm of every task, built from the task's base.
  `Arms.tree(task, arm)` is one of them, and `Arms.add(task, arm, patch)` adds generated blocks to it.
- `Arms.with_skill(tree)` is a tree with our skill installed.
- `Arms.fixed_harness(task)` is the tree that drift is measured against: the arm that the settings name, or else the
  first to have blocks among the base and the arms.
- `Arms.leaks(task, arm)` are the names that an arm's blocks share with the fix alone.
- `Arms.tasks_that_differ(arm)` counts the tasks in which an arm's files, agent or generator are not the first arm's.
  `Arms.warnings()` names leaks, arms that are alike, and tooling that a stripped arm still has.
- `read_overlay(folder)` gives the `Overlay` in a folder: `parse` JSON for each path, in `PATH.json`.

## Agentic Contracts
- The trees of `Arms` differ only in their blocks and in our tooling. Every block goes through the writer, which proves
  that the code is the same.
- `Arms` installs the hook and the skill with our own command, in the sandbox that will have to run it.
- `Arms` skips an overlay's path in a task that lacks it, and refuses an overlay of which no task has any path.

## Evals
- arms_differ_only_in_blocks: strip, keep, overlay and generate → the same code, and each its own block
- hook_and_skill_follow_the_arm: each asked for, refused or left alone → just those, and the user's own hook
- arm_that_names_the_fix_is_flagged: overlay has a name that only the fix defines → a warning, and in the report
- identical_arms_are_pointed_out: two arms that keep the blocks → a warning before any trial
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.model.harness import HarnessUpdate
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.sources import Sources
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.testbed import Testbed
from module_harness.trials.backtest.tooling import Removal, agent_files, is_skill, leftovers, remove_tooling
from module_harness.trials.backtest.trees import File, Patch, Tree, changes, patched
from module_harness.validation import parse_json, validate

Overlay = dict[str, HarnessUpdate]

_LOOKS_LIKE_CODE = re.compile(r"\w_|_\w|[a-z][A-Z]")
_INSTALL_SECONDS = 120


def read_overlay(folder: Path) -> Overlay:
    overlay = {}
    for file in sorted(folder.rglob("*.json")):
        path = file.relative_to(folder).with_suffix("").as_posix()
        overlay[path] = validate(HarnessUpdate, parse_json(file.read_bytes(), str(file)), str(file))
    if not overlay:
        raise HarnessError(f"{folder} is no overlay: it needs `parse` JSON for each path, as src/a.py.json")
    return overlay


class Arms:
    """Each arm of each task, as a patch to the task's base."""

    def __init__(
        self, testbed: Testbed, config: Config, tasks: Sequence[Task], overlays: Mapping[str, Overlay]
    ) -> None:
        self._testbed = testbed
        self._config = config
        self._tasks = tasks
        self._patches: dict[tuple[str, str], Patch] = {}
        self._leaks: dict[tuple[str, str], tuple[str, ...]] = {}
        self._leftovers: set[str] = set()
        # Most tasks have the same settings for agents, or none.
        self._installed = cache(self._run_installer)
        used_overlays = set()
        for task in tasks:
            base = testbed.base(task)
            for name in config.arms:
                overlay = overlays.get(name, {})
                if not overlay.keys().isdisjoint(base):
                    used_overlays.add(name)
                self.add(task, name, changes(base, self._build(base, name, overlay)))
        for name, overlay in overlays.items():
            if name not in used_overlays:
                raise HarnessError(f"arm `{name}`: no task has any file of its overlay, such as {min(overlay)}")

    def add(self, task: Task, arm: str, patch: Patch) -> None:
        key = (task.id, arm)
        self._patches[key] = self._patches.get(key, {}) | patch
        solution = self._testbed.split(task).solution
        self._leaks[key] = _leaked_names(self._testbed.sources, self._testbed.base(task), solution, self._patches[key])

    def tree(self, task: Task, arm: str) -> Tree:
        return patched(self._testbed.base(task), self._patches[task.id, arm])

    def with_skill(self, tree: Tree) -> Tree:
        without = {path: file for path, file in tree.items() if not is_skill(path)}
        return patched(without, self._install(without))

    def fixed_harness(self, task: Task) -> Tree:
        if self._config.drift_against:
            return self.tree(task, self._config.drift_against)
        arm_trees = [self.tree(task, arm) for arm in self._config.arms]
        for tree in (self._testbed.base(task), *arm_trees):
            if self._testbed.sources.blocks(tree):
                return tree
        return {}

    def leaks(self, task: Task, arm: str) -> tuple[str, ...]:
        return self._leaks[task.id, arm]

    def tasks_that_differ(self, arm: str) -> int:
        config = self._config
        first = next(iter(config.arms))
        if config.agent_of(arm).command != config.agent_of(first).command:
            return len(self._tasks)
        if config.arms[arm].generate != config.arms[first].generate:
            return len(self._tasks)
        return sum(self._patches[task.id, arm] != self._patches[task.id, first] for task in self._tasks)

    def warnings(self) -> list[str]:
        found = sorted(self._leftovers)
        for (task, arm), names in self._leaks.items():
            if names:
                found.append(f"arm `{arm}` names what the fix of {task} introduces: {', '.join(names)}")
        first, *others = self._config.arms
        for arm in others:
            same = len(self._tasks) - self.tasks_that_differ(arm)
            if same:
                found.append(f"`{arm}` and `{first}` have the same blocks in {same} of {len(self._tasks)} tasks")
        return found

    def _build(self, base: Tree, name: str, overlay: Overlay) -> Tree:
        arm = self._config.arms[name]
        sources = self._testbed.sources
        is_stripped = arm.harness == "strip"
        # What the arm asks for goes too, so that it is this release's in every task.
        removal = Removal(
            hook=is_stripped or arm.hook is not None, skill=is_stripped or arm.skill is not None, rest=is_stripped
        )
        tree = patched(base, remove_tooling(base, removal))
        if is_stripped:
            tree = patched(tree, sources.stripped(tree))
            for path in leftovers(tree):
                self._leftovers.add(f"arm `{name}` still has {path}, which speaks of module-harness")
        for path in overlay.keys() & tree.keys():
            tree[path] = sources.with_block(path, tree[path], overlay[path])
        if arm.skill:
            tree = self.with_skill(tree)
        hooked_agent = self._config.hook_of(name)
        if hooked_agent:
            tree = self._with_hook(tree, hooked_agent)
        return tree

    def _with_hook(self, tree: Tree, agent: str) -> Tree:
        options = ["--hook", "--force"]
        if agent != "claude":
            options += ["--agent", agent]
        written = self._install(tree, *options)
        return patched(tree, {path: file for path, file in written.items() if not is_skill(path)})

    def _install(self, tree: Tree, *options: str) -> Patch:
        # A .gitignore would keep what is installed out of the patch.
        settings = {path: file for path, file in agent_files(tree).items() if not path.endswith(".gitignore")}
        return self._installed(frozenset(settings.items()), options)

    def _run_installer(self, settings: frozenset[tuple[str, File]], options: tuple[str, ...]) -> Patch:
        command = ("module-harness", "skill", "install", *options)
        job = self._testbed.job(dict(settings), command, _INSTALL_SECONDS)
        done = self._testbed.run(replace(job, wants_patch=True))
        if done.step.status != 0:
            raise HarnessError(f"`{' '.join(command)}` fails in the sandbox: {done.last_words}")
        return done.patch


def _leaked_names(sources: Sources, base: Tree, solution: Patch, patch: Patch) -> tuple[str, ...]:
    said = set()
    for block in sources.blocks(patched(base, patch)).values():
        for line in block.comment.lines:
            said.update(re.findall(r"\w+", line.text))
    suspects = said & _names_in_the_fix(sources, base, solution)
    if not suspects:
        return ()
    files = patched(base, sources.stripped(base)).values()
    leaked = []
    for name in sorted(suspects):
        if not any(_has_word(file, name) for file in files):
            leaked.append(name)
    return tuple(leaked)


def _names_in_the_fix(sources: Sources, base: Tree, solution: Patch) -> set[str]:
    names: set[str] = set()
    for symbols in sources.new_symbols(base, solution).values():
        names.update(symbol.name.rpartition(".")[2] for symbol in symbols)
    # Parameters, keys and fields are no symbols, but give as much away.
    for path, file in solution.items():
        if file and sources.facts(path, file):
            words = re.findall(r"\w+", file.text)
            names.update(word for word in words if _LOOKS_LIKE_CODE.search(word))
    return names


def _has_word(file: File, word: str) -> bool:
    spelling = word.encode()
    return spelling in file.data and bool(re.search(rb"(?<!\w)%s(?!\w)" % spelling, file.data))
