"""# Module: trials.backtest.testbed

Runs a repository's tests on any version of a task.

## Spec
- `Testbed(history, grants, tests, private, run)` is a repository with its `TestCommand`. `run` executes its jobs, here
  or on a cluster.
- `Testbed.base(task)` is the tree that a task starts from. `Testbed.split(task)` divides what follows into a
  `Split`: what only the grader gets, and the real solution. `Split.admit(patch)` keeps an agent's source edits.
- `Testbed.protection(tree, patterns)` is the `Protection` for a tree, `Testbed.files_named(words)` are the files of
  the checkout that a command names, and `Testbed.job(tree, command, seconds)` is a job with the user's grants.
- `Testbed.run_tests(task, patch)` gives a `TestRun`. `TestRun.passes(name)` takes a test's JUnit id, its bare
  name or its pytest id, and `TestRun.reports(name)` says whether it ran at all.
- `Testbed.unseen_files()` are the paths of the checkout that git ignores and no mount shows, less bytecode and our own.

## Agentic Contracts
- `Testbed.run_tests` runs on the base, then the patch, then the hidden files, and grants neither the network nor a key.
- `Split.solution` has its blocks stripped, so a test that needs a block which the fix wrote is not expected of any arm.
- `TestRun.passes` is false of a test that is skipped, absent, or fails once among several of one name.
- `Testbed.base` and `Testbed.files_named` leave out the `private` paths: the tasks, overlays and settings.

## Evals
- committed_tasks_stay_hidden: tasks and an overlay in the base revision → the agent sees neither
- grader_has_no_keys: tests fail when they see a granted variable → still resolved
- new_test_script_is_carried: the test script is in no commit → tasks are mined with it
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from module_harness.junit.reading import read_junit
from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.execution import Done, Job, execute
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.protection import Protection, command_words
from module_harness.trials.backtest.sources import Sources
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.trees import Patch, Tree, changes, patched
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.project_copy import RUNS


@dataclass(frozen=True)
class TestCommand:
    """How the tests are run, and which more files belong to them."""

    text: str
    seconds: float
    protect: tuple[str, ...] = ()


@dataclass(frozen=True)
class Split:
    """The real change, divided into what only the grader gets and the solution."""

    hidden: Patch
    solution: Patch
    protection: Protection

    def admit(self, patch: Patch) -> Patch:
        admitted: Patch = {}
        for path, file in patch.items():
            if path not in self.hidden and not self.protection.covers(path):
                admitted[path] = file
        return admitted


@dataclass(frozen=True)
class TestRun:
    """Which tests one run reported, and which of them passed."""

    seen: frozenset[str]
    passed: frozenset[str]
    done: Done

    def passes(self, name: str) -> bool:
        found = self._named(name)
        return bool(found) and self.passed.issuperset(found)

    def reports(self, name: str) -> bool:
        return bool(self._named(name))

    def _named(self, name: str) -> list[str]:
        if name in self.seen:
            return [name]
        # pytest reports `tests/a.py::Class::test` as `tests.a.Class::test`.
        pytest_id = re.fullmatch(r"(?P<module>[^:]+)\.py(?P<classes>(?:::\w+)*)(?P<test>::.+)", name)
        if pytest_id:
            name = re.sub("/|::", ".", pytest_id["module"] + pytest_id["classes"]) + pytest_id["test"]
        return [seen for seen in self.seen if f"::{seen}".endswith(f"::{name}")]


class Testbed:
    """A repository with its test command."""

    def __init__(
        self,
        history: History,
        grants: Grants,
        tests: TestCommand,
        private: Iterable[Path],
        run: Callable[[Job], Done] = execute,
    ) -> None:
        self.history = history
        self.grants = grants
        self.tests = tests
        self.run = run
        self.sources = Sources(str(history.root))
        inside = (path.relative_to(history.root) for path in private if path.is_relative_to(history.root))
        self._private = tuple(f"{path}/" for path in (RUNS, *inside))
        self._test_files = self.files_named(command_words(tests.text))
        self._splits: dict[str, Split] = {}

    def base(self, task: Task) -> Tree:
        return self._without_private(self.history.export(task.base))

    def files_named(self, words: Iterable[str]) -> Tree:
        return self._without_private(self.history.files_named(words))

    def unseen_files(self) -> list[str]:
        unseen = []
        for name in self.history.ignored:
            path = self.history.root / name
            is_shown = any(path.is_relative_to(mount) for mount in self.grants.mounts)
            is_litter = "__pycache__" in path.parts or f"{name}/".startswith(self._private)
            if not is_shown and not is_litter:
                unseen.append(name)
        return unseen

    def job(self, tree: Tree, command: str | tuple[str, ...], seconds: float) -> Job:
        return Job(str(self.history.root), self.grants, tree, command, seconds)

    def protection(self, tree: Tree, patterns: tuple[str, ...] = ()) -> Protection:
        patterns += self.tests.protect
        return Protection(self.tests.text, patterns, self.sources.languages, self._test_files | tree)

    def split(self, task: Task) -> Split:
        if task.id not in self._splits:
            self._splits[task.id] = self._divide(task)
        return self._splits[task.id]

    def run_tests(self, task: Task, patch: Patch) -> TestRun:
        tree = patched(self.base(task), patch, self.split(task).hidden)
        grants = replace(self.grants, allow_network=False, pass_env=())
        job = self.job(tree, self.tests.text, self.tests.seconds)
        done = self.run(replace(job, grants=grants, output=("junit", "junit.xml")))
        seen = set()
        unpassed = set()
        for report in done.outputs:
            # A report that was cut short shows no test to have passed.
            with suppress(HarnessError):
                for case in read_junit(report, "the test report"):
                    name = f"{case.classname}::{case.name}".removeprefix("::")
                    seen.add(name)
                    if case.status != "passed":
                        unpassed.add(name)
        return TestRun(frozenset(seen), frozenset(seen - unpassed), done)

    def _divide(self, task: Task) -> Split:
        base = self.base(task)
        fix: Patch = {}
        if task.fix:
            fix = changes(base, self._without_private(self.history.export(task.fix)))
        protection = self.protection(base, task.protect)
        hidden: Patch = {path: file for path, file in self._test_files.items() if path not in base and path not in fix}
        hidden |= {path: file for path, file in fix.items() if protection.covers(path)}
        hidden |= task.hidden
        solution = {path: file for path, file in fix.items() if path not in hidden}
        return Split(hidden, solution | self.sources.stripped(solution), protection)

    def _without_private(self, tree: Tree) -> Tree:
        return {path: file for path, file in tree.items() if not f"{path}/".startswith(self._private)}
