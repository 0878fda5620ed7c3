"""# Module: trials.suite.execution

## Spec
- `SuiteOptions` are the choices of one invocation.
- `SuiteRun(suite, run, options)` runs cases in one run folder. `SuiteRun.cases(cases, report, advance)` reports each
  result as it comes and returns them in order; `SuiteRun.check_readme()` reconciles the README, if the suite has one.

## Agentic Contracts
- A case sees its copy of the stem in the stem's place, inside one shared, read-only copy of the project.
- A case's folder outlasts the run only if it failed or the user asked for it.
- When the bare stem is checked and fails, each case still gets its row, with `prepare_error`.

## Evals
- overlay_and_project_are_visible: overlay replaces a stem file → it and `../lib` are read; the checkout is intact
- broken_stem_stops_the_cases: `--check-stem` and a failing stem → no case runs
- parallel_invocations_share_no_port: two invocations, all cases held open at once → distinct ports, nothing left
- interrupt_leaves_nothing_running: Ctrl-C or SIGTERM → exit 130, earlier results kept, no process or folder left
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from module_harness.model.errors import HarnessError
from module_harness.trials.expect.expectations import Failure
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.ports import lease_ports
from module_harness.trials.runner.project_copy import ProjectCopy, copy_files, list_files
from module_harness.trials.runner.run_folder import Result, RunFolder
from module_harness.trials.runner.steps import Reason
from module_harness.trials.suite.case_run import CaseRun
from module_harness.trials.suite.hygiene import readme_faults
from module_harness.trials.suite.model import Suite, SuiteCase


@dataclass(frozen=True)
class SuiteOptions:
    name: str
    jobs: int
    port_base: int
    max_time: float | None
    keep_workdirs: bool
    prepare_only: bool
    check_stem: bool


class SuiteRun:
    def __init__(self, suite: Suite, run: RunFolder, options: SuiteOptions) -> None:
        self._suite, self._run, self._options = suite, run, options
        self._root = run.sandbox.project
        self._files = list_files(self._root)
        self._files_in(suite.stem)
        self._stem_fault: Failure | None = None
        self._readme = suite.readme and (self._root / suite.readme).read_text("utf-8-sig", "replace")
        self._project = ProjectCopy(run.sandbox, self._files, suite.stem, run.path / "project")

    def cases(
        self, cases: Sequence[SuiteCase], report: Callable[[Result], None], advance: Callable[[int, int], None]
    ) -> list[Result]:
        def run_and_report(case: SuiteCase) -> Result:
            report(result := self._run_case(case))
            return result

        with closing(self._project):
            if self._options.check_stem:
                self._check_stem()
            return rolling(run_and_report, cases, self._options.jobs, advance)

    def check_readme(self) -> Result | None:
        if self._readme is None:
            return None
        message = "; ".join(readme_faults(self._readme, [case.id for case in self._suite.case]))
        grade, reason = ("fail", "readme_mismatch") if message else ("pass", "")
        return self._run.record(Result(f"({self._suite.readme})", grade, reason, message, group=self._options.name))

    def _check_stem(self) -> None:
        [result] = rolling(lambda case: self._run_case(case, "(stem)"), [SuiteCase("stem")])
        if result.failed:
            why = result.message or f"grade={result.grade}"
            message = f"the bare stem fails, in {result.details['workdir']}: {why}"
            self._stem_fault = Failure(Reason.PREPARE_ERROR, message)

    def _files_in(self, folder: str) -> list[str]:
        if not (self._root / folder).is_dir():
            raise HarnessError(f"{folder} is not a folder")
        prefix = "" if folder == "." else f"{folder}/"
        names = [name.removeprefix(prefix) for name in self._files if name.startswith(prefix)]
        if not names and any(files for _, _, files in os.walk(self._root / folder)):
            raise HarnessError(f"git ignores every file in {folder}, so none is copied: `git add -f` them")
        return names

    def _run_case(self, case: SuiteCase, name: str | None = None) -> Result:
        suite, options, clock = self._suite, self._options, time.monotonic()
        case_folder = self._project.case_folder(self._run.case_path(name or case.id))
        keep = options.keep_workdirs or options.prepare_only
        try:
            with lease_ports(suite.ports, options.port_base) as ports:
                seconds = options.max_time or case.max_time or suite.max_time
                trial = CaseRun(suite, case, case_folder, ports, seconds)
                trial.fault = self._stem_fault or self._copy(case, case_folder)
                if not trial.fault:
                    trial.run(options.prepare_only)
            result = self._grade(trial, name or case.id)
            keep = keep or (result.failed and not self._stem_fault)
        finally:
            if not keep:
                case_folder.remove()
        details = {
            "columns": trial.columns,
            "ports": ports,
            "exit": trial.steps[-1].status if trial.steps else None,
            "warnings": trial.warnings,
            "workdir": os.path.relpath(case_folder.work) if keep else None,
        }
        seconds = round(time.monotonic() - clock, 3)
        result = replace(result, seconds=seconds, evals=case.evals, group=options.name, details=details)
        return self._run.record(result, trial.steps)

    def _copy(self, case: SuiteCase, case_folder: CaseFolder) -> Failure | None:
        try:
            if case.overlay:
                copy_files(self._root / case.overlay, self._files_in(case.overlay), case_folder.work)
        except (OSError, HarnessError) as error:
            return Failure(Reason.PREPARE_ERROR, str(error))
        return None

    def _grade(self, trial: CaseRun, name: str) -> Result:
        if trial.fault:
            return Result(name, "fail", str(trial.fault.reason), trial.fault.message)
        if self._options.prepare_only:
            return Result(name, "prepared", skipped=True)
        return Result(name, trial.columns.get("grade", "pass"))
