"""# Module: trials.backtest.expectations

Finds which tests tell a task's success from its failure, or says why none can.

## Spec
- `find_expectation(testbed, task, runs, log)` runs the tests with no change and with the real fix, and gives the
  `Expectation` that a trial must meet. `UnfitTaskError` says why a task cannot tell success from failure.
- `require_tests_to_run(testbed, commit, log)` refuses a test command that passes no test at a commit.
- Both add each run of the tests to `log`.
- `NO_DIFFERENCE` starts the reason when the fix makes no test pass.

## Agentic Contracts
- `find_expectation` picks only tests that do the same in every run, and none that lies in a source file of the fix: the
  agent could edit it, and could not guess a new one's name. A test that the task lists is wanted all the same.
- `find_expectation` refuses a task whose wanted tests pass with no change: they import something other than the trial's
  copy, or test nothing new.
- When tests cannot run, `UnfitTaskError` quotes their error. If that names a file which git ignores, it suggests
  `--mount`.

## Evals
- unreliable_test_drops_the_commit: new test passes on every other run → dropped, with that reason
- inline_tests_are_not_expected: the fix adds a test to its source file → only the hidden one must pass
- imported_checkout_is_caught: tests import the user's checkout → exit 2 before any trial
- ignored_import_is_explained: all tests, or only the new one, need an ignored file → the error, and a mount that works
- suite_named_after_a_source_file_counts: the suite `calc`, and a fix in `calc.js` → its new test must pass
"""

import html
import re
import shlex
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.testbed import Testbed, TestRun
from module_harness.trials.backtest.trees import patched
from module_harness.trials.expect.matching import visible_lines

NO_DIFFERENCE = "no test fails before the fix and passes after it"

# How interpreters and compilers say that something is not there.
_MISSING = re.compile(
    r"No module named|cannot import name|cannot (?:find|load|open)|No such file|not found|Failed to (?:resolve|load)"
    r"|couldn't read|could not find|unresolved import|undefined: ",
    re.IGNORECASE,
)
_LONGEST_CAUSE = 200


class UnfitTaskError(HarnessError):
    """A task's tests cannot tell success from failure."""


@dataclass(frozen=True)
class Expectation:
    """The tests that a trial must pass."""

    fail_to_pass: tuple[str, ...]
    pass_to_pass: tuple[str, ...]
    unreliable: tuple[str, ...] = ()


def require_tests_to_run(testbed: Testbed, commit: str, log: list[TestRun]) -> None:
    run = testbed.run_tests(Task(f"at {commit}", "", commit), {})
    log.append(run)
    if not run.passed:
        raise UnfitTaskError(f"the test command cannot run at {commit[:10]}: {_why_nothing_passed(testbed, run)}")


def find_expectation(testbed: Testbed, task: Task, runs: int, log: list[TestRun]) -> Expectation:
    if not task.fix:
        return _without_a_fix(testbed, task, log)
    befores: list[TestRun] = []
    afters: list[TestRun] = []
    for _ in range(runs):
        after = testbed.run_tests(task, testbed.split(task).solution)
        log.append(after)
        if not after.passed:
            raise UnfitTaskError(f"no test passes with the fix: {_why_nothing_passed(testbed, after)}")
        before = testbed.run_tests(task, {})
        log.append(before)
        afters.append(after)
        befores.append(before)
        # An unfit task raises here, which spares it the other runs.
        expected = _compare(testbed, task, befores, afters)
    return expected


def _compare(testbed: Testbed, task: Task, befores: list[TestRun], afters: list[TestRun]) -> Expectation:
    unreliable = _unreliable(befores) | _unreliable(afters)
    before = befores[0]
    after = afters[0]
    counted = _counted(testbed, task, after.passed - unreliable)
    wanted = task.fail_to_pass or tuple(sorted(counted - before.passed))
    for name in wanted:
        if not after.passes(name):
            raise UnfitTaskError(f"the real fix does not pass `{name}`{_aside(testbed, after)}")
    if not wanted and unreliable:
        raise UnfitTaskError(f"its tests are flaky: `{min(unreliable)}` passes only sometimes")
    if not wanted:
        raise UnfitTaskError(NO_DIFFERENCE + _aside(testbed, after))
    _require_a_failure(wanted, before)
    return Expectation(wanted, tuple(sorted(counted & before.passed)), tuple(sorted(unreliable)))


