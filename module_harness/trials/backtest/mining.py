"""# Module: trials.backtest.mining

## Spec
- `mine(testbed, out, options, advance)` turns commits into tasks under `out`, newest first, as far as its
  `MiningOptions` allow. It gives a `Candidate` for each commit that it looked at: a task, or why there is none.

## Agentic Contracts
- Each task is written as soon as it is found, and one that is already there is left as it is.
- An instruction is the commit's message without its trailers, and the new public names that the hidden tests
  use, which no agent could guess. It holds no code.

## Evals
- every_commit_is_kept_or_explained: a fix, a refactor, docs, tests alone → one task and a reason for the rest
- limit_keeps_the_newest_tasks: `--limit 2` → two tasks; mining again keeps an edited instruction
- broken_test_command_stops_mining: missing program → exit 2 with its message, and no task
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from module_harness.trials.backtest.expectations import UnfitTaskError, find_expectation, require_tests_to_run
from module_harness.trials.backtest.history import PastCommit
from module_harness.trials.backtest.protection import Protection
from module_harness.trials.backtest.tasks import Task, save_task
from module_harness.trials.backtest.testbed import Testbed
from module_harness.trials.runner.jobs import rolling

_PROSE = (".md", ".rst", ".adoc")
_TRAILER = re.compile(r"(?im)^(?:[\w-]+-by|change-id|cc|link): .*\n?|^\(cherry picked from .*\n?")


@dataclass(frozen=True)
class MiningOptions:
    revisions: str
    limit: int | None
    runs: int
    jobs: int


@dataclass(frozen=True)
class Candidate:
    commit: str
    subject: str
    task: str | None = None
    reason: str | None = None


def mine(testbed: Testbed, out: Path, options: MiningOptions, advance: Callable[[int, int], None]) -> list[Candidate]:
    commits = testbed.history.commits(options.revisions)
    if not commits:
        return []
    require_tests_to_run(testbed, commits[0].id)
    protection = testbed.protection(testbed.history.export(commits[0].id))
    findings: list[Candidate] = []
    kept: list[str] = []

    def examine(commit: PastCommit) -> Candidate:
        subject = commit.message.partition("\n")[0]
        try:
            _screen(commit, protection)
            kept.append(task := _make_task(testbed, commit, out, options.runs))
        except UnfitTaskError as error:
            return Candidate(commit.id, subject, reason=str(error))
        return Candidate(commit.id, subject, task)

    def report(done: int, _: int) -> None:
        advance(*((len(kept), options.limit) if options.limit else (done, len(commits))))

    # No batch is larger than the number still wanted, so the same tasks are kept however many jobs run.
    while batch := commits[len(findings) :][: options.limit and options.limit - len(kept)]:
        findings += rolling(examine, batch, options.jobs, report)
    return findings


def _screen(commit: PastCommit, protection: Protection) -> None:
    if not commit.parent:
        raise UnfitTaskError("it has no parent to start from")
    if not any(map(protection.is_test, commit.paths)):
        raise UnfitTaskError("it changes no test")
    if all(path.endswith(_PROSE) or protection.covers(path) for path in commit.paths):
        raise UnfitTaskError("it changes no source")
    if not commit.message:
        raise UnfitTaskError("it has no message to use as an instruction")


def _make_task(testbed: Testbed, commit: PastCommit, out: Path, runs: int) -> str:
    words = re.findall(r"[^\W_]+", commit.message.partition("\n")[0].lower())
    name = "-".join([commit.id[:10], *words[:5]])[:50].rstrip("-")
    if not (out / name / "task.toml").exists():
        task = Task(name, "", commit.parent, commit.id, protect=testbed.tests.protect)
        expected = find_expectation(testbed, task, runs)
        task = replace(task, fail_to_pass=expected.fail_to_pass, ignore=expected.unreliable)
        save_task(replace(task, instruction=_instruction(testbed, task, commit.message)), out)
    return name


def _instruction(testbed: Testbed, task: Task, message: str) -> str:
    split = testbed.split(task)
    tests = "\n".join(file.data.decode(errors="replace") for file in split.hidden.values() if file)
    used = set(re.findall(r"\w+", tests))
    names = [
        f"- `{symbol.name}` in `{path}`"
        for path, symbols in testbed.sources.new_symbols(testbed.base(task), split.solution).items()
        for symbol in symbols
        if symbol.visibility == "public" and used.issuperset(symbol.name.split("."))
    ]
    interface = ["", "The change will be tested through these new names:", *names] if names else []
    return "\n".join([_TRAILER.sub("", message).strip() or message, *interface, ""])
