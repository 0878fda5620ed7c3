"""# Module: trials.backtest.summary

Turns a run's trials into figures and verdicts.

## Spec
- `summarize(record)` gives a run's `BacktestReport`: an `ArmSummary` for each arm, and an `ArmComparison` of each other
  arm with the first. A comparison has `TaskRates`, a `Difference` for each of the `MEASURES` that both arms have, and
  likewise an `Effort` for the seconds and the tokens.

## Agentic Contracts
- The field names of `BacktestReport` are the JSON keys. Each `p` is after Holm's adjustment across arms, and alone
  decides whether there is a verdict.
- `summarize` compares only repeats that were graded in both arms. A mean of nothing is None.
- An `Effort` ranks the tasks by their ratios, so that one long task cannot decide the verdict.

## Evals
- verdicts_follow_the_adjusted_p: six wins → `better` alone, `inconclusive` among three arms; losses → `worse`
- repeats_are_not_pooled: three tasks won ten times each → `inconclusive`
- time_and_tokens_get_a_verdict: equal results, less time and more tokens → `better` and `worse`, with SciPy's p
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import fmean, median
from typing import Literal, NamedTuple

from module_harness.trials.backtest.records import Plan, StoredRun, Trial
from module_harness.trials.backtest.statistics import (
    ALPHA,
    holm,
    mean_interval,
    rate_interval,
    sign_flip_p,
    signed_rank_p,
    signed_ranks,
)

MEASURES = ("regressions", "drift_score", "seconds", "tokens", "cost")

_EFFORTS = ("seconds", "tokens")

_Verdict = Literal["better", "worse", "inconclusive"]


class _Pair(NamedTuple):
    """The same repeat of one task in two arms."""

    a: Trial
    b: Trial


@dataclass(frozen=True)
class ArmSummary:
    """Counts and means over one arm's trials."""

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
    generator_cost: float | None
    leaks: dict[str, tuple[str, ...]]
    flags: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class TaskRates:
    """How many of a task's pairs each arm resolved."""

    task: str
    pairs: int
    a: int
    b: int


@dataclass(frozen=True)
class Difference:
    """The mean over tasks of one measure in `b`, less that in `a`."""

    difference: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Effort:
    """Whether `b` takes less of something than `a`, which is `better`. `ratio` is that of the median task."""

    ratio: float | None
    less: int
    more: int
    p: float
    p_unadjusted: float
    verdict: _Verdict


@dataclass(frozen=True)
class ArmComparison:
    """Arm `b` against the reference, `a`."""

    a: str
    b: str
    difference: float | None
    interval: tuple[float, float] | None
    p: float
    p_unadjusted: float
    verdict: _Verdict
    wins: int
    losses: int
    excluded_pairs: int
    changes: dict[str, Difference]
    effort: dict[str, Effort]
    tasks: tuple[TaskRates, ...]


@dataclass(frozen=True)
class BacktestReport:
    """All that is known of one run."""

    run: str
    complete: bool
    sandbox: str
    plan: Plan
    arms: dict[str, ArmSummary]
    comparisons: tuple[ArmComparison, ...]


def summarize(record: StoredRun) -> BacktestReport:
    plan = record.plan
    by_arm: dict[str, list[Trial]] = {}
    arms = {}
    for arm in plan.arms:
        by_arm[arm] = [trial for trial in record.trials if trial.arm == arm]
        arms[arm] = _summarize_arm(by_arm[arm], record.generator_costs.get(arm, []))
    reference, *others = plan.arms
    comparisons = _adjusted([_compare(reference, arm, by_arm) for arm in others])
    complete = len(record.trials) == plan.trials and all(comparison.tasks for comparison in comparisons)
    return BacktestReport(record.id, complete, record.sandbox, plan, arms, tuple(comparisons))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _summarize_arm(trials: list[Trial], generator_costs: list[float]) -> ArmSummary:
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
        generator_cost=sum(generator_costs) if generator_costs else None,
        leaks={trial.task: trial.leaked for trial in graded if trial.leaked},
        flags={trial.id: trial.flags for trial in graded if trial.flags},
    )


