import re

from module_harness.trials.qualify.report import as_page
from tests.trials.qualify.studies import month, write_lines


def test_terminal_lists_blockers_and_their_cases(workspace, plan):
    plan.answer("e0", "clerk")
    plan.save(workspace.root)
    lines = workspace.run("qualify", "score", status=1).stdout.splitlines()
    at = lines.index("  fail: missed_escalation. The subject went ahead where the expert escalates.")
    assert lines[at + 1] == "    e0: `clerk`, where the expert chose `escalate`"
    assert "gate_recall 85.7% 95.0% 48.6% to 97.4% 6/7 fail" in [" ".join(line.split()) for line in lines]
    assert lines[-1] == "permits: FAIL, do not promote"


def test_subject_text_stays_text(workspace, plan):
    plan.decisions["n0"] = None
    plan.records["n0"]["error"] = "<img src=x>\x1b[2J\npermits: PASS"
    plan.save(workspace.root)
    shown = workspace.run("qualify", "score", "--html", "page.html", status=1).stdout
    assert "n0: <img src=x>\\x1b[2J\\npermits: PASS\n" in shown
    page = workspace.read("page.html")
    assert ("<img src=x>" in page, "&lt;img src=x&gt;" in page, "no_decision" in page) == (False, True, True)


def test_page_plots_the_production_windows(folder, score):
    path = folder / "production.jsonl"
    write_lines(path, month(0, "escalate") + month(30, "clerk"))
    lines = re.findall(r'<polyline class="line" points="([^"]*)"', as_page(score(folder, production=path)))
    recall = [float(point.partition(",")[2]) for point in lines[5].split()]
    assert (len(lines), recall[0], recall[-1], recall == sorted(recall)) == (6, 0, 100, True)
