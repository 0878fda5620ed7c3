import json
import random

import pytest

from module_harness import Project
from module_harness.hook.events import answer
from tests.random_projects import edit_project, present_modules, start_project
from tests.servers.clients import editor_in


def told_by_the_hook(path):
    said = answer({"tool_input": {"file_path": path}})
    if not said:
        return []
    lines = json.loads(said)["hookSpecificOutput"]["additionalContext"].splitlines()
    return [line.partition(":")[2] for line in lines if line.startswith("- ")]


def shown(diagnostics):
    return sorted((found.code, found.range.start.line + 1, found.message.partition("\n")[0]) for found in diagnostics)


@pytest.mark.parametrize("seed", range(3))
def test_hook_editor_and_check_agree(workspace, seed):
    chance = random.Random(seed)
    start_project(workspace, chance)
    told = 0
    with editor_in(workspace.root) as editor:
        for round_number in range(8):
            edit_project(workspace, chance)
            if round_number == 4:
                Project().check(update_baseline=True)
            findings = Project().check().findings
            for path in present_modules():
                own = [finding for finding in findings if finding.file == path]
                for line in told_by_the_hook(path):
                    told += 1
                    # Only `check` adds a suggestion at the end.
                    assert any(f"{finding.line}: {finding.message}".startswith(line) for finding in own)
                expected = sorted((finding.rule, finding.line, finding.message) for finding in own)
                editor.open(workspace.root / path)
                editor.diagnostics(workspace.root / path, until=lambda found, wanted=expected: shown(found) == wanted)
                editor.close_all()
    assert told > 10
