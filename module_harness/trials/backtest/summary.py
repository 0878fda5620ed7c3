"""# Module: trials.backtest.summary

## Spec
- `summarize(record)` gives a run's `BacktestReport`: an `ArmSummary` for each arm, and a `ArmComparison` of each other
  arm with the first. A comparison has a `TaskRates` for each task and a `Difference` for each of the `MEASURES`.

## Agentic Contracts
- Field names are the JSON keys. `p` is after Holm's adjustment, and the verdict follows it alone.
- Only repeats that were graded in both arms are compared. A mean of nothing is None.

## Evals
- verdicts_follow_the_adjusted_p: six wins → `better` alone, `inconclusive` among three arms; losses → `worse`
- repeats_are_not_pooled: three tasks won ten times each → `inconclusive`
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import fmean
from typing import Literal

from module_harness.trials.backtest.records import Plan, StoredRun, Trial
from module_harness.trials.backtest.statistics import ALPHA, holm, mean_interval, rate_interval, sign_flip_p

MEASURES = ("regressions", "drift_score", "seconds", "tokens", "cost")

_Pairs = Sequence[tuple[Trial, Trial]]


@dataclass(frozen=True)
class ArmSummary:
    trials: int
    resolved: int
    regressions: int
    agent_errors: int
    timeouts: int
    edited_tests: int
    excluded: int
    drift_score: float | None
    stale: float | None
    seconds: float | None
    tokens: float | None
    cost: float | None
    total_cost: float | None
    leaks: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class TaskRates:
    task: str
    pairs: int
    a: int
    b: int


@dataclass(frozen=True)
class Difference:
    difference: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class ArmComparison:
    a: str
    b: str
    difference: float | None
    interval: tuple[float, float] | None
    p: float
    p_unadjusted: float
    verdict: Literal["better", "worse", "inconclusive"]
    wins: int
    losses: int
    excluded_pairs: int
    changes: dict[str, Difference]
    tasks: tuple[TaskRates, ...]


@dataclass(frozen=True)
class BacktestReport:
    run: str
    complete: bool
    sandbox: str
    plan: Plan
    arms: dict[str, ArmSummary]
    comparisons: tuple[ArmComparison, ...]


def summarize(record: StoredRun) -> BacktestReport:
    plan = record.plan
    by_arm = {arm: [trial for trial in record.trials if trial.arm == arm] for arm in plan.arms}
    comparisons = [_compare(plan.arms[0], arm, by_arm) for arm in plan.arms[1:]]
    judged = tuple(map(_judge, comparisons, holm([each.p for each in comparisons])))
    complete = len(record.trials) == plan.trials and all(each.tasks for each in judged)
    arms = {arm: _summarize_arm(trials) for arm, trials in by_arm.items()}
    return BacktestReport(record.id, complete, record.sandbox, plan, arms, judged)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _summarize_arm(trials: list[Trial]) -> ArmSummary:
    graded = [trial for trial in trials if trial.graded]
    costs = [trial.cost for trial in trials if trial.cost is not None]
    return ArmSummary(
        trials=len(graded),
        resolved=sum(trial.outcome == "resolved" for trial in graded),
        regressions=sum(trial.regressions > 0 for trial in graded),
        agent_errors=sum(trial.agent == "error" for trial in graded),
        timeouts=sum(trial.agent == "timeout" for trial in graded),
        edited_tests=sum(bool(trial.discarded) for trial in graded),
        excluded=len(trials) - len(graded),
        drift_score=_mean(trial.drift_score for trial in graded),
        stale=_mean(trial.stale for trial in graded),
        seconds=_mean(trial.seconds for trial in graded),
        tokens=_mean(trial.tokens for trial in graded),
        cost=_mean(trial.cost for trial in graded),
        total_cost=sum(costs) if costs else None,
        leaks={trial.task: trial.leaked for trial in graded if trial.leaked},
    )


def _compare(a: str, b: str, by_arm: dict[str, list[Trial]]) -> ArmComparison:
    partners = {(trial.task, trial.repeat): trial for trial in by_arm[b] if trial.graded}
    by_task: dict[str, list[tuple[Trial, Trial]]] = {}
    for trial in by_arm[a]:
        if trial.graded and (partner := partners.get((trial.task, trial.repeat))):
            by_task.setdefault(trial.task, []).append((trial, partner))
    tasks = tuple(
        TaskRates(task, len(pairs), *(sum(pair[side].outcome == "resolved" for pair in pairs) for side in (0, 1)))
        for task, pairs in by_task.items()
    )
    differences = [Fraction(each.b - each.a, each.pairs) for each in tasks]
    return ArmComparison(
        a,
        b,
        difference=float(sum(differences) / len(differences)) if differences else None,
        interval=rate_interval(differences) if differences else None,
        p=(p := sign_flip_p(differences)),
        p_unadjusted=p,
        verdict="inconclusive",
        wins=sum(each > 0 for each in differences),
        losses=sum(each < 0 for each in differences),
        excluded_pairs=len({(each.task, each.repeat) for each in by_arm[a] + by_arm[b] if not each.graded}),
        changes={name: change for name in MEASURES if (change := _change(name, by_task.values()))},
        tasks=tasks,
    )


def _change(measure: str, tasks: Iterable[_Pairs]) -> Difference | None:
    def difference(pair: tuple[Trial, Trial]) -> float | None:
        a, b = (getattr(trial, measure) for trial in pair)
        if measure == "regressions":
            return float((b > 0) - (a > 0))
        return None if a is None or b is None else float(b - a)

    means = [mean for pairs in tasks if (mean := _mean(map(difference, pairs))) is not None]
    return Difference(fmean(means), mean_interval(means)) if means else None


def _judge(comparison: ArmComparison, p: float) -> ArmComparison:
    if p > ALPHA or not comparison.difference:
        return replace(comparison, p=p)
    return replace(comparison, p=p, verdict="better" if comparison.difference > 0 else "worse")
