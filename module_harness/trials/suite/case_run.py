"""# Module: trials.suite.case_run

## Spec
- `CaseRun(suite, case, case_folder, ports, max_time)` is one prepared case. `CaseRun.run(prepare_only)` runs its steps
  and fills in `steps`, the subject's `columns`, its `warnings`, and the first `fault` that fails it.

## Agentic Contracts
- With a result file the subject owns the grade: its exit status matters only when it wrote none.
- The time limit covers all the steps of a case together, and the first step that fails ends it.

## Evals
- runner_failures_have_reasons: each way in which a subject can go wrong → its own reason, and the rest pass
- stale_result_file_cannot_pass: `grade=pass` in the stem, silent subject → `missing_result`
- steps_share_one_shell: `cd` and a fixture in one step → the next sees both
"""

import time
from dataclasses import replace

from module_harness.trials.expect.differences import preview
from module_harness.trials.expect.expectations import Failure, unmet
from module_harness.trials.expect.files import write_fixture
from module_harness.trials.expect.model import Expect, Step
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.placeholders import as_variables, fill, fill_command
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import NOT_LAUNCHED, Command, Limits, Observation, Reason
from module_harness.trials.suite.hygiene import hidden_warnings, port_faults
from module_harness.trials.suite.model import Suite, SuiteCase
from module_harness.trials.suite.rows import read_row

# File times come from a clock that can lag by a tick.
_CLOCK_TICK = 0.02


class CaseRun:
    def __init__(
        self, suite: Suite, case: SuiteCase, case_folder: CaseFolder, ports: dict[str, int], max_time: float
    ) -> None:
        self.steps: list[Observation] = []
        self.columns: dict[str, str] = {}
        self.warnings: list[str] = []
        self.fault: Failure | None = None
        self._suite = suite
        self._case = case
        self._case_folder = case_folder
        self._ports = ports
        self._max_time = max_time
        self._values = {"case": case.id, "max_time": f"{max_time:g}"}
        for name, port in ports.items():
            self._values[f"port.{name}"] = str(port)
        self._named: dict[str | None, Observation] = {}
        self._deadline = time.monotonic() + max_time

    def run(self, prepare_only: bool) -> None:
        suite, case, values = self._suite, self._case, self._values
        started = time.time() - _CLOCK_TICK
        env = as_variables(values) | {name: fill(value, values) for name, value in (suite.env | case.env).items()}
        program = "bash" if suite.shell == "bash" else "/bin/sh"
        limits = Limits(self._max_time)
        with self._case_folder.shell(program, env=env, limits=limits, merge_output=case.merge_output) as shell:
            fault = self._prepare(shell) or (None if prepare_only else self._launch(shell))
            leaks = () if case.allow_leaks else shell.finish()
        no_grade = self._read_grade() if suite.result_file and self.steps and not prepare_only else None
        leak = Failure(Reason.TEARDOWN_ERROR, f"left running: {'; '.join(leaks)}") if leaks else None
        unused = "; ".join(port_faults(self._case_folder, suite.generated, self._ports))
        wrong_port = Failure(Reason.PREPARE_ERROR, unused) if unused and (suite.prepare or not prepare_only) else None
        self.fault = fault or leak or no_grade or wrong_port
        self.warnings += hidden_warnings(suite, self._case_folder, self.steps, started)

    def _prepare(self, shell: Shell) -> Failure | None:
        if self._suite.prepare:
            seen = self._step(shell, self._suite.prepare)
            if seen.status != 0:
                return _stopped(seen) or Failure(Reason.PREPARE_ERROR, _failure(seen))
        if self._suite.result_file and self._case_folder.read(self._suite.result_file) is not None:
            (self._case_folder.work / self._suite.result_file).unlink()
        return None

    def _launch(self, shell: Shell) -> Failure | None:
        case = self._case
        for number, step in enumerate(
            case.step or [Step(case.command or self._suite.command or "", expect=case.expect)], 1
        ):
            if not shell.alive:
                return Failure(Reason.LAUNCH_ERROR, f"the shell had exited before step {number}")
            if fault := self._check(shell, step):
                return fault._replace(message=f"step {number}: {fault.message}") if case.step else fault
        return None

    def _check(self, shell: Shell, step: Step) -> Failure | None:
        for name, content in step.files.items():
            if (written := write_fixture(shell, name, fill(content, self._values))).status != 0:
                return _stopped(written) or Failure(Reason.PREPARE_ERROR, f"{name}: {written.text.strip()}")
        seen = self._step(shell, step.run)
        if seen.reason:
            return _stopped(seen)
        expect = step.expect or Expect(exit="any" if self._suite.result_file else 0)
        fault = next(unmet(expect, seen, shell, self._named), None)
        self._named[step.name] = seen
        return Failure(Reason.LAUNCH_ERROR, _failure(seen)) if fault and seen.status in NOT_LAUNCHED else fault

    def _step(self, shell: Shell, command: Command) -> Observation:
        seen = shell.run(fill_command(command, self._values), max(self._deadline - time.monotonic(), 0))
        if seen.reason == Reason.TIMEOUT:
            seen = replace(seen, message=f"still running after {self._max_time:g} s")
        self.steps.append(seen)
        return seen

    def _read_grade(self) -> Failure | None:
        name, last = self._suite.result_file or "", self.steps[-1]
        row = read_row(self._case_folder.read(name), name)
        if isinstance(row, Failure):
            crashed = row.reason == Reason.MISSING_RESULT and last.status != 0
            return Failure(Reason.LAUNCH_ERROR, f"{row.message}: {_failure(last)}") if crashed else row
        self.columns = row
        if last.status:
            self.warnings.append(f"the subject exited with status {last.status}")
        return None


def _stopped(seen: Observation) -> Failure | None:
    return Failure(seen.reason, seen.message) if seen.reason else None


def _failure(seen: Observation) -> str:
    return f"exit {seen.status}\n{preview(seen.text)}".rstrip()
