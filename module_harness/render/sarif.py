"""# Module: render.sarif

Writes findings for code scanning services, such as GitHub's.

## Spec
- `render(report, root)` gives a SARIF 2.1.0 log of one run, with each rule's manual page as its help.

## Agentic Contracts
- GitHub refuses a run of more than 25,000 results, so past that `render` leaves out the least severe, and a
  notification says how many.
- A result's `primaryLocationLineHash`, by which GitHub follows it, does not depend on its line.
- A run that checked nothing is marked as not successful: its lack of results is no sign that anything was fixed.

## Evals
- sarif_fits_its_schema: findings, a missed threshold, or nothing checked → valid
- sarif_keeps_the_most_severe_past_the_limit: 25,001 findings → the error stays, and a notification
- github_can_follow_a_result_that_moves: two findings on a line, and one moved down → two hashes, and the same again
"""

import os
from importlib.metadata import version
from urllib.parse import quote

from module_harness.model.results import CheckReport, Finding
from module_harness.render.annotations import GATE_FAULTS, annotations, fingerprints
from module_harness.render.json import to_json
from module_harness.render.printable import printable
from module_harness.rules.catalog import RULES

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000
_LEVELS = ("error", "warning", "note")
# In a message, braces mark a placeholder and brackets a link.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


def render(report: CheckReport, root: str) -> str:
    findings = annotations(report, root)
    notifications = []
    extra = len(findings) - _MOST_RESULTS
    if extra > 0:
        findings.sort(key=lambda finding: _LEVELS.index(finding.severity))
        findings = findings[:_MOST_RESULTS]
        text = f"Findings left out past the first {_MOST_RESULTS}: {extra}. `--format json` has them all."
        notifications.append({"level": "warning", "message": {"text": text}})
    rules = [_rule(rule.name, rule.severity, rule.manual) for rule in RULES.values()]
    rules += (_rule(name, "error", text) for name, text in GATE_FAULTS.items())
    run = {
        "tool": {"driver": {"name": "module-harness", "version": version("module-harness"), "rules": rules}},
        "invocations": [
            {"executionSuccessful": report.verdict != "nothing-checked", "toolExecutionNotifications": notifications}
        ],
        "results": list(map(_result, findings, fingerprints(findings))),
        "properties": {"verdict": report.verdict, "metrics": report.metrics, "baselined": report.baselined},
    }
    return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str, level: str, manual: str) -> dict[str, object]:
    paragraphs = manual.split("\n\n")
    return {
        "id": name,
        "shortDescription": {"text": paragraphs[0]},
        "fullDescription": {"text": " ".join(" ".join(paragraphs[:2]).split())},
        "help": {"text": manual, "markdown": manual},
        "defaultConfiguration": {"level": level},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, object]:
    place = {"artifactLocation": {"uri": quote(os.fsencode(finding.file))}, "region": {"startLine": finding.line}}
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": printable(f"{finding.message} ({finding.help})").translate(_LITERAL)},
        "locations": [{"physicalLocation": place}],
        # GitHub reads only the second key.
        "partialFingerprints": {"moduleHarness/v1": fingerprint, "primaryLocationLineHash": fingerprint},
    }
