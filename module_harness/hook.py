"""# Module: hook

Tells a coding agent what its edits have made untrue.

## Spec
- `answer(event)` is what to print for a coding agent's hook event: JSON, or nothing when all is well.
- `main()` reads the event from stdin and prints the answer.

## Agentic Contracts
- It never blocks or breaks the agent: on any input or failure the status is 0, and no `decision` is given.
- After an edit it judges only that file. At `Stop` it checks what the work tree has changed since HEAD, across
  the project, unless a Stop hook is already active. An answer there gives the agent one more turn, so each finding
  is told once in a session.
- It states facts and gives no orders, in at most 20 findings.

## Evals
- hook_reports_what_an_edit_made_untrue: new public function → its name in `additionalContext`
- hook_is_silent_when_all_is_well: true block, or no block → no output
- hook_survives_any_input: not JSON, wrong types, missing file → exit 0
- stop_tells_each_finding_once: second Stop of a session → only what is new
- stop_reports_edits_made_through_the_shell: deleted test → the eval; with `stop_hook_active` → nothing
"""

import json
import os
import re
import sys
from typing import Any

from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project

_MOST_FINDINGS = 20
_LONGEST_FINDING = 400


def main() -> int:
    try:
        sys.stdout.write(answer(json.loads(sys.stdin.buffer.read())))
        sys.stdout.flush()
    except Exception as error:  # The agent must go on, whatever went wrong here.
        print(f"module-harness hook: {error}", file=sys.stderr)
    return 0


def answer(event: dict[str, Any]) -> str:
    name = event.get("hook_event_name") or "PostToolUse"
    findings = []
    if name == "PostToolUse":
        findings = _after_an_edit(event)
    elif name in ("Stop", "SubagentStop"):
        findings = _at_the_end_of_a_turn(event)
    if not findings:
        return ""
    lines = ["module-harness: these module headers no longer agree with their code."]
    for finding in findings[:_MOST_FINDINGS]:
        lines.append(f"- {finding[:_LONGEST_FINDING]}")
    if len(findings) > _MOST_FINDINGS:
        lines.append(f"- and {len(findings) - _MOST_FINDINGS} more, which `module-harness check` lists")
    return json.dumps({"hookSpecificOutput": {"hookEventName": name, "additionalContext": "\n".join(lines)}}) + "\n"


def _after_an_edit(event: dict[str, Any]) -> list[str]:
    edited = (event.get("tool_input") or {}).get("file_path")
    if not edited:
        return []
    path = os.path.join(event.get("cwd") or ".", edited)
    project = Project(path)
    shown = os.path.relpath(os.path.realpath(path), project.root)
    findings = []
    for severity, complaint in project.check_file(path, follow_names=True):
        if severity != "note":
            findings.append(f"{shown}:{complaint.line}: {complaint.message}")
    return findings


def _at_the_end_of_a_turn(event: dict[str, Any]) -> list[str]:
    if event.get("stop_hook_active"):
        return []
    project = Project(event.get("cwd") or ".")
    try:
        report = project.check(since="HEAD")
    except HarnessError:
        # With no repository or no commit yet, all of it is new.
        report = project.check()
    findings = []
    for finding in report.findings:
        if finding.severity != "note":
            findings.append(f"{finding.file}:{finding.line}: {finding.message}")
    session = event.get("session_id")
    if not session or not findings:
        return findings
    return _not_yet_told(findings, str(session))


def _not_yet_told(findings: list[str], session: str) -> list[str]:
    from module_harness.index.location import first_seen

    # Without its line number, a finding stays the same when code moves.
    by_key = {re.sub(r":\d+", "", finding): finding for finding in findings}
    return [by_key[key] for key in first_seen(session, by_key)]
