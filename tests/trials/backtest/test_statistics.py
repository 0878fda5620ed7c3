import random
from fractions import Fraction
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from module_harness.trials.backtest.statistics import (
    ALPHA,
    detectable_effect,
    holm,
    mean_interval,
    rate_interval,
    sign_flip_p,
    signed_rank_p,
    tasks_needed,
)

differences = st.lists(st.fractions(-1, 1, max_denominator=5), min_size=2, max_size=9)


def simulate(dice, rates, repeats):
    def resolved(rate):
        return sum(dice.random() < rate for _ in range(repeats))

    return [Fraction(resolved(b) - resolved(a), repeats) for a, b in rates]


@given(differences)
def test_p_value_agrees_with_scipy(values):
    # Whole numbers keep SciPy's ties exact.
    whole = [int(value * 60) for value in values]
    theirs = stats.permutation_test([whole], lambda x, axis: x.sum(axis), permutation_type="samples", n_resamples=512)
    assert sign_flip_p(values) == pytest.approx(theirs.pvalue)


@pytest.mark.parametrize(("wins", "losses"), [(7, 0), (5, 0), (40, 22), (700, 790)])
def test_single_repeats_give_the_sign_test(wins, losses):
    theirs = stats.binomtest(wins, wins + losses).pvalue
    assert sign_flip_p([1] * wins + [-1] * losses + [0] * 3) == pytest.approx(theirs)


@pytest.mark.parametrize("count", [2, 3, 4, 5, 10, 31, 500])
def test_intervals_agree_with_scipy(count):
    dice = random.Random(count)
    values = [Fraction(dice.randint(-30, 30), 70) for _ in range(count)]
    floats = [float(value) for value in values]
    assert mean_interval(floats) == pytest.approx(tuple(stats.ttest_1samp(floats, 0).confidence_interval()))
    low, high = stats.ttest_1samp([*floats, 1, -1], 0).confidence_interval()
    assert rate_interval(values) == pytest.approx((max(low, -1), min(high, 1)))


def test_holm_steps_down_and_never_reorders():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.7, 0.6]) == [1, 1]


@pytest.mark.parametrize(
    ("tasks", "repeats", "arms", "spread"), [(10, 1, 2, 0), (20, 3, 2, 0), (20, 5, 2, 1), (30, 3, 4, 1)]
)
def test_equal_arms_rarely_differ(tasks, repeats, arms, spread):
    """With `spread`, each arm suits its own tasks and none is better overall, which is what misleads pooling."""
    dice = random.Random(1)

    def has_a_verdict():
        hardness = [dice.betavariate(0.5, 0.5) for _ in range(tasks)]
        rates = [[dice.betavariate(0.5, 0.5) if spread else ease for ease in hardness] for _ in range(arms)]
        wins = [[sum(dice.random() < rate for _ in range(repeats)) for rate in arm] for arm in rates]
        p_values = [sign_flip_p([b - a for a, b in zip(wins[0], arm, strict=True)]) for arm in wins[1:]]
        return min(holm(p_values)) <= ALPHA

    share = fmean(has_a_verdict() for _ in range(2000))
    print(f"false verdicts: {share:.1%}")
    assert share <= 0.05


@pytest.mark.parametrize(("tasks", "a", "b"), [(6, 0.1, 0.9), (10, 0.05, 0.15), (20, 0.4, 0.6)])
def test_rate_interval_holds_the_true_difference(tasks, a, b):
    dice = random.Random(2)
    intervals = (rate_interval(simulate(dice, [(a, b)] * tasks, 1)) for _ in range(400))
    assert fmean(low <= b - a <= high for low, high in intervals) >= 0.94


@pytest.mark.parametrize(("tasks", "repeats"), [(10, 1), (20, 3), (150, 1)])
def test_detectable_effect_is_detected(tasks, repeats):
    effect = detectable_effect(tasks, repeats, 1)
    dice = random.Random(3)
    rates = [((1 - effect) / 2, (1 + effect) / 2)] * tasks
    assert 0.72 <= fmean(sign_flip_p(simulate(dice, rates, repeats)) <= ALPHA for _ in range(500)) <= 0.88


def test_too_few_tasks_detect_nothing():
    assert detectable_effect(5, 10, 1) is None
    assert detectable_effect(6, 10, 2) is None
    assert detectable_effect(6, 10, 1) < 1


@given(st.lists(st.integers(-4, 4), min_size=2, max_size=8).filter(any))
def test_signed_rank_p_agrees_with_scipy(values):
    theirs = stats.wilcoxon(values, method=stats.PermutationMethod(n_resamples=512))
    assert signed_rank_p(values) == pytest.approx(theirs.pvalue)


@pytest.mark.parametrize(("count", "digits", "method"), [(40, 9, "exact"), (200, 9, "exact"), (400, 1, "asymptotic")])
def test_many_ranks_agree_with_scipy(count, digits, method):
    dice = random.Random(count)
    values = [round(dice.gauss(0.15, 1), digits) for _ in range(count)]
    assert signed_rank_p(values) == pytest.approx(stats.wilcoxon(values, method=method).pvalue)


@pytest.mark.parametrize(("effect", "repeats", "comparisons"), [(0.5, 1, 1), (0.2, 3, 1), (0.3, 2, 2), (0.1, 3, 1)])
def test_needed_tasks_find_the_effect(effect, repeats, comparisons):
    dice = random.Random(4)
    rates = [((1 - effect) / 2, (1 + effect) / 2)] * tasks_needed(effect, repeats, comparisons)
    p_values = [sign_flip_p(simulate(dice, rates, repeats)) for _ in range(500)]
    assert 0.72 <= fmean(p * comparisons <= ALPHA for p in p_values) <= 0.88
