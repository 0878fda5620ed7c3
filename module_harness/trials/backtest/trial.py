"""# Module: trials.backtest.trial

## Spec
- `Slot` is one try of one task in one arm, and `Slot.id` is its key. `interleaved(...)` lists them all.
- `run_trial(prepared, slot, run)` has the agent work, grades its patch, and records the `Trial`.

## Agentic Contracts
- The agent's answer is on disk before it is graded, so a kill loses only what was still running.
- An agent that crashes or runs out of time is graded on what it left. Only a failure that says nothing about
  its work is tried again, and then excluded; what those tries cost still counts.
- The order is seeded. A task's arms are neighbours, and every task is tried before any is repeated.

## Evals
- killed_run_resumes_exactly_once: SIGKILL while a patch is graded → each agent ran once, each trial counts once
- infrastructure_error_is_retried_then_excluded: exit 75 → tried again; the pair is left out and counted
- regression_is_not_a_resolution: hidden tests pass and an old one breaks → unresolved, and counted
- arms_are_interleaved_by_seed: one seed → one order, with each arm first about as often
"""

import random
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from module_harness.trials.backtest.execution import Done, InfrastructureError
from module_harness.trials.backtest.preparation import Preparation
from module_harness.trials.backtest.records import Notes, Trial
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.testbed import TestRun
from module_harness.trials.backtest.trees import patched, unified_diff
from module_harness.trials.backtest.usage import Usage, read_usage
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.steps import Reason
from module_harness.workspace.files import write_atomically

_TRY_AGAIN = 75  # EX_TEMPFAIL in sysexits.h
_MOST_TESTS_NAMED = 5


@dataclass(frozen=True)
class Slot:
    task: Task
    arm: str
    repeat: int

    @property
    def id(self) -> str:
        return f"{self.task.id}/{self.arm}/{self.repeat}"


def interleaved(tasks: Sequence[Task], arms: Sequence[str], repeats: int, seed: int) -> list[Slot]:
    dice = random.Random(seed)
    return [
        Slot(task, arm, repeat)
        for repeat in range(1, repeats + 1)
        for task in dice.sample(tasks, len(tasks))
        for arm in dice.sample(arms, len(arms))
    ]


def run_trial(prepared: Preparation, slot: Slot, run: RunFolder) -> Trial:
    notes, note = Notes(run.path), f"attempts/{slot.id}"
    attempts = notes.load(note, list[Done]) or []
    trial, tests, message = Trial(slot.task.id, slot.arm, slot.repeat, "excluded"), None, ""
    for retry in range(prepared.config.retries + 1):
        time.sleep(retry)
        try:
            if not attempts or _never_started(prepared, attempts[-1]):
                attempts.append(_attempt(prepared, slot))
                notes.save(note, attempts)
            if _never_started(prepared, last := attempts[-1]):
                raise InfrastructureError(last.last_words or f"the agent exited with {last.step.status}")
            trial, tests, message = _grade(prepared, slot, last, trial)
            break
        except InfrastructureError as error:
            message = str(error)
    usages = [_usage(prepared, each) for each in attempts]
    costs = [each.cost for each in usages if each.cost is not None]
    trial = replace(trial, cost=sum(costs) if costs else None, tokens=usages[-1].tokens if tests else None)
    if tests:
        diff = unified_diff(prepared.start(slot.task, slot.arm), attempts[-1].patch)
        write_atomically(str(run.path / "patches" / f"{slot.id}.diff"), run.sandbox.secrets.redact(diff))
    result = Result(
        slot.id,
        "pass" if trial.outcome == "resolved" else "fail",
        reason="" if trial.graded else "infrastructure_error",
        message=message,
        seconds=trial.seconds or 0,
        evals=slot.task.evals,
        group=slot.arm,
        skipped=not trial.graded,
        details=asdict(trial),
    )
    run.record(result, [each.step for each in attempts] + ([tests.done.step] if tests else []))
    if trial.graded:
        notes.drop(note)
    return trial


def _attempt(prepared: Preparation, slot: Slot) -> Done:
    testbed, prompt = prepared.testbed, slot.task.instruction
    job = replace(
        testbed.job(prepared.start(slot.task, slot.arm), prepared.agent.command, prepared.config.agent_seconds),
        env=prepared.agent.env,
        # As an argument, text that starts with a hyphen would be read as an option.
        texts={"prompt": f"\n{prompt}" if prompt.startswith("-") else prompt},
        inputs={"prompt_file": prompt.encode()},
        output=("usage_file", "usage.json"),
        wants_patch=True,
        packages=prepared.packages,
    )
    return testbed.run(job)


def _never_started(prepared: Preparation, done: Done) -> bool:
    # A well-known agent that fails before it has used anything was refused by its service.
    usage, failed = _usage(prepared, done), done.step.status not in (0, None)
    was_refused = failed and prepared.agent.usage != "file" and not (usage.tokens or usage.cost)
    return done.step.status == _TRY_AGAIN or (not done.patch and (was_refused or done.reason == Reason.LAUNCH_ERROR))


def _usage(prepared: Preparation, done: Done) -> Usage:
    return read_usage(prepared.agent.usage, done.step.stdout, b"".join(done.outputs)).priced(prepared.config.prices)


def _grade(prepared: Preparation, slot: Slot, done: Done, trial: Trial) -> tuple[Trial, TestRun, str]:
    testbed, task, expected = prepared.testbed, slot.task, prepared.expectations[slot.task.id]
    patch = testbed.split(task).admit(done.patch)
    tests = testbed.run_tests(task, patch)
    broken = [name for name in expected.pass_to_pass if name not in tests.passed]
    failing = [name for name in expected.fail_to_pass if not tests.passes(name)] + broken
    drift = testbed.sources.drift(prepared.contexts.fixed_harness(task), patched(testbed.base(task), patch))
    graded = replace(
        trial,
        outcome="unresolved" if failing else "resolved",
        agent="timeout" if done.reason == Reason.TIMEOUT else "finished" if done.step.status == 0 else "error",
        regressions=len(broken),
        discarded=tuple(path for path in done.patch if path not in patch),
        leaked=prepared.contexts.leaks(task, slot.arm),
        seconds=round(done.step.seconds, 3),
        drift_score=drift.score,
        stale=drift.stale,
    )
    return graded, tests, f"{len(failing)} not passed: {', '.join(failing[:_MOST_TESTS_NAMED])}" if failing else ""