def _compare(a: str, b: str, by_arm: dict[str, list[Trial]]) -> ArmComparison:
    """Each verdict here only gives the direction. `_adjusted` withdraws those that the p does not bear out."""
    by_task = _pairs_by_task(by_arm[a], by_arm[b])
    tasks = []
    for task, pairs in by_task.items():
        resolved_in_a = sum(pair.a.outcome == "resolved" for pair in pairs)
        resolved_in_b = sum(pair.b.outcome == "resolved" for pair in pairs)
        tasks.append(TaskRates(task, len(pairs), resolved_in_a, resolved_in_b))
    differences = [Fraction(task.b - task.a, task.pairs) for task in tasks]
    changes = {}
    effort = {}
    for measure in MEASURES:
        means = _task_means(measure, by_task.values())
        if not means:
            continue
        gaps = [in_b - in_a for in_a, in_b in means]
        changes[measure] = Difference(fmean(gaps), mean_interval(gaps))
        if measure in _EFFORTS:
            effort[measure] = _effort(means)
    excluded = {(trial.task, trial.repeat) for trial in by_arm[a] + by_arm[b] if not trial.graded}
    p = sign_flip_p(differences)
    return ArmComparison(
        a,
        b,
        difference=float(sum(differences) / len(differences)) if differences else None,
        interval=rate_interval(differences) if differences else None,
        p=p,
        p_unadjusted=p,
        verdict="better" if sum(differences) > 0 else "worse",
        wins=sum(difference > 0 for difference in differences),
        losses=sum(difference < 0 for difference in differences),
        excluded_pairs=len(excluded),
        changes=changes,
        effort=effort,
        tasks=tuple(tasks),
    )


def _pairs_by_task(in_a: list[Trial], in_b: list[Trial]) -> dict[str, list[_Pair]]:
    partners = {(trial.task, trial.repeat): trial for trial in in_b if trial.graded}
    by_task: dict[str, list[_Pair]] = {}
    for trial in in_a:
        partner = partners.get((trial.task, trial.repeat))
        if trial.graded and partner:
            by_task.setdefault(trial.task, []).append(_Pair(trial, partner))
    return by_task


def _measured(trial: Trial, measure: str) -> float | None:
    if measure == "regressions":
        return float(trial.regressions > 0)
    value: float | None = getattr(trial, measure)
    return value


def _task_means(measure: str, tasks: Iterable[list[_Pair]]) -> list[tuple[float, float]]:
    """Each task's mean in both arms, over the pairs in which both were measured."""
    means = []
    for pairs in tasks:
        in_a = []
        in_b = []
        for pair in pairs:
            a = _measured(pair.a, measure)
            b = _measured(pair.b, measure)
            if a is not None and b is not None:
                in_a.append(a)
                in_b.append(b)
        if in_a:
            means.append((fmean(in_a), fmean(in_b)))
    return means


def _effort(means: Sequence[tuple[float, float]]) -> Effort:
    # These rank as the logarithms of the ratios would, and allow for a zero.
    shifts = [(in_b - in_a) / (in_b + in_a) for in_a, in_b in means if in_a != in_b]
    ratios = [in_b / in_a for in_a, in_b in means if in_a]
    p = signed_rank_p(shifts)
    return Effort(
        ratio=median(ratios) if ratios else None,
        less=sum(shift < 0 for shift in shifts),
        more=sum(shift > 0 for shift in shifts),
        p=p,
        p_unadjusted=p,
        verdict="better" if sum(signed_ranks(shifts)) < 0 else "worse",
    )


def _adjusted(comparisons: list[ArmComparison]) -> list[ArmComparison]:
    """Holm's adjustment across the arms: once for tasks resolved, and once for each kind of effort."""
    efforts: dict[str, dict[str, Effort]] = {comparison.b: {} for comparison in comparisons}
    for measure in _EFFORTS:
        measured = [comparison for comparison in comparisons if measure in comparison.effort]
        p_values = holm([comparison.effort[measure].p for comparison in measured])
        for comparison, p in zip(measured, p_values, strict=True):
            effort = comparison.effort[measure]
            efforts[comparison.b][measure] = replace(effort, p=p, verdict=_verdict(effort.verdict, p))
    adjusted = []
    p_values = holm([comparison.p for comparison in comparisons])
    for comparison, p in zip(comparisons, p_values, strict=True):
        verdict = _verdict(comparison.verdict, p)
        adjusted.append(replace(comparison, p=p, verdict=verdict, effort=efforts[comparison.b]))
    return adjusted


def _verdict(direction: _Verdict, p: float) -> _Verdict:
    return direction if p <= ALPHA else "inconclusive"
