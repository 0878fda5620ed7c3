"""# Module: trials.suite.case_run

Runs the steps of one case in one shell, and finds the first thing that fails it.

## Spec
- `CaseRun(suite, case, case_folder, ports, max_time)` is one prepared case. `CaseRun.run(prepare_only)` runs its steps
  and fills in `steps`, the subject's `columns`, its `warnings`, and the first `fault` that fails it.

## Agentic Contracts
- With a result file, `CaseRun.run` leaves the grade to the subject: unless a step has an `expect`, its exit status
  matters only when it wrote no grade.
- `CaseRun.run` gives all the steps of a case one time limit, and stops at the first step that fails.
- `CaseRun.run` judges a step by a failed stage of its pipeline, unless the step states its whole output. `sh` cannot
  tell of stages, so such a case runs in Bash if there is one.

## Evals
- runner_failures_have_reasons: each way in which a subject can go wrong → its own reason, and the rest pass
- stale_result_file_cannot_pass: `grade=pass` in the stem, silent subject → `missing_result`
- steps_share_one_shell: `cd` and a fixture in one step → the next sees both
- case_that_only_serves_still_needs_its_grade: a result file, and only a server → `missing_result`, or its own grade
"""

import os
import shutil
import time
from dataclasses import replace

from module_harness.trials.expect.differences import preview
from module_harness.trials.expect.expectations import Failure, exit_fault, unmet
from module_harness.trials.expect.files import write_fixture
from module_harness.trials.expect.matching import is_ellipsis
from module_harness.trials.expect.model import Expect, Step
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.pipelines import has_pipeline, run_pipelines
from module_harness.trials.runner.placeholders import as_variables, fill, fill_command
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import NOT_LAUNCHED, Command, Limits, Observation, Reason
from module_harness.trials.suite.hygiene import hidden_warnings, port_faults
from module_harness.trials.suite.model import Suite, SuiteCase
from module_harness.trials.suite.rows import read_row
from module_harness.trials.suite.servers import Server

# File times come from a clock that can lag by a tick.
_CLOCK_TICK = 0.02


