import json
from dataclasses import replace

import pytest

from module_harness.render import gitlab
from tests.render.samples import BLOCK, DRIFTED, FINDING, errors, report_of

FORMATS = ["github", "sarif", "gitlab", "markdown"]


@pytest.mark.parametrize("output", FORMATS)
def test_paths_start_at_the_repository_top(workspace, output):
    workspace.write({"apps/web/module-harness.toml": "", "apps/web/src/a.py": BLOCK})
    workspace.commit()
    assert errors(output, workspace.run("check", "--format", output, cwd="apps/web").stdout) == []
    workspace.write({"apps/web/src/a.py": DRIFTED})
    [(path, message)] = errors(output, workspace.run("check", "--format", output, cwd="apps/web/src", status=1).stdout)
    assert path == "apps/web/src/a.py"
    assert "`save`" in message


@pytest.mark.parametrize("output", FORMATS)
def test_every_format_shows_a_missed_threshold(workspace, output):
    settings = "[tool.module-harness.thresholds]\nmin-completeness = 1\n"
    workspace.write({"a.py": BLOCK, "b.py": "x = 1\n", "pyproject.toml": settings})
    [(path, message)] = errors(output, workspace.run("check", "--format", output, status=1).stdout)
    assert "completeness 0.5 is below the minimum of 1" in message
    assert path == ("" if output == "markdown" else "pyproject.toml")


@pytest.mark.parametrize("output", FORMATS)
def test_every_format_says_nothing_was_checked(workspace, output):
    [(_, message)] = errors(output, workspace.run("check", "--format", output, status=3).stdout)
    assert "Nothing was checked" in message


def test_fingerprints_are_unique_and_survive_moves(tmp_path):
    def prints(*lines):
        report = report_of(*(replace(FINDING, line=line) for line in lines))
        return {issue["fingerprint"] for issue in json.loads(gitlab.render(report, str(tmp_path)))}

    assert len(prints(3, 4)) == 2
    assert prints(3, 4) == prints(13, 14)
