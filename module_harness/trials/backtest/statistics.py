"""# Module: trials.backtest.statistics

Tells a real difference between arms from chance, and says how large a run must be to show one.

## Spec
- `sign_flip_p(differences)` is the exact two-sided p value of paired differences, one for each task.
- `signed_rank_p(differences)` is that of Wilcoxon's test, which looks only at their `signed_ranks(differences)`.
- `mean_interval(values)` is Student's 95% interval of a mean. `rate_interval(differences)` is that interval
  for a difference of rates, after one won and one lost task are added.
- `holm(p_values)` adjusts for several comparisons, which are then judged at `ALPHA`.
- `fewest_decisive_tasks(comparisons)` is how many tasks must differ before any p can be that small.
- `detectable_effect(tasks, repeats, comparisons)` estimates the smallest gain that is found four times in five, and
  `tasks_needed(effect, repeats, comparisons)` the fewest tasks that find a given one as often. Both simulate, with a
  fixed seed.

## Agentic Contracts
- `sign_flip_p` must get one value for each task: the repeats of a task are not independent.
- `rate_interval` has some width even for a handful of equal results, and stays within ±1.
- `signed_rank_p` is exact, ties included, up to 200 tasks that differ. Above that it is the normal approximation.

## Evals
- p_value_agrees_with_scipy: any differences → the p of SciPy's exact permutation test
- signed_rank_p_agrees_with_scipy: differences with ties and zeros → the p of SciPy's Wilcoxon test
- equal_arms_rarely_differ: seeded simulation of equal arms → at most 5% false verdicts
- detectable_effect_is_detected: arms that differ by it → a verdict about four times in five
- needed_tasks_find_the_effect: that many tasks → a verdict about four times in five
"""

import math
import operator
import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from statistics import NormalDist, fmean, stdev

ALPHA = 0.05

_POWER = 0.8
_SIMULATIONS = 400
_MOST_TASKS_SIMULATED = 100
_MOST_TASKS_RANKED_EXACTLY = 200
# With one degree of freedom the quantile is 12.7, and it falls from there.
_LARGEST_QUANTILE = 13


def sign_flip_p(differences: Sequence[Fraction | int]) -> float:
    scale = math.lcm(*(difference.denominator for difference in differences))
    signed = [int(difference * scale) for difference in differences if difference]
    gains = sum(value for value in signed if value > 0)
    losses = -sum(value for value in signed if value < 0)
    # ways[total] counts the choices of signs whose positive part is that total. Only the lower tail is needed.
    ways = [1] + [0] * min(gains, losses)
    for size in map(abs, signed):
        # A total is reached without this size as before, or with it from a total that much lower.
        ways[size:] = list(map(operator.add, ways[size:], ways))
    return min(1.0, 2 * sum(ways) / 2 ** len(signed))


def signed_ranks(differences: Sequence[float]) -> list[Fraction]:
    """The rank of each difference that is not zero, by size and with its sign. Equal sizes share the mean rank."""
    sizes = sorted(abs(difference) for difference in differences if difference)
    ranks = []
    for difference in filter(None, differences):
        first = bisect_left(sizes, abs(difference)) + 1
        last = bisect_right(sizes, abs(difference))
        rank = Fraction(first + last, 2)
        ranks.append(rank if difference > 0 else -rank)
    return ranks


def signed_rank_p(differences: Sequence[float]) -> float:
    ranks = signed_ranks(differences)
    if len(ranks) <= _MOST_TASKS_RANKED_EXACTLY:
        return sign_flip_p(ranks)
    deviation = math.sqrt(sum(rank**2 for rank in ranks))
    return 2 * NormalDist().cdf(-abs(float(sum(ranks))) / deviation)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    if len(values) < 2:
        return None
    freedom = len(values) - 1
    quantile = _least(lambda bound: _student_mass(bound, freedom) >= 1 - ALPHA, _LARGEST_QUANTILE, steps=50)
    margin = quantile * stdev(values) / math.sqrt(len(values))
    return fmean(values) - margin, fmean(values) + margin


def rate_interval(differences: Sequence[Fraction | int]) -> tuple[float, float]:
    with_a_win_and_a_loss = [*map(float, differences), 1, -1]
    low, high = mean_interval(with_a_win_and_a_loss) or (-1, 1)
    return max(low, -1.0), min(high, 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted = list(p_values)
    highest_so_far = 0.0
    smallest_first = sorted(range(len(p_values)), key=p_values.__getitem__)
    for rank, index in enumerate(smallest_first):
        highest_so_far = max(highest_so_far, p_values[index] * (len(p_values) - rank))
        adjusted[index] = min(1.0, highest_so_far)
    return adjusted


def fewest_decisive_tasks(comparisons: int) -> int:
    # When all of n tasks point one way, p is 2 / 2**n.
    return math.ceil(math.log2(2 * max(comparisons, 1) / ALPHA))


def detectable_effect(tasks: int, repeats: int, comparisons: int) -> float | None:
    if not comparisons or tasks < fewest_decisive_tasks(comparisons):
        return None
    simulated = min(tasks, _MOST_TASKS_SIMULATED)
    effect = _least(lambda effect: _is_found(effect, simulated, repeats, comparisons), 1, steps=7)
    # Beyond what is simulated, the effect shrinks as the square root of the tasks.
    return round(effect * math.sqrt(simulated / tasks), 2)


def tasks_needed(effect: float, repeats: int, comparisons: int) -> int:
    most = _MOST_TASKS_SIMULATED
    if not _is_found(effect, most, repeats, comparisons):
        reach = _least(lambda larger: _is_found(larger, most, repeats, comparisons), 1, steps=9)
        return max(math.ceil(most * (reach / effect) ** 2), most + 1)
    counts = range(fewest_decisive_tasks(comparisons), most + 1)
    first_enough = bisect_left(counts, True, key=lambda tasks: _is_found(effect, tasks, repeats, comparisons))
    return counts[first_enough]


@cache
def _is_found(effect: float, tasks: int, repeats: int, comparisons: int) -> bool:
    # Rates that lie evenly about one half vary the most. A task's difference is then binomial.
    chance = (1 + effect) / 2
    draws = 2 * repeats
    odds = [math.comb(draws, wins) * chance**wins * (1 - chance) ** (draws - wins) for wins in range(draws + 1)]
    dice = random.Random(0)
    verdicts = 0
    for _ in range(_SIMULATIONS):
        differences = dice.choices(range(-repeats, repeats + 1), odds, k=tasks)
        if sign_flip_p(differences) * comparisons <= ALPHA:
            verdicts += 1
    return verdicts / _SIMULATIONS >= _POWER


def _least(holds: Callable[[float], bool], high: float, steps: int) -> float:
    """The least value from 0 to `high` for which something holds, by halving."""
    low = 0.0
    for _ in range(steps):
        middle = (low + high) / 2
        if holds(middle):
            high = middle
        else:
            low = middle
    return high


def _student_mass(t: float, freedom: int) -> float:
    """The chance that Student's variable lies within ±t: a finite series for whole degrees of freedom."""
    angle = math.atan(t / math.sqrt(freedom))
    first_power = freedom % 2
    term = math.cos(angle) ** first_power
    series = 0.0
    for power in range(first_power, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    if freedom % 2:
        return (angle + series) * 2 / math.pi
    return series
