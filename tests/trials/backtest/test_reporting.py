import re

import pytest

from module_harness.trials.backtest.page import report_page
from module_harness.trials.backtest.records import Plan, StoredRun, Trial
from module_harness.trials.backtest.summary import summarize
from module_harness.trials.backtest.text_report import report_text


def report_of(repeats=1, name="t", **arms):
    """Each arm is a digit for each task: how many of its repeats were resolved."""
    trials = tuple(
        Trial(f"{name}{task}", arm, repeat, "resolved" if repeat < int(wins, 16) else "unresolved", seconds=len(arm))
        for arm, digits in arms.items()
        for task, wins in enumerate(digits)
        for repeat in range(repeats)
    )
    plan = Plan(tuple({each.task for each in trials}), tuple(arms), repeats, len(trials), None, ("agent",), "")
    return summarize(StoredRun("run", "bubblewrap", plan, trials))


def verdicts(report):
    return [(each.verdict, each.p) for each in report.comparisons]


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
