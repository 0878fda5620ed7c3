"""# Module: trials.manual.execution

Runs the pages of one invocation, several at once, and records their results.

## Spec
- `ManualRun(all_series, run, options)` has a reading for each page in `ManualRun.readings`. `ManualRun.start(advance)`
  reads, probes and, if asked, updates each page, and records a result for each step and probe.
- `ManualOptions` are the choices of one invocation; `strict` makes each probe's warning a failure.

## Agentic Contracts
- After `ManualRun.start` is interrupted, the readings and the run folder hold every step that had finished. Only a
  series that had run to its end is updated.
- Probes repeat commands. Where that could reach beyond the sandbox, `ManualRun.start` probes only a subject that the
  user named.
- Commands in manuals mostly wait, so by default `ManualRun.start` runs twice as many series as there are cores.

## Evals
- grants_turn_off_inferred_probes: `--no-sandbox` without `--subject` → each command runs once, with a warning
- strict_fails_on_a_warning: probe warns → exit 0, and 1 under `--strict`
- steps_that_name_evals_count_in_verify: `eval=` on a passing and a failing block → `verify` gives each its status
- interrupted_page_keeps_its_finished_steps: Ctrl-C in the third step → two are printed and stored, and exit 130
"""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from module_harness.trials.manual.copies import Copies
from module_harness.trials.manual.model import Document, Series
from module_harness.trials.manual.probes import ProbeResult
from module_harness.trials.manual.probing import Prober
from module_harness.trials.manual.reading import Reader, Reading
from module_harness.trials.manual.subjects import infer_subject, subject_call
from module_harness.trials.manual.update import update_document
from module_harness.trials.manual.verdicts import StepVerdict
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.steps import Limits
from module_harness.workspace.workers import core_count


@dataclass(frozen=True)
class ManualOptions:
    """The choices of one invocation."""

    subjects: tuple[str, ...]
    probes: bool
    strict: bool
    update: bool
    jobs: int
    max_time: float
    keep_workdirs: bool


class ManualRun:
    """One invocation."""

    def __init__(self, all_series: Sequence[Series], run: RunFolder, options: ManualOptions) -> None:
        self._run = run
        self._sandbox = run.sandbox
        self._options = options
        self._copies = Copies(run)
        files = frozenset(self._copies.files)
        limits = Limits(options.max_time)
        self._readers = [Reader(series, run.sandbox.project, files, limits) for series in all_series]
        self.readings: list[Reading] = []
        for reader in self._readers:
            self.readings += reader.readings

    def start(self, advance: Callable[[int, int], None]) -> None:
        with closing(self._copies):
            rolling(self._run_series, self._readers, self._options.jobs or 2 * core_count(), advance)

    def _run_series(self, reader: Reader) -> None:
        try:
            self._read(reader)
            for reading in reader.readings:
                self._probe(reader, reading)
            for reading in reader.readings:
                if self._options.update and reading.document.path not in reader.series.unasked:
                    update_document(reading, self._sandbox.grants.allow_network)
        finally:
            for reading in reader.readings:
                if self._options.strict:
                    reading.probes = list(map(_without_leniency, reading.probes))
                self._record(reading)

    def _read(self, reader: Reader) -> None:
        if not any(map(_has_a_step_to_run, reader.series.documents)):
            reader.skip_all()
            return
        last = reader.readings[-1]
        keep_as = last.document.path if self._options.keep_workdirs else None
        with self._copies.borrow(keep_as) as copy:
            if keep_as:
                last.workdir = os.path.relpath(copy.case_folder.path)
            reader.read(copy.case_folder)

    def _probe(self, reader: Reader, reading: Reading) -> None:
        has_run = any(verdict.seen for verdict in reading.verdicts)
        if not self._options.probes or reading.document.dialect == "cram" or not has_run:
            return
        reading.subjects = self._subjects(reading)
        prober = Prober(reading)
        if prober.calls:
            with self._copies.borrow() as copy:
                prober.run(reader, copy)

    def _subjects(self, reading: Reading) -> tuple[str, ...]:
        document = reading.document
        named = self._options.subjects
        if named:
            if not any(subject_call(step, named) for step in document.steps):
                reading.warnings.append(f"{document.path}: no command to probe starts with {' or '.join(named)}")
            return named
        subject = infer_subject(document, self._sandbox.project, self._sandbox.toolchain.env["PATH"])
        if subject is None:
            return ()
        if self._sandbox.grants.no_sandbox or self._sandbox.grants.allow_network:
            reading.warnings.append(f"{document.path}: not probed, as it has wider access: pass --subject {subject!r}")
            return ()
        return (subject,)

    def _record(self, reading: Reading) -> None:
        for verdict in reading.verdicts:
            self._run.record(_step_result(verdict, reading.name), [verdict.seen] if verdict.seen else [])
        evals_at = {step.line: step.evals for step in reading.document.steps}
        for number, probed in enumerate(reading.probes, 1):
            result = _probe_result(probed, reading.name, number)
            # A probe that passes says nothing of an eval, but one that fails does.
            if probed.status == "fail":
                result = replace(result, evals=evals_at.get(probed.probe.line, ()))
            self._run.record(result, [probed.seen] if probed.seen else [])


def _has_a_step_to_run(document: Document) -> bool:
    return any(not step.skip for step in document.steps)


def _without_leniency(probed: ProbeResult) -> ProbeResult:
    if probed.status == "warn":
        return replace(probed, status="fail")
    return probed


def _step_result(verdict: StepVerdict, page: str) -> Result:
    return Result(
        id=f"{page}:{verdict.step.line}",
        grade="pass" if verdict.status == "updated" else verdict.status,
        reason=verdict.reason,
        message=f"{verdict.message}\n{verdict.diff}".strip(),
        seconds=verdict.seen.seconds if verdict.seen else 0,
        evals=verdict.step.evals,
        group=page,
        skipped=verdict.status == "skip",
        details={"line": verdict.step.line, "check": str(verdict.check), "status": verdict.status},
    )


def _probe_result(probed: ProbeResult, page: str, number: int) -> Result:
    probe = probed.probe
    result = Result(
        id=f"{page}:{probe.line}:{probe.kind}.{number}",
        grade=probed.status,
        seconds=probed.seen.seconds if probed.seen else 0,
        group=page,
        skipped=probed.status == "warn",
    )
    if probed.status == "pass":
        return result
    return replace(result, reason=probe.kind, message=f"{probe.promise}: {probed.message}")
