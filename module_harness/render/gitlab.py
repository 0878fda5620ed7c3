"""# Module: render.gitlab

Shows findings in a GitLab merge request.

## Spec
- `render(report, root)` gives a Code Quality report, in which an error is `major`, a warning `minor` and a note `info`.

## Agentic Contracts
- GitLab shows only one finding for each fingerprint, so `render` gives no two the same.

## Evals
- gitlab_report_has_the_required_keys: one finding → description, check, fingerprint, severity and place
"""

from module_harness.model.results import CheckReport
from module_harness.render.annotations import annotations, fingerprints
from module_harness.render.json import to_json
from module_harness.render.printable import printable

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(report: CheckReport, root: str) -> str:
    findings = annotations(report, root)
    issues = []
    for finding, fingerprint in zip(findings, fingerprints(findings), strict=True):
        issue = {
            "description": printable(f"{finding.message} ({finding.help})"),
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "location": {"path": finding.file, "lines": {"begin": finding.line}},
        }
        issues.append(issue)
    return to_json(issues)
