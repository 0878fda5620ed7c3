import shutil
from pathlib import Path

import pytest

from module_harness.trials.backtest.page import report_page
from module_harness.trials.backtest.records import Plan, StoredRun, Trial
from module_harness.trials.backtest.summary import summarize
from tests.trials.backtest.conftest import Lab
from tests.trials.qualify import studies

STORED_RUN = Path(__file__).parents[2] / "trials/version_1/run"
STORED_TASK = "e38dffd5eb-add-one"


def open_backtest(workspace, page, wins_of_a, wins_of_b, name="t"):
    """Each arm resolves each task in that many of two repeats."""
    trials = []
    for arm, wins_by_task in (("a", wins_of_a), ("b", wins_of_b)):
        for task, wins in enumerate(wins_by_task):
            for repeat in (1, 2):
                trials.append(Trial(f"{name}{task}", arm, repeat, "resolved" if repeat <= wins else "unresolved"))
    tasks = tuple(sorted({trial.task for trial in trials}))
    plan = Plan(tasks, ("a", "b"), 2, len(trials), None, ("agent",), "")
    report = summarize(StoredRun("run", "bubblewrap", plan, tuple(trials)))
    workspace.write({"out.html": report_page(report, STORED_RUN)})
    page.open(workspace.root / "out.html")


def test_task_opens_to_its_instruction_patches_and_failures(workspace, page, capsys):
    lab = Lab(workspace, capsys)
    lab.add_tasks(1)
    lab.configure(f"echo '# <b>tried</b>' >> calc.py\n{lab.solve_with_the_block}")
    lab.call("run", "--no-sandbox", "--html", "out.html")
    page.resize(390, 800)
    page.open(workspace.root / "out.html")
    assert page.texts("#arms dd") == [
        "The blocks and their tooling are removed.",
        "The blocks are as they were committed.",
    ]
    assert not page.find(".opened").is_displayed()
    page.find(".task summary").click()
    assert page.texts(".opened > pre") == ["Add f1"]
    without_blocks, with_blocks = page.texts(".arms > div")
    assert without_blocks.startswith("none unresolved 1 not passed: ")
    assert "test_f1" in without_blocks
    assert "+# <b>tried</b>" in without_blocks
    assert with_blocks.startswith("current resolved")
    assert "+def f1():" in with_blocks
    assert page.beyond_the_edge() == []


def test_page_plots_each_task(workspace, page):
    name = "<img src=x>" + "a-long-name-" * 9
    page.resize(390, 800)
    open_backtest(workspace, page, [0, 1, 2], [2, 1, 1], name)
    assert page.texts(".task:has(svg) .name") == [f"{name}{task}" for task in range(3)]
    marks = page.browser.find_elements("css selector", ".task circle")
    assert [mark.get_dom_attribute("cx") for mark in marks] == ["100.0%", "50.0%", "25.0%"]
    assert page.beyond_the_edge() == []


def test_long_patch_is_cut(workspace, page):
    shutil.copytree(STORED_RUN, workspace.root / "run")
    patch = f"patches/{STORED_TASK}/current/1.diff"
    workspace.write({f"run/{patch}": "+line\n" * 170_000})
    workspace.run("backtest", "report", "run", "--html", "out.html")
    assert len(workspace.read("out.html")) < 200_000
    page.open(workspace.root / "out.html")
    page.find(".task summary").click()
    notes = page.texts(".opened p.muted")
    assert notes[0].startswith("This run did not store it")
    assert notes[-1] == f"The rest is in {patch}, in the run's folder."


@pytest.fixture
def qualify_page(workspace, page):
    """A study that passes, but for its empty event log."""
    studies.Plan().save(workspace.root)
    next(workspace.root.rglob("events.jsonl")).write_text("")
    workspace.run("qualify", "score", "--html", "out.html", status=1)
    page.resize(390, 800)
    page.open(workspace.root / "out.html")
    return page


def test_protocol_rows_agree_with_their_text(workspace, qualify_page):
    rows = qualify_page.texts("#protocol tr")
    assert "Normal pass 10 of 10 cases pass" in rows
    (edge,) = [row for row in rows if row.startswith("Edge")]
    assert edge.startswith("Edge fail ")
    assert edge.endswith("cases pass; see unmatched_correlation")
    assert "cases pass; see unmatched_correlation" in workspace.run("qualify", "score", status=1).stdout


def test_qualify_page_fits_a_phone(qualify_page):
    assert qualify_page.find("[data-label=Status] .pill").is_displayed()
    assert qualify_page.beyond_the_edge() == []
