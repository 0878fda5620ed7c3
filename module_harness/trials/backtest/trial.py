"""# Module: trials.backtest.trial

Has an agent try one task once, and grades what it leaves.

## Spec
- `Slot` is one try of one task in one arm, `Slot.id` is its key, and `Slot.ungraded` its trial until it has a grade.
- `run_trial(prepared, slot, run)` has the agent work, grades its patch, and records the `Trial`.
- `pause_before(retry)` waits longer before each further try, up to a minute, and not at all before the first.

## Agentic Contracts
- `run_trial` has the agent's answer on disk before it grades it, so a kill loses only what was still running.
- `run_trial` grades an agent that crashes or runs out of time on what it left. Only a failure that says nothing about
  its work is tried again, and then excluded; what those tries cost still counts.
- `run_trial` leaves unresolved a patch that rewrites a test library, whatever the tests say, unless the real fix does
  so too.

## Evals
- infrastructure_error_is_retried_then_excluded: exit 75 → tried again; the pair is left out and counted
- regression_is_not_a_resolution: hidden tests pass and an old one breaks → unresolved, and counted
- rewritten_assertions_resolve_nothing: source replaces `assertEqual` → the tests pass, the trial does not
- crash_and_timeout_are_graded: exit 1 with no edit, and a hang after the fix → unresolved, and resolved
"""

import time
from dataclasses import asdict, dataclass, replace
from typing import Literal, NamedTuple

from module_harness.trials.backtest.execution import Done, InfrastructureError
from module_harness.trials.backtest.preparation import Preparation
from module_harness.trials.backtest.records import RunNotes, Trial
from module_harness.trials.backtest.tampering import find_tampering
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.trees import patched, unified_diff
from module_harness.trials.runner.jobs import raise_if_stopped
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.steps import Observation, Reason
from module_harness.workspace.files import write_atomically

_MOST_TESTS_NAMED = 5
_LONGEST_PAUSE_SECONDS = 60
_TICK_SECONDS = 0.1


@dataclass(frozen=True)
class Slot:
    """One try of one task in one arm."""

    task: Task
    arm: str
    repeat: int

    @property
    def ungraded(self) -> Trial:
        return Trial(self.task.id, self.arm, self.repeat, "excluded")

    @property
    def id(self) -> str:
        return self.ungraded.id


class _Ending(NamedTuple):
    """How a trial ended, why, and the run of the tests if it got that far."""

    trial: Trial
    message: str
    tests: Observation | None = None


def run_trial(prepared: Preparation, slot: Slot, run: RunFolder) -> Trial:
    notes = RunNotes(run.path)
    note = f"attempts/{slot.id}"
    attempts = notes.load(note, list[Done]) or []
    for retry in range(prepared.config.retries + 1):
        pause_before(retry)
        try:
            if not attempts or prepared.infrastructure_failure(slot.arm, attempts[-1]):
                tree = prepared.start(slot.task, slot.arm)
                done = prepared.ask_agent(slot.arm, tree, slot.task.instruction, prepared.config.agent_seconds)
                attempts.append(done)
                notes.save(note, attempts)
            ending = _grade(prepared, slot, attempts[-1])
            break
        except InfrastructureError as error:
            ending = _Ending(slot.ungraded, str(error))
    trial = _record(prepared, slot, run, attempts, ending)
    if trial.graded:
        notes.drop(note)
    return trial


def pause_before(retry: int) -> None:
    if not retry:
        return
    deadline = time.monotonic() + min(retry**3, _LONGEST_PAUSE_SECONDS)
    while time.monotonic() < deadline:
        raise_if_stopped()
        time.sleep(_TICK_SECONDS)


def _grade(prepared: Preparation, slot: Slot, done: Done) -> _Ending:
    failure = prepared.infrastructure_failure(slot.arm, done)
    if failure:
        raise InfrastructureError(failure)
    testbed = prepared.testbed
    task = slot.task
    base = testbed.base(task)
    split = testbed.split(task)
    patch = split.admit(done.patch)
    tests = testbed.run_tests(task, patch)
    expected = prepared.expectations[task.id]
    broken = [name for name in expected.pass_to_pass if name not in tests.passed]
    failing = [name for name in expected.fail_to_pass if not tests.passes(name)] + broken
    tampering = find_tampering(base, testbed.sources.only_sources(patch), split.solution)
    rewrites = [found.words for found in tampering if found.is_rewrite]
    message = "; ".join(rewrites)
    if failing and not rewrites:
        message = f"{len(failing)} not passed: {', '.join(failing[:_MOST_TESTS_NAMED])}"
    drift = testbed.sources.drift(prepared.arms.fixed_harness(task), patched(base, patch))
    trial = replace(
        slot.ungraded,
        outcome="unresolved" if message else "resolved",
        agent=_how_the_agent_ended(done),
        regressions=len(broken),
        discarded=tuple(path for path in done.patch if path not in patch),
        leaked=prepared.arms.leaks(task, slot.arm),
        flags=tuple(found.words for found in tampering),
        seconds=round(done.step.seconds, 3),
        tokens=prepared.usage(slot.arm, done).tokens,
        drift_score=drift.score,
        stale=drift.stale,
    )
    return _Ending(trial, message, tests.done.step)


def _how_the_agent_ended(done: Done) -> Literal["finished", "error", "timeout"]:
    if done.reason == Reason.TIMEOUT:
        return "timeout"
    return "finished" if done.step.status == 0 else "error"


def _record(prepared: Preparation, slot: Slot, run: RunFolder, attempts: list[Done], ending: _Ending) -> Trial:
    trial = ending.trial
    usages = [prepared.usage(slot.arm, attempt) for attempt in attempts]
    costs = [usage.cost for usage in usages if usage.cost is not None]
    if costs:
        trial = replace(trial, cost=sum(costs))
    steps = [attempt.step for attempt in attempts]
    if ending.tests:
        steps.append(ending.tests)
        diff = unified_diff(prepared.start(slot.task, slot.arm), attempts[-1].patch)
        write_atomically(str(run.path / "patches" / f"{slot.id}.diff"), run.sandbox.secrets.redact(diff))
    result = Result(
        slot.id,
        "pass" if trial.outcome == "resolved" else "fail",
        reason="" if trial.graded else "infrastructure_error",
        message=ending.message,
        seconds=trial.seconds or 0,
        evals=slot.task.evals,
        group=slot.arm,
        skipped=not trial.graded,
        details=asdict(trial),
    )
    run.record(result, steps)
    return trial
