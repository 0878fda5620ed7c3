"""# Module: trials.backtest.expectations

## Spec
- `find_expectation(testbed, task, runs)` runs the tests with no change and with the real fix, and gives the
  `Expectation` that a trial must meet. `UnfitTaskError` says why a task cannot tell success from failure.
- `require_tests_to_run(testbed, commit)` refuses a test command that passes no test at a commit.

## Agentic Contracts
- A test counts only if it does the same in every run. One that lies in a source file of the fix never counts:
  the agent could edit it, and could not guess a new one's name.
- If no change at all passes, the tests import something other than the trial's copy, or test nothing new.

## Evals
- unreliable_test_drops_the_commit: new test passes on every other run → dropped, with that reason
- inline_tests_are_not_expected: the fix adds a test to its source file → only the hidden one must pass
- imported_checkout_is_caught: tests import the user's checkout → exit 2 before any trial
"""

import re
from dataclasses import dataclass

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.testbed import Testbed, TestRun
from module_harness.trials.backtest.trees import patched


class UnfitTaskError(HarnessError):
    pass


@dataclass(frozen=True)
class Expectation:
    fail_to_pass: tuple[str, ...]
    pass_to_pass: tuple[str, ...]
    unreliable: tuple[str, ...] = ()


def require_tests_to_run(testbed: Testbed, commit: str) -> None:
    run = testbed.run_tests(Task(f"at {commit}", "", commit), {})
    if not run.passed:
        raise HarnessError(f"the test command cannot run at {commit[:10]}: {_why_nothing_passed(run)}")


def find_expectation(testbed: Testbed, task: Task, runs: int = 1) -> Expectation:
    if not task.fix:
        return _without_a_fix(testbed, task)
    befores: list[TestRun] = []
    afters: list[TestRun] = []
    for _ in range(runs):
        afters.append(testbed.run_tests(task, testbed.split(task).solution))
        if not afters[-1].passed:
            raise UnfitTaskError(f"no test passes with the fix: {_why_nothing_passed(afters[-1])}")
        befores.append(testbed.run_tests(task, {}))
        expected = _compare(testbed, task, befores, afters)
    return expected


def _compare(testbed: Testbed, task: Task, befores: list[TestRun], afters: list[TestRun]) -> Expectation:
    unreliable: set[str] = set()
    for passes in ([run.passed for run in befores], [run.passed for run in afters]):
        unreliable |= frozenset.union(*passes) - frozenset.intersection(*passes)
    before, after = befores[0], afters[0]
    counted = _counted(testbed, task, after.passed - unreliable)
    wanted = task.fail_to_pass or tuple(sorted(counted - before.passed))
    if failing := [name for name in wanted if not after.passes(name)]:
        raise UnfitTaskError(f"the real fix does not pass `{failing[0]}`")
    if not wanted and unreliable:
        raise UnfitTaskError(f"its tests are flaky: `{min(unreliable)}` passes only sometimes")
    if not wanted:
        raise UnfitTaskError("no test fails before the fix and passes after it")
    _require_a_failure(wanted, before)
    return Expectation(wanted, tuple(sorted(counted & before.passed)), tuple(sorted(unreliable)))


def _without_a_fix(testbed: Testbed, task: Task) -> Expectation:
    before = testbed.run_tests(task, {})
    if not before.seen:
        # Hidden tests that do not compile yet leave no report, but so does a broken command.
        require_tests_to_run(testbed, task.base)
    _require_a_failure(task.fail_to_pass, before)
    files = patched(testbed.base(task), testbed.split(task).hidden)
    for name in task.fail_to_pass:
        word = _own_name(name)
        if not before.reports(name) and not any(word in at or word.encode() in files[at].data for at in files):
            raise UnfitTaskError(f"there is no test `{name}`")
    return Expectation(task.fail_to_pass, tuple(sorted(_counted(testbed, task, before.passed))))


def _require_a_failure(wanted: tuple[str, ...], before: TestRun) -> None:
    if all(map(before.passes, wanted)):
        raise UnfitTaskError("its tests pass with no change: do they import your checkout, or an installed copy?")


def _counted(testbed: Testbed, task: Task, names: frozenset[str]) -> set[str]:
    solution = testbed.split(task).solution
    facts = (testbed.sources.facts(path, file) for path, file in solution.items())
    inline = {test.name for each in facts if each for test in each.tests}
    # A doctest is reported under its module's dotted path.
    modules = tuple(f"{path.rpartition('.')[0].replace('/', '.')}::" for path in solution)
    kept = names.difference(task.ignore)
    return {name for name in kept if _own_name(name) not in inline and not name.startswith(modules)}


def _own_name(test: str) -> str:
    return re.split(r"[\[(]", test)[0].rpartition("::")[2]


def _why_nothing_passed(run: TestRun) -> str:
    if run.seen:
        return f"all {len(run.seen)} failed or were skipped ({run.done.last_words or 'no output'})"
    fault = "{junit} holds no JUnit test cases" if run.done.outputs else "nothing was written to {junit}"
    return f"{fault} ({run.done.last_words or f'exit {run.done.step.status}'})"
