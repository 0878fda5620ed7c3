"""# Module: trials.manual.report

Presents the readings of a run, as text or as JSON.

## Spec
- `status_of(reading)` is `pass`, `fail`, `interrupted`, `skip` (a cram file that opted out) or `empty` (nothing ran).
- `text_report(readings, quiet)` lists each page's steps and written files, then what its probes found, then the set-up
  that it lacks. Its last line has the `counts(readings)` of steps and probes.
- `json_report(readings)` has every step, file and probe, and repeats the failed ones under `failures` with their page's
  path.

## Agentic Contracts
- Each line of `text_report` but the last starts with a page's path, or is indented, so a subject's output cannot pose
  as a result.
- `text_report` explains each cause once a page, and cuts a long diff or a traceback. `json_report` has more.

## Evals
- failure_json_is_enough_to_repair: stale step → its file, line, command, expected and actual output, and diff
- nothing_ran_is_not_a_pass: prose only, or all skipped → exit 3; beside a real manual, 0 with `--allow-empty`
- long_page_gives_a_short_report: forty steps with one error, and a diff of 300 lines → each explained once, in brief
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from module_harness.render.printable import printable
from module_harness.trials.expect.differences import excerpt
from module_harness.trials.manual.probes import ProbeResult
from module_harness.trials.manual.reading import Reading
from module_harness.trials.manual.verdicts import Check, Missing, StepVerdict

_LABELS = {"pass": "ok", "fail": "FAIL", "skip": "--", "updated": "updated", "warn": "warn"}
_TRACEBACK = "Traceback (most recent call last):"
_MOST_LINES_OF_DETAIL = 16
_MOST_COLUMNS_OF_DETAIL = 200


def status_of(reading: Reading) -> str:
    statuses = {verdict.status for verdict in reading.verdicts} | {probed.status for probed in reading.probes}
    if "fail" in statuses:
        return "fail"
    if not reading.is_finished:
        return "interrupted"
    if reading.opted_out:
        return "skip"
    if statuses <= {"skip"}:
        return "empty"
    return "pass"


def text_report(readings: Sequence[Reading], *, quiet: bool) -> str:
    lines = []
    for reading in readings:
        lines += _step_lines(reading, quiet)
        lines += _probe_lines(reading)
        lines += _missing_setup_lines(reading)
        if not reading.is_finished:
            steps = len(reading.document.steps)
            lines.append(f"{reading.document.path}: interrupted after {len(reading.verdicts)} of {steps} steps")
        if reading.workdir:
            lines.append(f"{reading.document.path}: kept in {reading.workdir}")
    lines.append(_summary(counts(readings)))
    return "\n".join(map(printable, lines))


def counts(readings: Sequence[Reading]) -> dict[str, int]:
    verdicts: list[StepVerdict] = []
    probes: Counter[str] = Counter()
    for reading in readings:
        verdicts += reading.verdicts
        probes.update(probed.status for probed in reading.probes)
    checks = Counter(verdict.check for verdict in verdicts)
    steps = Counter(verdict.status for verdict in verdicts)
    return {
        "documents": len(readings),
        "output_checked": checks[Check.OUTPUT],
        "exit_only": checks[Check.EXIT],
        "skipped": checks[Check.SKIPPED],
        "failed": steps["fail"],
        "missing_setup": sum(verdict.missing is not None for verdict in verdicts),
        "updated": steps["updated"],
        "probes": probes.total(),
        "probes_warned": probes["warn"],
        "probes_failed": probes["fail"],
    }


def json_report(readings: Sequence[Reading]) -> dict[str, Any]:
    documents = list(map(_document_json, readings))
    failures = []
    for document in documents:
        for entry in (*document["steps"], *document["probes"]):
            if entry["status"] == "fail":
                failures.append({"path": document["path"], **entry})
    return {"totals": counts(readings), "failures": failures, "documents": documents}


def _step_lines(reading: Reading, quiet: bool) -> list[str]:
    path = reading.document.path
    entries = []
    first_line_with: dict[str, int] = {}
    for verdict in reading.verdicts:
        line = verdict.step.line
        if quiet and (verdict.status != "fail" or verdict.missing):
            continue
        heading = f"{path}:{line}: {_heading(verdict)}"
        if verdict.missing or verdict.status in ("pass", "skip"):
            entries.append((line, [heading]))
            continue
        detail = _detail(verdict)
        first_line = first_line_with.setdefault(detail, line)
        if first_line != line:
            detail = f"the same as at line {first_line}"
        entries.append((line, [heading, *_indented(detail)]))
    if not quiet:
        entries += [(file.line, [f"{path}:{file.line}: wrote {file.name}"]) for file in reading.written]
    entries.sort(key=lambda entry: entry[0])
    lines = []
    for _, entry_lines in entries:
        lines += entry_lines
    return lines


def _detail(verdict: StepVerdict) -> str:
    printed = verdict.seen.text if verdict.seen else ""
    if _TRACEBACK in printed and _TRACEBACK not in verdict.step.expected:
        headline = verdict.message.partition("\n")[0]
        return f"{headline}\nit crashed with {_exception_in(printed)}"
    return f"{verdict.message}\n{verdict.diff}"


def _exception_in(printed: str) -> str:
    """The frames of a Python traceback are indented, and the exception below them is not."""
    for line in printed.rpartition(_TRACEBACK)[2].split("\n"):
        if line and not line.startswith(" "):
            return line
    return "a traceback"


def _heading(verdict: StepVerdict) -> str:
    command, has_more, _ = verdict.step.command.partition("\n")
    heading = f"{_LABELS[verdict.status]:4} {verdict.check:14} $ {command}"
    if has_more:
        heading += " …"
    if verdict.status == "skip":
        heading += f" ({verdict.message})"
    if verdict.missing:
        heading += f" (lacks {_in_words(verdict.missing)})"
    return heading


def _probe_lines(reading: Reading) -> list[str]:
    lines = []
    for probed in reading.probes:
        if probed.status == "pass":
            continue
        probe = probed.probe
        place = f"{reading.document.path}:{probe.line}"
        lines.append(f"{place}: {_LABELS[probed.status]:4} probe {probe.kind}: expected that {probe.promise}")
        if probed.seen:
            lines += _indented(f"$ {probe.step.run}")
        lines += _indented(probed.message)
    return lines


def _missing_setup_lines(reading: Reading) -> list[str]:
    groups: dict[Missing, list[StepVerdict]] = {}
    for verdict in reading.verdicts:
        if verdict.missing:
            groups.setdefault(verdict.missing, []).append(verdict)
    lines = []
    for missing, verdicts in groups.items():
        first = verdicts[0]
        numbers = ", ".join(str(verdict.step.line) for verdict in verdicts)
        where = f"line {numbers}" if len(verdicts) == 1 else f"lines {numbers}"
        lines.append(f"{reading.document.path}:{first.step.line}: missing set-up: {_in_words(missing)}, for {where}")
        lines += _indented(_telling_line(first, missing))
    return lines


def _telling_line(verdict: StepVerdict, missing: Missing) -> str:
    printed = verdict.seen.text.strip().split("\n") if verdict.seen else [""]
    naming = [line for line in printed if missing.name in line]
    return (naming or printed)[-1]


def _in_words(missing: Missing) -> str:
    return f"the {missing.kind} {missing.name}"


def _indented(detail: str) -> list[str]:
    if not detail.strip():
        return []
    lines = detail.strip("\n").split("\n")
    if len(lines) > _MOST_LINES_OF_DETAIL:
        kept = _MOST_LINES_OF_DETAIL // 2
        lines[kept:-kept] = [f"[{len(lines) - 2 * kept} lines left out; --json has more]"]
    return [f"    {_cut(line)}" for line in lines]


def _cut(line: str) -> str:
    if len(line) > _MOST_COLUMNS_OF_DETAIL:
        return line[:_MOST_COLUMNS_OF_DETAIL] + " …"
    return line


def _summary(count: dict[str, int]) -> str:
    line = "Steps: {output_checked} output-checked, {exit_only} exit-only, {skipped} skipped; {failed} failed"
    if count["missing_setup"]:
        line += " ({missing_setup} for missing set-up)"
    if count["updated"]:
        line += ", {updated} updated"
    line += "."
    if count["probes"]:
        line += " Probes: {probes} run; {probes_warned} warned, {probes_failed} failed."
    return line.format_map(count)


def _document_json(reading: Reading) -> dict[str, Any]:
    return {
        "path": reading.document.path,
        "dialect": reading.document.dialect,
        "status": status_of(reading),
        "subjects": reading.subjects,
        "steps": list(map(_step_json, reading.verdicts)),
        "files": [{"line": file.line, "name": file.name} for file in reading.written],
        "probes": list(map(_probe_json, reading.probes)),
        "warnings": reading.warnings,
        "workdir": reading.workdir,
    }


def _step_json(verdict: StepVerdict) -> dict[str, Any]:
    step = verdict.step
    seen = verdict.seen
    return {
        "line": step.line,
        "command": _encodable(step.command),
        "check": str(verdict.check),
        "status": verdict.status,
        "reason": verdict.reason,
        "message": verdict.message,
        "missing": verdict.missing and verdict.missing._asdict(),
        "exit": seen and seen.status,
        "expected": _encodable("\n".join(step.expected)),
        "actual": seen and excerpt(seen.text),
        "diff": _encodable(verdict.diff),
        "evals": step.evals,
    }


def _probe_json(probed: ProbeResult) -> dict[str, Any]:
    seen = probed.seen
    return {
        "line": probed.probe.line,
        "command": seen and seen.command,
        "check": "probe",
        "status": probed.status,
        "reason": probed.probe.kind,
        "message": probed.message,
        "exit": seen and seen.status,
        "expected": probed.probe.promise,
        "actual": seen and excerpt(seen.text),
    }


def _encodable(text: str) -> str:
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
