"""# Module: hook.news

Tells a coding agent what its edits have made untrue.

## Spec
- `after_an_edit(paths, session)` and `at_the_end_of_a_turn(folders, session)` give the text for the agent, which is
  empty when all is well. `at_the_start_of_a_session(folders, session)` has nothing to say.

## Agentic Contracts
- It states facts and gives no orders, in at most 20 findings.

## Evals
- hook_reports_what_an_edit_made_untrue: new public function → its name in `additionalContext`
"""

import os
import re
from collections.abc import Sequence

from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project

_MOST_FINDINGS = 20
_LONGEST_FINDING = 400


def at_the_start_of_a_session(folders: Sequence[str], session: str) -> None:
    return


def after_an_edit(paths: Sequence[str], session: str) -> str:
    findings = []
    for path in paths:
        project = Project(path)
        shown = os.path.relpath(os.path.realpath(path), project.root)
        for severity, complaint in project.check_file(path, follow_names=True):
            if severity != "note":
                findings.append(f"{shown}:{complaint.line}: {complaint.message}")
    return _text(findings)


def at_the_end_of_a_turn(folders: Sequence[str], session: str) -> str:
    project = Project(folders[0])
    try:
        report = project.check(since="HEAD")
    except HarnessError:
        report = project.check()
    findings = []
    for finding in report.findings:
        if finding.severity != "note":
            findings.append(f"{finding.file}:{finding.line}: {finding.message}")
    if session and findings:
        from module_harness.index.location import first_seen

        by_key = {re.sub(r":\d+", "", finding): finding for finding in findings}
        findings = [by_key[key] for key in first_seen(session, by_key)]
    return _text(findings)


def _text(findings: list[str]) -> str:
    if not findings:
        return ""
    lines = ["module-harness: these module headers no longer agree with their code."]
    for finding in findings[:_MOST_FINDINGS]:
        lines.append(f"- {finding[:_LONGEST_FINDING]}")
    if len(findings) > _MOST_FINDINGS:
        lines.append(f"- and {len(findings) - _MOST_FINDINGS} more, which `module-harness check` lists")
    return "\n".join(lines)
