"""# Module: trials.suite.execution

Runs the cases of a suite side by side, and records a result for each.

## Spec
- `SuiteRun(suite, run, options)` runs cases in one run folder. `SuiteRun.cases(cases, report, advance)` reports each
  result as it comes and returns them in order; `SuiteRun.check_readme()` reconciles the README, if the suite has one.
- `SuiteOptions` are the choices of one invocation; its `max_time` overrides those of the suite and its cases.

## Agentic Contracts
- In a sandbox, `SuiteRun.cases` shows each case its copy of the stem in the stem's place, inside one shared, read-only
  copy of the project.
- `SuiteRun.cases` keeps a case's folder only if the case failed, or with `keep_workdirs` or `prepare_only`.
- When the bare stem is checked and fails, `SuiteRun.cases` runs no case, and gives each a `prepare_error`.

## Evals
- overlay_and_project_are_visible: overlay replaces a stem file → it and `../lib` are read; the checkout is intact
- broken_stem_stops_the_cases: `--check-stem` and a failing stem → a sound case gets `prepare_error`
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
    """The choices of one invocation."""

    name: str
    jobs: int
    port_base: int
    max_time: float | None
    keep_workdirs: bool
    prepare_only: bool
    check_stem: bool


class SuiteRun:
    """One suite, in one run folder."""

    def __init__(self, suite: Suite, run: RunFolder, options: SuiteOptions) -> None:
        self._suite = suite
        self._run = run
        self._options = options
        self._root = run.sandbox.project
        self._files = list_files(self._root)
        self._stem_fault: Failure | None = None
        self._require_files_in(suite.stem)
        self._readme = None
        if suite.readme:
            self._readme = (self._root / suite.readme).read_text("utf-8-sig", "replace")

    def cases(
        self, cases: Sequence[SuiteCase], report: Callable[[Result], None], advance: Callable[[int, int], None]
    ) -> list[Result]:
        def run_and_report(case: SuiteCase) -> Result:
            result = self._run_case(project, case, case.id)
            report(result)
            return result

        project = ProjectCopy(self._run.sandbox, self._files, self._suite.stem, self._run.path / "project")
        with closing(project):
            if self._options.check_stem:
                self._check_stem(project)
            return rolling(run_and_report, cases, self._options.jobs, advance)

    def check_readme(self) -> Result | None:
        if self._readme is None:
            return None
        result = Result(f"({self._suite.readme})", "pass", group=self._options.name)
        faults = list(readme_faults(self._readme, [case.id for case in self._suite.case]))
        if faults:
            result = replace(result, grade="fail", reason="readme_mismatch", message="; ".join(faults))
        return self._run.record(result)

    def _check_stem(self, project: ProjectCopy) -> None:
        # As a job of its own it cleans up after Ctrl-C, like any case.
        [result] = rolling(lambda case: self._run_case(project, case, "(stem)"), [SuiteCase("stem")])
        if result.failed:
            why = result.message or f"grade={result.grade}"
            message = f"the bare stem fails, in {result.details['workdir']}: {why}"
            self._stem_fault = Failure(Reason.PREPARE_ERROR, message)

    def _files_in(self, folder: str) -> list[str]:
        prefix = "" if folder == "." else f"{folder}/"
        return [name.removeprefix(prefix) for name in self._files if name.startswith(prefix)]

    def _require_files_in(self, folder: str) -> None:
        if not (self._root / folder).is_dir():
            raise HarnessError(f"{folder} is not a folder")
        if not self._files_in(folder) and any(files for _, _, files in os.walk(self._root / folder)):
            raise HarnessError(f"git ignores every file in {folder}, so none is copied: `git add -f` them")

    def _run_case(self, project: ProjectCopy, case: SuiteCase, name: str) -> Result:
        suite = self._suite
        options = self._options
        clock = time.monotonic()
        case_folder = project.empty_folder(self._run.case_path(name))
        keep = options.keep_workdirs or options.prepare_only
        try:
            with lease_ports(suite.ports, options.port_base) as ports:
                max_time = options.max_time or case.max_time or suite.max_time
                case_run = CaseRun(suite, case, case_folder, ports, max_time)
                case_run.fault = self._stem_fault or self._copy(project, case, case_folder)
                if not case_run.fault:
                    case_run.run(options.prepare_only)
            result = self._grade(case_run, name)
            if result.failed and not self._stem_fault:
                keep = True
        finally:
            if not keep:
                case_folder.remove()
        details = {
            "columns": case_run.columns,
            "ports": ports,
            "exit": case_run.steps[-1].status if case_run.steps else None,
            "warnings": case_run.warnings,
            "workdir": os.path.relpath(case_folder.work) if keep else None,
        }
        seconds = round(time.monotonic() - clock, 3)
        result = replace(result, seconds=seconds, evals=case.evals, group=options.name, details=details)
        return self._run.record(result, case_run.steps)

    def _copy(self, project: ProjectCopy, case: SuiteCase, case_folder: CaseFolder) -> Failure | None:
        try:
            project.fill(case_folder)
            if case.overlay:
                self._require_files_in(case.overlay)
                copy_files(self._root / case.overlay, self._files_in(case.overlay), case_folder.work)
        except (OSError, HarnessError) as error:
            return Failure(Reason.PREPARE_ERROR, str(error))
        return None

    def _grade(self, case_run: CaseRun, name: str) -> Result:
        if case_run.fault:
            return Result(name, "fail", str(case_run.fault.reason), case_run.fault.message)
        if self._options.prepare_only:
            return Result(name, "prepared", skipped=True)
        return Result(name, case_run.columns.get("grade", "pass"))
