"""# Module: trials.backtest.planning

Says what an experiment can show and what it will cost, before the money is spent.

## Spec
- `make_plan(config, tasks, fingerprint)` gives the `Plan`: its trials, the effect that they can detect, and how many
  the chosen effect needs.
- `obstacle(plan, differing)` says why some arm can reach no verdict, or is empty. `differing` counts, for each arm but
  the first, the tasks in which it differs from the first.
- `forecast(plan, trials, generator_costs)` gives the `Forecast` at the price of the graded trials, or None with none.

## Agentic Contracts
- `forecast` prices each arm by its own graded trials. One that has no cost yet takes the mean of the others.
- `forecast` counts a generator once a task, however many repeats there are.

## Evals
- plan_prices_the_trials_by_the_first: `--max-trials 1`, then a dry run → the cost of this run and of the needed one
- hopeless_run_is_refused_with_the_network_on: too few tasks, or equal arms → exit 2 and no agent; `--insist` runs it
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from module_harness.render.text import counted
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.records import Plan, Trial
from module_harness.trials.backtest.statistics import detectable_effect, fewest_decisive_tasks, tasks_needed
from module_harness.trials.backtest.tasks import Task


@dataclass(frozen=True)
class Forecast:
    """What the trials so far suggest. A cost is None when the agent reports none."""

    trials_seen: int
    seconds_a_trial: float
    cost_a_trial: float | None
    generators_a_task: float
    cost_of_this_run: float | None
    cost_of_needed_run: float | None


def make_plan(config: Config, tasks: Sequence[Task], fingerprint: str) -> Plan:
    first, *others = config.arms
    agent = config.agent_of(first).command
    commands = {name: config.agent_of(name).command for name in others}
    trials_a_task = len(config.arms) * config.repeats
    needed = tasks_needed(config.effect / 100, config.repeats, len(others))
    return Plan(
        tasks=tuple(task.id for task in tasks),
        arms=tuple(config.arms),
        repeats=config.repeats,
        trials=len(tasks) * trials_a_task,
        detectable_effect=detectable_effect(len(tasks), config.repeats, len(others)),
        agent=agent,
        fingerprint=fingerprint,
        other_agents={name: command for name, command in commands.items() if command != agent},
        effect=config.effect / 100,
        tasks_needed=needed,
        trials_needed=needed * trials_a_task,
    )


def obstacle(plan: Plan, differing: Mapping[str, int]) -> str:
    fewest = fewest_decisive_tasks(len(differing))
    if len(plan.tasks) < fewest:
        return f"a verdict takes at least {fewest} tasks, and this run has {len(plan.tasks)}"
    for arm, count in differing.items():
        if count < fewest:
            return f"`{arm}` differs from `{plan.arms[0]}` in {counted(count, 'task')}, and a verdict takes {fewest}"
    return ""


def forecast(plan: Plan, trials: Sequence[Trial], generator_costs: Mapping[str, list[float]]) -> Forecast | None:
    graded = [trial for trial in trials if trial.graded]
    if not graded:
        return None
    seconds = fmean(trial.seconds or 0 for trial in graded)
    generators_a_task = sum(fmean(costs) for costs in generator_costs.values())
    cost_a_trial = _mean_cost(plan, graded)
    if cost_a_trial is None:
        return Forecast(len(graded), seconds, None, generators_a_task, None, None)
    cost_a_task = cost_a_trial * len(plan.arms) * plan.repeats + generators_a_task
    this_run = cost_a_task * len(plan.tasks)
    needed_run = cost_a_task * (plan.tasks_needed or 0)
    return Forecast(len(graded), seconds, cost_a_trial, generators_a_task, this_run, needed_run)


def _mean_cost(plan: Plan, graded: Sequence[Trial]) -> float | None:
    arm_means = []
    for arm in plan.arms:
        costs = [trial.cost for trial in graded if trial.arm == arm and trial.cost is not None]
        if costs:
            arm_means.append(fmean(costs))
    return fmean(arm_means) if arm_means else None
