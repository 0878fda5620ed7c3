"""# Module: trials.manual.report

## Spec
- `status_of(reading)` is `pass`, `fail`, `skip` (a cram file that opted out) or `empty` (nothing ran).
- `text_lines(reading, quiet)` lists each step with its line, its check and any diff, then what the probes found.
- `counts(readings)` sums steps and probes, and `summary_line(count)` says that in words.
- `json_report(readings)` has every step and probe, and under `failures` just what a repair needs.

## Agentic Contracts
- Each line of text starts `path:line:`, or is indented, so a subject's output cannot pose as a result.

## Evals
- failure_json_is_enough_to_repair: stale step → its file, line, command, expected and actual output, and diff
- nothing_ran_is_not_a_pass: prose only, or all skipped → exit 3; beside a real manual, 0 with `--allow-empty`
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from module_harness.render.printable import printable
from module_harness.trials.expect.differences import excerpt
from module_harness.trials.manual.probes import ProbeResult
from module_harness.trials.manual.reading import Reading
from module_harness.trials.manual.verdicts import Check, StepVerdict

_LABELS = {"pass": "ok", "fail": "FAIL", "skip": "--", "updated": "updated", "warn": "warn"}


def status_of(reading: Reading) -> str:
    statuses = {each.status for each in reading.verdicts} | {each.status for each in reading.findings}
    if "fail" in statuses:
        return "fail"
    return "skip" if reading.opted_out else "empty" if statuses <= {"skip"} else "pass"


def text_lines(reading: Reading, quiet: bool) -> Iterator[str]:
    path = reading.document.path
    for verdict in reading.verdicts:
        if verdict.status == "fail" or not quiet:
            first, more, _ = verdict.step.command.partition("\n")
            why = f" ({verdict.message})" if verdict.status == "skip" else ""
            detail = f"{verdict.message}\n{verdict.diff}" if verdict.status in ("fail", "updated") else ""
            heading = f"{_LABELS[verdict.status]:4} {verdict.check:14} $ {first}{' …' if more else ''}{why}"
            yield from _entry(f"{path}:{verdict.step.line}: {heading}", detail)
    for finding in reading.findings:
        if finding.status != "pass":
            probe = finding.probe
            command = f"$ {probe.step.run}\n" if finding.seen else ""
            heading = f"{_LABELS[finding.status]:4} probe {probe.kind}: expected that {probe.promise}"
            yield from _entry(f"{path}:{probe.line}: {heading}", command + finding.message)
    if reading.workdir:
        yield f"{path}: kept in {reading.workdir}"


def counts(readings: Sequence[Reading]) -> dict[str, int]:
    verdicts = [verdict for reading in readings for verdict in reading.verdicts]
    checks, steps = Counter(each.check for each in verdicts), Counter(each.status for each in verdicts)
    probes = Counter(finding.status for reading in readings for finding in reading.findings)
    return {
        "documents": len(readings),
        **{check.replace("-", "_"): checks[check] for check in Check},
        "failed": steps["fail"],
        "updated": steps["updated"],
        "probes": probes.total(),
        "probes_warned": probes["warn"],
        "probes_failed": probes["fail"],
    }


def summary_line(count: dict[str, int]) -> str:
    line = "Steps: {output_checked} output-checked, {exit_only} exit-only, {skipped} skipped; {failed} failed"
    line += ", {updated} updated." if count["updated"] else "."
    line += " Probes: {probes} run; {probes_warned} warned, {probes_failed} failed." if count["probes"] else ""
    return line.format_map(count)


def json_report(readings: Sequence[Reading]) -> dict[str, Any]:
    documents: list[dict[str, Any]] = [
        {
            "path": reading.document.path,
            "dialect": reading.document.dialect,
            "status": status_of(reading),
            "subjects": reading.subjects,
            "steps": [_step_json(verdict) for verdict in reading.verdicts],
            "probes": [_probe_json(finding) for finding in reading.findings],
            "warnings": reading.warnings,
            "workdir": reading.workdir,
        }
        for reading in readings
    ]
    failures = [
        {"path": document["path"], **entry}
        for document in documents
        for entry in (*document["steps"], *document["probes"])
        if entry["status"] == "fail"
    ]
    return {"totals": counts(readings), "failures": failures, "documents": documents}


def _entry(heading: str, detail: str) -> Iterator[str]:
    for line in (heading, *(f"    {line}" for line in detail.strip("\n").split("\n") if detail)):
        yield printable(line)


def _step_json(verdict: StepVerdict) -> dict[str, Any]:
    step, seen = verdict.step, verdict.seen
    return {
        "line": step.line,
        "command": _encodable(step.command),
        "check": str(verdict.check),
        "status": verdict.status,
        "reason": verdict.reason,
        "message": verdict.message,
        "exit": seen and seen.status,
        "expected": _encodable("\n".join(step.expected)),
        "actual": seen and excerpt(seen.text),
        "diff": _encodable(verdict.diff),
        "evals": step.evals,
    }


def _probe_json(finding: ProbeResult) -> dict[str, Any]:
    probe, seen = finding.probe, finding.seen
    return {
        "line": probe.line,
        "command": seen and seen.command,
        "check": "probe",
        "status": finding.status,
        "reason": probe.kind,
        "message": finding.message,
        "exit": seen and seen.status,
        "expected": probe.promise,
        "actual": seen and excerpt(seen.text),
    }


def _encodable(text: str) -> str:
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
