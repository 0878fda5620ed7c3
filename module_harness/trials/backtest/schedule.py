"""# Module: trials.backtest.schedule

Decides which trial starts next, and whether any more may.

## Spec
- `interleaved(tasks, arms, repeats, seed)` lists every `Slot` of a run, in the order in which they are tried.
- `Schedule(config, slots, finished, generation)` hands out those that are `pending`. `Schedule.admit()` waits for the
  caps and gives the next, or None; `Schedule.settle(slot, trial)` reports its end; `stopped` says why no more will
  start.

## Agentic Contracts
- `interleaved` gives one order for one seed. A task's arms are neighbours, and every task is tried before any is
  repeated.
- `Schedule` holds the whole run to both caps, with what was done before a resume. The cost cap covers what agents spent
  as generators.
- Under a cost cap `Schedule.admit` lets the first trial run alone. Each later one starts only if the cap would hold
  were it, all that are running and all of unknown cost as dear as the dearest so far.
- `Schedule.admit` stops a run with a cost cap whose agent reports no cost. It stops any run after four infrastructure
  errors in a row, so that a spent quota does not use up the trials that are left.

## Evals
- arms_are_interleaved_by_seed: one seed → one order, with each arm first about as often
- caps_stop_a_run_that_resumes: each cap → exit 3 within it; a higher cap → only the rest is run
- cost_cap_needs_a_cost: agent reports none → one trial, then a stop that says so
- spent_quota_stops_the_run: the service fails from the third trial on → a stop after four more, and a resume
"""

import random
import threading
from collections.abc import Mapping, Sequence

from module_harness.render.text import counted
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.generation import Generation
from module_harness.trials.backtest.records import Trial
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.trial import Slot

_MOST_HOPELESS_TRIALS = 4


def interleaved(tasks: Sequence[Task], arms: Sequence[str], repeats: int, seed: int) -> list[Slot]:
    dice = random.Random(seed)
    slots = []
    for repeat in range(1, repeats + 1):
        for task in dice.sample(tasks, len(tasks)):
            for arm in dice.sample(arms, len(arms)):
                slots.append(Slot(task, arm, repeat))
    return slots


class Schedule:
    """The trials that a run has yet to grade, under its caps."""

    def __init__(
        self, config: Config, slots: Sequence[Slot], finished: Mapping[str, Trial], generation: Generation
    ) -> None:
        self.pending = [slot for slot in slots if slot.id not in finished or not finished[slot.id].graded]
        self.stopped = ""
        self._config = config
        self._generation = generation
        self._queue = iter(self.pending)
        self._trials = dict(finished)
        self._running = 0
        self._excluded_in_a_row = 0
        self._changed = threading.Condition()

    def admit(self) -> Slot | None:
        with self._changed:
            # What is running may yet turn out cheap, or be excluded.
            self._changed.wait_for(lambda: not self._running or not self._objection())
            self.stopped = self.stopped or self._objection()
            if self.stopped:
                return None
            self._running += 1
            return next(self._queue)

    def settle(self, slot: Slot, trial: Trial | None) -> None:
        with self._changed:
            self._running -= 1
            if trial is None:
                self.stopped = "a trial was cut short"
            else:
                self._trials[slot.id] = trial
                self._excluded_in_a_row = 0 if trial.graded else self._excluded_in_a_row + 1
            self._changed.notify_all()

    def _objection(self) -> str:
        if self._excluded_in_a_row >= _MOST_HOPELESS_TRIALS:
            return f"{self._excluded_in_a_row} trials in a row ended in infrastructure errors"
        graded = [trial for trial in self._trials.values() if trial.graded]
        max_trials = self._config.max_trials
        if max_trials is not None and len(graded) + self._running >= max_trials:
            return f"the cap of {counted(max_trials, 'trial')} is reached"
        if self._config.max_cost is None:
            return ""
        return self._cost_objection(graded, self._config.max_cost)

    def _cost_objection(self, graded: list[Trial], max_cost: float) -> str:
        costs = [trial.cost for trial in self._trials.values() if trial.cost is not None]
        spent = sum(costs) + self._generation.spent
        if not costs and spent < max_cost:
            # An agent that is stopped has no chance to report.
            is_silent = len(graded) >= _MOST_HOPELESS_TRIALS or any(trial.agent == "finished" for trial in graded)
            if is_silent or self._running:
                return "the agent reports no cost, so it cannot be capped: give `prices`, or cap the trials"
            return ""
        dearest = max(costs, default=0)
        unpriced = sum(trial.cost is None for trial in graded)
        at_most = spent + dearest * unpriced + (dearest + self._generation.next_cost) * (self._running + 1)
        if round(at_most, 9) > max_cost:
            return f"{spent:.2f} is spent, and another trial could pass the cost cap of {max_cost:g}"
        return ""