class CaseRun:
    """One case, while it runs and afterwards."""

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
        self._deadline = time.monotonic() + max_time
        self._values = {"case": case.id, "max_time": f"{max_time:g}"}
        for name, port in ports.items():
            self._values[f"port.{name}"] = str(port)
        self._planned = case.step or (Step(case.command or suite.command or "", expect=case.expect),)
        self._named: dict[str | None, Observation] = {}
        self._servers: list[Server] = []
        self._program = self._choose_shell()

    def run(self, prepare_only: bool) -> None:
        started = time.time() - _CLOCK_TICK
        env = as_variables(self._values)
        for name, value in (self._suite.env | self._case.env).items():
            env[name] = fill(value, self._values)
        limits = Limits(self._max_time, watched=self._sought_texts())
        with self._case_folder.shell(
            self._program, env=env, limits=limits, merge_output=self._case.merge_output
        ) as shell:
            stands_in_for_sh = self._program == "bash" and self._suite.shell == "sh"
            if stands_in_for_sh and os.path.realpath("/bin/sh").endswith("dash"):
                # As in dash, `echo` reads backslashes.
                shell.aside("shopt -s xpg_echo")
            fault = self._prepare(shell)
            if not fault and not prepare_only:
                fault = self._launch(shell)
            served = [server.stop() for server in reversed(self._servers)]
            leak = self._leak(shell)
        no_grade = None if prepare_only else self._read_grade()
        self.fault = fault or leak or no_grade or self._wrong_port(prepare_only)
        self.steps = [*served, *self.steps]
        self.warnings += hidden_warnings(self._suite, self._case_folder, self.steps, started)

    def _expectation(self, step: Step) -> Expect:
        return step.expect or Expect(exit="any" if self._suite.result_file else 0)

    def _choose_shell(self) -> str:
        if self._suite.shell == "bash":
            return "bash"
        judged = [step.run for step in self._planned if not step.serve and self._expectation(step).exit != "any"]
        if not any(map(has_pipeline, (self._suite.prepare, *judged))):
            return "/bin/sh"
        if shutil.which("bash"):
            return "bash"
        self.warnings.append("without bash, a pipeline is judged by its last stage alone")
        return "/bin/sh"

    def _sought_texts(self) -> tuple[str, ...]:
        texts: list[str] = []
        for expect in map(self._expectation, self._planned):
            texts += [*expect.contains, *expect.lacks]
            for file in expect.files.values():
                texts += file.contains
        return tuple(texts)

    def _prepare(self, shell: Shell) -> Failure | None:
        if self._suite.prepare:
            seen, hidden_status = self._run_command(shell, self._suite.prepare)
            if seen.status != 0:
                return _stopped(seen) or Failure(Reason.PREPARE_ERROR, _failure(seen))
            if hidden_status:
                return Failure(Reason.PREPARE_ERROR, _failed_stage(seen, hidden_status))
        result_file = self._suite.result_file
        if result_file and self._case_folder.read(result_file) is not None:
            (self._case_folder.work / result_file).unlink()
        return None

    def _launch(self, shell: Shell) -> Failure | None:
        for number, step in enumerate(self._planned, 1):
            if not shell.alive:
                return Failure(Reason.LAUNCH_ERROR, f"the shell had exited before step {number}")
            fault = self._take_step(shell, step)
            if fault and self._case.step:
                return fault._replace(message=f"step {number}: {fault.message}")
            if fault:
                return fault
        return None

    def _take_step(self, shell: Shell, step: Step) -> Failure | None:
        for name, content in step.files.items():
            written = write_fixture(shell, name, fill(content, self._values))
            if written.status != 0:
                return _stopped(written) or Failure(Reason.PREPARE_ERROR, f"{name}: {written.text.strip()}")
        if step.serve:
            return self._serve(shell, step.run, self._ports[step.serve])
        seen, hidden_status = self._run_command(shell, step.run)
        if seen.reason:
            return _stopped(seen)
        expect = self._expectation(step)
        is_allowed_anyway = _states_its_output(expect) and not exit_fault(expect.exit, 0)
        if hidden_status and not is_allowed_anyway:
            if exit_fault(expect.exit, hidden_status):
                return Failure("wrong_exit", _failed_stage(seen, hidden_status))
            expect = replace(expect, exit="any")
        fault = next(unmet(expect, seen, shell, self._named), None)
        self._named[step.name] = seen
        if fault and seen.status in NOT_LAUNCHED:
            return Failure(Reason.LAUNCH_ERROR, _failure(seen))
        return fault

    def _serve(self, shell: Shell, command: Command, port: int) -> Failure | None:
        # The sandbox must be up before its processes can be told from the server's.
        ready = shell.aside(":")
        if ready.reason:
            return _stopped(ready)
        server = Server(shell, self._case_folder, fill_command(command, self._values))
        self._servers.append(server)
        fault = server.wait_for(port, self._deadline)
        if fault:
            return fault._replace(message=f"{fault.message}\n{preview(server.stop().text)}".rstrip())
        return None

    def _run_command(self, shell: Shell, command: Command) -> tuple[Observation, int]:
        """What a command did and, if it exited 0, the status of a stage of its pipelines that failed."""
        filled = fill_command(command, self._values)
        seconds = max(self._deadline - time.monotonic(), 0)
        hidden_status = 0
        if self._program == "bash" and isinstance(filled, str) and has_pipeline(filled):
            seen, hidden_status = run_pipelines(shell, self._case_folder, filled, seconds)
        else:
            seen = shell.run(filled, seconds)
        if seen.reason == Reason.TIMEOUT:
            seen = replace(seen, message=f"still running after {self._max_time:g} s")
        self.steps.append(seen)
        if seen.status != 0:
            return seen, 0
        return seen, hidden_status

    def _leak(self, shell: Shell) -> Failure | None:
        leaks = () if self._case.allow_leaks else shell.finish()
        if leaks:
            return Failure(Reason.TEARDOWN_ERROR, f"left running: {'; '.join(leaks)}")
        return None

    def _wrong_port(self, prepare_only: bool) -> Failure | None:
        if prepare_only and not self._suite.prepare:
            return None
        faults = list(port_faults(self._case_folder, self._suite.generated, self._ports))
        return Failure(Reason.PREPARE_ERROR, "; ".join(faults)) if faults else None

    def _read_grade(self) -> Failure | None:
        name = self._suite.result_file
        if not name:
            return None
        # A case that only serves has no step with a status.
        status = self.steps[-1].status if self.steps else 0
        row = read_row(self._case_folder.read(name), name)
        if not isinstance(row, Failure):
            self.columns = row
            if status:
                self.warnings.append(f"the subject exited with status {status}")
            return None
        if row.reason == Reason.MISSING_RESULT and status != 0:
            return Failure(Reason.LAUNCH_ERROR, f"{row.message}: {_failure(self.steps[-1])}")
        return row


def _states_its_output(expect: Expect) -> bool:
    text = expect.output or expect.stdout or ""
    return bool(text.strip()) and not any(map(is_ellipsis, text.splitlines()))


def _stopped(seen: Observation) -> Failure | None:
    return Failure(seen.reason, seen.message) if seen.reason else None


def _failure(seen: Observation) -> str:
    return f"exit {seen.status}\n{preview(seen.text)}".rstrip()


def _failed_stage(seen: Observation, status: int) -> str:
    return f"a stage of its pipeline exited {status}\n{preview(seen.text)}".rstrip()
