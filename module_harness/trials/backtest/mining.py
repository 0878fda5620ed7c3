"""# Module: trials.backtest.mining

Turns a repository's past commits into tasks.

## Spec
- `mine(testbed, run, options, advance, examined)` writes tasks, newest first, as far as its `MiningOptions` allow. It
  gives a `Candidate` for each commit that it looked at: a task, or why there is none. `examined` hears of each at once.
- `Candidate.line` names the task that was kept, or the commit and why it was dropped, with no control characters.

## Agentic Contracts
- `mine` writes each task as soon as it is found, and leaves one that is already there as it is.
- `mine` keeps the output of each commit's test runs in the run's `logs`, under the commit's id, and their reports too
  if it makes no task.
- `mine` writes as the instruction the commit's message less its trailers, and the new public names that the hidden
  tests use, which no agent could guess. It adds nothing else of the fix.

## Evals
- every_commit_is_kept_or_explained: a fix, a refactor, docs, tests alone → one task and a reason for the rest
- limit_keeps_the_newest_tasks: `--limit 2` → two tasks; mining again keeps an edited instruction
- broken_test_command_stops_mining: missing program → exit 2 with its message, and no task
- mining_keeps_logs_and_shows_progress: stderr is a pipe → a line for each commit, and its tests' output on disk
- subject_that_looks_like_a_trailer_is_kept: the subject `link: add f1` → it still opens the instruction
"""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.render.printable import printable
from module_harness.trials.backtest.expectations import UnfitTaskError, find_expectation, require_tests_to_run
from module_harness.trials.backtest.history import PastCommit
from module_harness.trials.backtest.protection import Protection
from module_harness.trials.backtest.tasks import Task, save_task
from module_harness.trials.backtest.testbed import Testbed, TestRun
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.workspace.files import write_atomically

_PROSE = (".md", ".rst", ".adoc")
_TRAILER = re.compile(r"(?im)^(?:[\w-]+-by|change-id|cc|link): .*\n?|^\(cherry picked from .*\n?")
_SHORT_ID = 10
_LONGEST_NAME = 50
_WORDS_IN_A_NAME = 5


@dataclass(frozen=True)
class MiningOptions:
    """The choices of one invocation."""

    out: Path
    revisions: str
    limit: int | None
    runs: int
    jobs: int


@dataclass(frozen=True)
class Candidate:
    """A commit that was looked at, with its task or the reason why it makes none."""

    commit: str
    subject: str
    task: str | None = None
    reason: str | None = None

    @property
    def line(self) -> str:
        if self.task:
            return printable(f"kept    {self.task}")
        return printable(f"dropped {self.commit[:_SHORT_ID]} {self.subject[:_LONGEST_NAME]}: {self.reason}")


def mine(
    testbed: Testbed,
    run: RunFolder,
    options: MiningOptions,
    advance: Callable[[int, int], None],
    examined: Callable[[Candidate], None],
) -> list[Candidate]:
    commits = testbed.history.commits(options.revisions)
    if not commits:
        return []
    _check_the_newest(testbed, run, commits[0])
    protection = testbed.protection(testbed.history.export(commits[0].id))
    wanted = options.limit or len(commits)
    candidates: list[Candidate] = []
    kept: list[Candidate] = []

    def examine(commit: PastCommit) -> Candidate:
        candidate = _examine(testbed, run, options, protection, commit)
        if candidate.task:
            kept.append(candidate)
        examined(candidate)
        return candidate

    def show_progress(done: int, _: int) -> None:
        advance(len(kept) if options.limit else done, wanted)

    while len(kept) < wanted and len(candidates) < len(commits):
        # No batch is larger than the number still wanted, so the same tasks are kept however many jobs run.
        start = len(candidates)
        batch = commits[start : start + wanted - len(kept)]
        candidates += rolling(examine, batch, options.jobs, show_progress)
    return candidates


def _check_the_newest(testbed: Testbed, run: RunFolder, commit: PastCommit) -> None:
    test_runs: list[TestRun] = []
    try:
        require_tests_to_run(testbed, commit.id, test_runs)
    except UnfitTaskError as error:
        _keep_reports(run, "newest", test_runs)
        raise HarnessError(f"{error} (see {os.path.relpath(run.path / 'logs')})") from None
    finally:
        run.log_steps("newest", [test_run.done.step for test_run in test_runs])


def _examine(
    testbed: Testbed, run: RunFolder, options: MiningOptions, protection: Protection, commit: PastCommit
) -> Candidate:
    name = commit.id[:_SHORT_ID]
    test_runs: list[TestRun] = []
    try:
        _screen(commit, protection)
        task = _make_task(testbed, commit, options, test_runs)
    except UnfitTaskError as error:
        _keep_reports(run, name, test_runs)
        run.record(Result(name, "dropped", message=str(error), skipped=True))
        return Candidate(commit.id, commit.subject, reason=str(error))
    finally:
        run.log_steps(name, [test_run.done.step for test_run in test_runs])
    run.record(Result(name, "pass", message=task))
    return Candidate(commit.id, commit.subject, task)


def _keep_reports(run: RunFolder, name: str, test_runs: list[TestRun]) -> None:
    for number, test_run in enumerate(test_runs, 1):
        # Some runners say why a test failed only in the report.
        if test_run.done.outputs:
            write_atomically(str(run.path / "logs" / f"{name}.{number}.report"), b"\n".join(test_run.done.outputs))


def _screen(commit: PastCommit, protection: Protection) -> None:
    if not commit.parent:
        raise UnfitTaskError("it has no parent to start from")
    if not any(map(protection.is_test, commit.paths)):
        raise UnfitTaskError("it changes no test")
    if all(path.endswith(_PROSE) or protection.covers(path) for path in commit.paths):
        raise UnfitTaskError("it changes no source")
    if not commit.message:
        raise UnfitTaskError("it has no message to use as an instruction")


def _make_task(testbed: Testbed, commit: PastCommit, options: MiningOptions, test_runs: list[TestRun]) -> str:
    words = re.findall(r"[^\W_]+", commit.subject.lower())[:_WORDS_IN_A_NAME]
    full_name = "-".join([commit.id[:_SHORT_ID], *words])
    name = full_name[:_LONGEST_NAME].rstrip("-")
    if (options.out / name / "task.toml").exists():
        return name
    task = Task(name, "", commit.parent, commit.id, protect=testbed.tests.protect)
    expected = find_expectation(testbed, task, options.runs, test_runs)
    instruction = _instruction(testbed, task, commit.message)
    task = replace(task, instruction=instruction, fail_to_pass=expected.fail_to_pass, ignore=expected.unreliable)
    save_task(task, options.out)
    return name


def _instruction(testbed: Testbed, task: Task, message: str) -> str:
    split = testbed.split(task)
    used = set()
    for file in filter(None, split.hidden.values()):
        used.update(re.findall(r"\w+", file.text))
    names = []
    for path, symbols in testbed.sources.new_symbols(testbed.base(task), split.solution).items():
        for symbol in symbols:
            if symbol.visibility == "public" and used.issuperset(symbol.name.split(".")):
                names.append(f"- `{symbol.name}` in `{path}`")
    lines = [_without_trailers(message)]
    if names:
        lines += ["", "The change will be tested through these new names:", *names]
    return "\n".join(lines) + "\n"


def _without_trailers(message: str) -> str:
    # A subject such as `link: follow symlinks` only looks like a trailer.
    subject, _, body = message.partition("\n")
    return f"{subject}\n{_TRAILER.sub('', body)}".strip()
