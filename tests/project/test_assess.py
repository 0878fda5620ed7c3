import random

import pytest

from module_harness import Project
from tests.random_projects import edit_project, present_modules, start_project

FINDING_OF_STATE = {"untested": "untested-eval", "dead-link": "broken-link", "skipped": "skipped-test"}


@pytest.mark.parametrize("seed", range(4))
def test_every_command_shows_one_state_for_an_eval(workspace, seed):
    chance = random.Random(seed)
    start_project(workspace, chance)
    workspace.write({"r.xml": "<testsuite/>"})
    project = Project()
    coverage = project.coverage()
    evals = {(module.file[2:], row.line): row for module in coverage.modules for row in module.evals}
    assert evals
    rules = {(finding.file, finding.line): finding.rule for finding in project.check().findings}
    results = {(result.file, result.line): result for result in project.verify(["r.xml"]).evals}
    sheets = {(sheet.file, row.line): row for sheet in project.report_data().modules for row in sheet.evals}
    doubts = {
        (module.file, claim.text.split()[0]): claim.doubt for module in project.context() for claim in module.evals
    }
    for (file, line), row in evals.items():
        assert rules.get((file, line)) == FINDING_OF_STATE.get(row.state)
        assert results[file, line].test == sheets[file, line].test == row.test
        assert sheets[file, line].state == row.state
        is_trusted = row.state in ("covered", "measured")
        assert (doubts.get((file, row.name), doubts.get((file, f"{row.name}:"))) == "") == is_trusted


@pytest.mark.parametrize("seed", range(4))
def test_file_has_one_verdict_whatever_else_is_asked(workspace, seed):
    chance = random.Random(seed)
    start_project(workspace, chance)
    for _ in range(4):
        edit_project(workspace, chance)
        findings = Project(cache=False).check().findings
        for path in present_modules():
            alone = Project(cache=False).check([path]).findings
            assert alone == tuple(finding for finding in findings if finding.file == path)
