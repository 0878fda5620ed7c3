"""# Module: trials.manual.execution

## Spec
- `ManualOptions` are the choices of one invocation.
- `run_manuals(documents, run, options, advance)` reads, probes and, if asked, updates each document, records a result
  for each step and probe, and returns the readings in order.

## Agentic Contracts
- Probes repeat commands. Where that could reach beyond the sandbox, they run only for a subject named by the user.
- Commands in manuals mostly wait, so by default twice as many documents run as there are cores.

## Evals
- grants_turn_off_inferred_probes: `--no-sandbox` without `--subject` → each command runs once, with a warning
- strict_fails_on_a_warning: probe warns → exit 0, and 1 under `--strict`
- steps_that_name_evals_count_in_verify: `eval=` on a passing and a failing block → `verify` gives each its status
"""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from module_harness.trials.manual.copies import Copies
from module_harness.trials.manual.model import Document
from module_harness.trials.manual.probing import Prober
from module_harness.trials.manual.reading import Reader, Reading
from module_harness.trials.manual.subjects import infer_subject, subject_call
from module_harness.trials.manual.update import update_document
from module_harness.trials.manual.verdicts import skipped
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.steps import Limits
from module_harness.workspace.root import relative_to
from module_harness.workspace.workers import core_count


@dataclass(frozen=True)
class ManualOptions:
    subjects: tuple[str, ...]
    probes: bool
    strict: bool
    update: bool
    jobs: int
    max_time: float
    keep_workdirs: bool


def run_manuals(
    documents: Sequence[Document], run: RunFolder, options: ManualOptions, advance: Callable[[int, int], None]
) -> list[Reading]:
    with closing(Copies(run)) as copies:
        files = frozenset(copies.files)

        def run_one(document: Document) -> Reading:
            name = relative_to(str(run.sandbox.project), document.path)
            reading = _read(Reader(document, name, files, Limits(options.max_time)), run, copies, options)
            if options.update:
                update_document(reading, run.sandbox.grants.allow_network)
            if options.strict:
                reading.findings = [
                    replace(each, status="fail") if each.status == "warn" else each for each in reading.findings
                ]
            _record(reading, name, run)
            return reading

        return rolling(run_one, documents, options.jobs or 2 * core_count(), advance)


def _read(reader: Reader, run: RunFolder, copies: Copies, options: ManualOptions) -> Reading:
    document, sandbox = reader.document, run.sandbox
    if all(step.skip for step in document.steps):
        verdicts = [skipped(step, step.skip) for step in document.steps]
        return Reading(document, reader.start, verdicts, warnings=list(document.warnings))
    with copies.borrow(keep_as=document.path if options.keep_workdirs else None) as copy:
        reading = reader.read(copy.case_folder)
        reading.workdir = os.path.relpath(copy.case_folder.path) if options.keep_workdirs else None
    if not options.probes or document.dialect == "cram":
        return reading
    reading.subjects = options.subjects
    if options.subjects and not any(subject_call(step, options.subjects) for step in document.steps):
        reading.warnings.append(f"{document.path}: no command to probe starts with {' or '.join(options.subjects)}")
    if not options.subjects and (subject := infer_subject(document, sandbox.project, sandbox.toolchain.env["PATH"])):
        if sandbox.grants.no_sandbox or sandbox.grants.allow_network:
            reading.warnings.append(f"{document.path}: not probed, as it has wider access: pass --subject {subject!r}")
        else:
            reading.subjects = (subject,)
    if (prober := Prober(reader, reading)).calls:
        with copies.borrow() as copy:
            prober.run(copy)
    return reading


def _record(reading: Reading, name: str, run: RunFolder) -> None:
    for verdict in reading.verdicts:
        step, seen = verdict.step, [verdict.seen] if verdict.seen else []
        grade = "pass" if verdict.status == "updated" else verdict.status
        message = f"{verdict.message}\n{verdict.diff}".strip()
        details = {"line": step.line, "check": str(verdict.check), "status": verdict.status}
        seconds = sum(each.seconds for each in seen)
        result = Result(f"{name}:{step.line}", grade, verdict.reason, message, seconds, step.evals, name)
        run.record(replace(result, skipped=grade == "skip", details=details), seen)
    evals = {step.line: step.evals for step in reading.document.steps}
    for number, finding in enumerate(reading.findings, 1):
        probe, seen = finding.probe, [finding.seen] if finding.seen else []
        # A probe that passes says nothing of an eval, but one that fails does.
        named = evals.get(probe.line, ()) if finding.status == "fail" else ()
        result = Result(f"{name}:{probe.line}:{probe.kind}.{number}", finding.status, evals=named, group=name)
        if finding.status != "pass":
            result = replace(result, reason=probe.kind, message=f"{probe.promise}: {finding.message}")
        run.record(
            replace(result, skipped=finding.status == "warn", seconds=sum(each.seconds for each in seen)),
            seen,
        )