def _unreliable(runs: list[TestRun]) -> frozenset[str]:
    passes = [run.passed for run in runs]
    return frozenset.union(*passes) - frozenset.intersection(*passes)


def _without_a_fix(testbed: Testbed, task: Task, log: list[TestRun]) -> Expectation:
    before = testbed.run_tests(task, {})
    log.append(before)
    if not before.seen:
        # Hidden tests that do not compile yet leave no report, but so does a broken command.
        require_tests_to_run(testbed, task.base, log)
    _require_a_failure(task.fail_to_pass, before)
    files = patched(testbed.base(task), testbed.split(task).hidden)
    for name in task.fail_to_pass:
        word = _own_name(name)
        is_written = any(word in path or word.encode() in file.data for path, file in files.items())
        if not is_written and not before.reports(name):
            raise UnfitTaskError(f"there is no test `{name}`")
    return Expectation(task.fail_to_pass, tuple(sorted(_counted(testbed, task, before.passed))))


def _require_a_failure(wanted: tuple[str, ...], before: TestRun) -> None:
    if all(map(before.passes, wanted)):
        raise UnfitTaskError("its tests pass with no change: do they import your checkout, or an installed copy?")


def _counted(testbed: Testbed, task: Task, names: frozenset[str]) -> set[str]:
    inline: set[str] = set()
    doctest_prefixes = []
    for path, file in testbed.split(task).solution.items():
        facts = testbed.sources.facts(path, file)
        if facts:
            inline.update(test.name for test in facts.tests)
        # pytest reports a doctest under its file's dotted path, and drops no suffix but this one.
        module = path.removesuffix(".py").replace("/", ".")
        doctest_prefixes.append(f"{module}::")
    counted = set()
    for name in names.difference(task.ignore):
        if _own_name(name) not in inline and not name.startswith(tuple(doctest_prefixes)):
            counted.add(name)
    return counted


def _own_name(test: str) -> str:
    without_parameters = re.split(r"[\[(]", test)[0]
    return without_parameters.rpartition("::")[2]


def _why_nothing_passed(testbed: Testbed, run: TestRun) -> str:
    if run.seen:
        fault = f"all {len(run.seen)} failed or were skipped"
    elif run.done.outputs:
        fault = "{junit} holds no JUnit test cases"
    else:
        fault = "nothing was written to {junit}"
    cause = (
        run.done.step.message
        or _what_is_missing(testbed, run)
        or _commonest(_failure_messages(run))
        or run.done.last_words
        or f"exit {run.done.step.status}"
    )
    return f"{fault}: {cause}"


def _aside(testbed: Testbed, after: TestRun) -> str:
    """Words to add if something that the tests need is missing even with the fix."""
    if after.seen == after.passed and after.done.step.status == 0:
        return ""
    missing = _what_is_missing(testbed, after)
    return f"; even with the fix: {missing}" if missing else ""


def _what_is_missing(testbed: Testbed, run: TestRun) -> str:
    lines = [*_failure_messages(run), *visible_lines(run.done.step.text)]
    errors = [line for line in lines if _MISSING.search(line)]
    if not errors:
        return ""
    for path in testbed.unseen_files():
        file_name = PurePosixPath(path).name
        stem = file_name.partition(".")[0] or file_name
        naming_it = [line for line in errors if re.search(rf"(?<![\w-]){re.escape(stem)}(?![\w-])", line)]
        if naming_it:
            remedy = f"show it in the sandbox with --mount {shlex.quote(str(testbed.history.root / path))}"
            return f"{_commonest(naming_it)}; git ignores {path}, so no task has it: {remedy}"
    return _commonest(errors)


def _failure_messages(run: TestRun) -> list[str]:
    """What the report says of each failure: its message, and the last line of its text."""
    report = b"\n".join(run.done.outputs).decode(errors="replace")
    messages = []
    for attributes, text in re.findall(r"<(?:failure|error)\b([^>]*)>([^<]*)", report):
        messages += re.findall(r'\bmessage="([^"]+)"', attributes)
        messages += text.strip().splitlines()[-1:]
    return [html.unescape(message) for message in messages]


def _commonest(lines: list[str]) -> str:
    if not lines:
        return ""
    line, _ = Counter(lines).most_common(1)[0]
    cause = " ".join(line.split())
    # pytest marks the lines of an error with an E.
    return cause.removeprefix("E ")[:_LONGEST_CAUSE]
