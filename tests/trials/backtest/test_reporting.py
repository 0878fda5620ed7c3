import math
import re

import pytest
from scipy import stats

from module_harness.trials.backtest.records import Plan, StoredRun, Trial
from module_harness.trials.backtest.report import report_page, report_text
from module_harness.trials.backtest.summary import summarize


def report_of(repeats=1, name="t", **arms):
    """Each arm is a digit for each task: how many of its repeats were resolved."""
    trials = tuple(
        Trial(f"{name}{task}", arm, repeat, "resolved" if repeat < int(wins, 16) else "unresolved", seconds=len(arm))
        for arm, digits in arms.items()
        for task, wins in enumerate(digits)
        for repeat in range(repeats)
    )
    plan = Plan(tuple({trial.task for trial in trials}), tuple(arms), repeats, len(trials), None, ("agent",), "")
    return summarize(StoredRun("run", "bubblewrap", plan, trials))


def verdicts(report):
    return [(comparison.verdict, comparison.p) for comparison in report.comparisons]


def test_verdicts_follow_the_adjusted_p():
    assert verdicts(report_of(a="000000", b="111111")) == [("better", 1 / 32)]
    assert verdicts(report_of(a="111111", b="000000")) == [("worse", 1 / 32)]
    assert verdicts(report_of(a="000000", b="111111", c="000001")) == [("inconclusive", 1 / 16), ("inconclusive", 1)]


def test_repeats_are_not_pooled():
    assert verdicts(report_of(repeats=10, a="000", b="aaa")) == [("inconclusive", 1 / 4)]


def test_verdict_reads_in_plain_words():
    clear = report_text(report_of(none="0000001", current="1111111"))
    assert "current is better than none.\n  Tasks resolved: +86 points" in clear
    assert "better on 6 tasks, worse on 0 and the same on 1" in clear
    assert "Seconds a trial: +3.0" in clear
    assert re.search(r"Cost a trial +unknown +unknown", clear)
    small = report_text(report_of(none="00", current="11"))
    assert "cannot tell whether current is better or worse than none" in small
    assert "takes at least 6 tasks" in small


def test_page_plots_each_task():
    page = report_page(report_of(repeats=2, a="012", b="211"))
    win, tie, loss = map(float, re.findall(r'<circle class="mark" cx="([\d.]+)"', page))
    assert win - tie == pytest.approx(2 * (tie - loss))
    assert win > tie > loss
    assert re.findall(r"<title>(t\d)</title>", page) == ["t0", "t1", "t2"]


def test_task_names_stay_text():
    page = report_page(report_of(name="<img src=x>", a="0", b="1"))
    assert "<img" not in page
    assert "&lt;img src=x&gt;0" in page


def report_of_effort(**arms):
    """Each arm has, for each task, its outcome, seconds and tokens."""
    trials = []
    for arm, tasks in arms.items():
        for task, (outcome, seconds, tokens) in enumerate(tasks):
            trials.append(Trial(f"t{task}", arm, 1, outcome, seconds=seconds, tokens=tokens))
    plan = Plan(tuple({trial.task for trial in trials}), tuple(arms), 1, len(trials), None, ("agent",), "")
    return summarize(StoredRun("run", "bubblewrap", plan, tuple(trials)))


def test_time_and_tokens_get_a_verdict():
    # The one long task is a little slower, which outweighs all the others in a mean.
    before = [100, 80, 60, 50, 90, 70, 40, 9000]
    after = [70, 50, 45, 30, 72, 35, 34, 9500]
    none = [("resolved", seconds, 1000) for seconds in before]
    blocks = [("resolved", seconds, 1200 + number) for number, seconds in enumerate(after)]
    report = report_of_effort(none=none, blocks=blocks)
    (comparison,) = report.comparisons
    time = comparison.effort["seconds"]
    assert time.p == pytest.approx(stats.wilcoxon([math.log(b / a) for a, b in zip(before, after, strict=True)]).pvalue)
    assert (comparison.verdict, time.verdict, comparison.effort["tokens"].verdict) == (
        "inconclusive",
        "better",
        "worse",
    )
    assert "Time: blocks is faster (-28% on the median task; less on 7 tasks, more on 1; p = 0.0156)." in report_text(
        report
    )
    assert "Tokens: blocks uses more (+20% on the median task" in report_text(report)

    among_five = report_of_effort(none=none, blocks=blocks, c=none, d=none, e=none).comparisons
    assert [comparison.effort["seconds"].verdict for comparison in among_five] == ["inconclusive"] * 4
    assert among_five[0].effort["seconds"].p == pytest.approx(4 * time.p)


def test_quick_failure_is_no_saving():
    report = report_of_effort(none=[("resolved", 60, None)] * 6, quitter=[("unresolved", 0, None)] * 6)
    assert "quitter saves time or tokens but resolves fewer tasks" in report_text(report)
    assert "tokens" not in report.comparisons[0].effort
