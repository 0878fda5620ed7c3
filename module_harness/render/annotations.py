"""# Module: render.annotations

Prepares findings for a code host, so that each of its formats reports the same things.

## Spec
- `annotations(report, root)` are the report's findings as a code host wants them: with paths from the top of the
  repository, after one error for each missed threshold and for a run that checked nothing.
- `fingerprints(findings)` gives each an identity of its own.
- `GATE_FAULTS` describes those two extra kinds of error by name.

## Agentic Contracts
- The extra errors of `annotations` point at the settings file, since a host drops a result that has no place.
- `fingerprints` leaves out line numbers and messages, so an identity survives moved code.

## Evals
- every_format_shows_a_missed_threshold: no findings, low completeness → an error in each format
- every_format_says_nothing_was_checked: no source files → exit 3, and the reason in each format
- paths_start_at_the_repository_top: project in `apps/web` → `apps/web/src/a.py`
- fingerprints_are_unique_and_survive_moves: two alike findings, then a line added above → the same two
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from module_harness.model.results import CheckReport, Finding
from module_harness.workspace.root import PYPROJECT_FILE, SETTINGS_FILE, mentions_us, repository_top

GATE_FAULTS = {
    "missed-threshold": "A metric is past the limit that the settings or the command line give.",
    "nothing-checked": "Nothing was checked: there are no source files in the given paths.",
}


def annotations(report: CheckReport, root: str) -> list[Finding]:
    findings = [*_gate_faults(report, root), *report.findings]
    prefix = Path(root).relative_to(repository_top(root)).as_posix()
    if prefix == ".":
        return findings
    return [replace(finding, file=f"{prefix}/{finding.file}") for finding in findings]


def fingerprints(findings: Iterable[Finding]) -> Iterator[str]:
    times_seen: Counter[tuple[str, str, str]] = Counter()
    for finding in findings:
        key = (finding.rule, finding.file, finding.subject)
        times_seen[key] += 1
        identity = "\0".join((*key, str(times_seen[key])))
        yield sha256(os.fsencode(identity)).hexdigest()[:32]


def _gate_faults(report: CheckReport, root: str) -> Iterator[Finding]:
    in_pyproject = mentions_us(os.path.join(root, PYPROJECT_FILE)) and not Path(root, SETTINGS_FILE).exists()
    file = PYPROJECT_FILE if in_pyproject else SETTINGS_FILE
    for missed in report.missed_thresholds:
        remedy = "`module-harness coverage` shows the figures"
        metric = missed.partition(" ")[0]
        yield Finding("missed-threshold", "error", file, 1, metric, missed, remedy)
    if report.verdict == "nothing-checked":
        message = GATE_FAULTS["nothing-checked"].removesuffix(".")
        remedy = "check the paths, and `exclude` in the settings"
        yield Finding("nothing-checked", "error", file, 1, "", message, remedy)
