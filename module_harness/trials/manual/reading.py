"""# Module: trials.manual.reading

## Spec
- `Reader(document, name, files, limits)` follows one document, whose path from the project's root is `name`.
  `Reader.read(case_folder)` runs it in one shell and returns a `Reading`: a verdict for each step, and other findings.
- `Reader.open(case_folder, merge_output)` starts a prose document's shell in `start`, with `PROSE_ENV`.

## Agentic Contracts
- A README starts in its own folder and any other page at the root, unless its commands name more files in the other.
- Once the shell has exited or been stopped, the remaining prose steps are reported as skipped, and the one that ended
  it fails.

## Evals
- hung_command_costs_one_document: `sleep` past the limit beside a good manual → one fails, the other passes
- destructive_manual_harms_nothing: `rm -rf` of HOME and of the project → both are intact
- start_folder_follows_the_files: README beside its files, page that uses the root's → both pass
- shown_output_file_is_checked: text says a command writes a file → wrong content warns, and it is not a fixture
"""

import os
import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace

from module_harness.trials.expect.files import write_fixture
from module_harness.trials.manual.cram import SKIP_STATUS, cram_environment
from module_harness.trials.manual.model import Document, Role, ShownFile, ShownStep
from module_harness.trials.manual.probes import ProbeResult, shown_file_finding
from module_harness.trials.manual.verdicts import StepVerdict, cram_verdict, prose_verdict, skipped
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Limits, Observation

# Through a pipe Python would hold stdout back until after stderr, which a terminal does not.
PROSE_ENV = {"PYTHONUNBUFFERED": "1", "COLUMNS": "80", "PAGER": "cat"}

_PATH_WORD = re.compile(r"[\w.][\w./-]*")
_SHELL_GONE = "the shell had ended"


@dataclass
class Reading:
    document: Document
    start: str
    verdicts: list[StepVerdict] = field(default_factory=list)
    findings: list[ProbeResult] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    fixtures: list[ShownFile] = field(default_factory=list)
    subjects: tuple[str, ...] = ()
    opted_out: bool = False
    workdir: str | None = None


class Reader:
    def __init__(self, document: Document, name: str, files: Collection[str], limits: Limits) -> None:
        self.document, self.limits = document, limits
        self._name, self._files = name, files
        self._words = {word for step in document.steps for word in _PATH_WORD.findall(step.command)}
        beside = os.path.dirname(name) or "."
        choices = [beside, "."] if os.path.basename(name).lower().startswith("readme") else [".", beside]
        self.start = max(choices, key=lambda folder: sum(self._in_project(word, folder) for word in self._words))

    def open(self, case_folder: CaseFolder, merge_output: bool) -> AbstractContextManager[Shell]:
        (case_folder.work / self.start).mkdir(parents=True, exist_ok=True)
        return case_folder.shell("bash", env=PROSE_ENV, cwd=self.start, limits=self.limits, merge_output=merge_output)

    def _writes(self, file: ShownFile) -> bool:
        if file.role == Role.FIXTURE_UNLESS_IN_PROJECT:
            return not self._in_project(file.name, self.start)
        return file.role == Role.FIXTURE

    def read(self, case_folder: CaseFolder) -> Reading:
        reading = Reading(self.document, self.start, warnings=list(self.document.warnings))
        (self._read_cram if self.document.dialect == "cram" else self._read_prose)(case_folder, reading)
        return reading

    def _in_project(self, name: str, folder: str) -> bool:
        return os.path.normpath(os.path.join(folder, name)) in self._files

    def _read_prose(self, case_folder: CaseFolder, reading: Reading) -> None:
        last = next((step for step in reversed(self.document.steps) if not step.skip), None)
        with self.open(case_folder, merge_output=True) as shell:
            for item in self.document.items:
                if isinstance(item, ShownFile):
                    self._handle_file(shell, item, reading)
                elif item.skip or not shell.alive:
                    reading.verdicts.append(skipped(item, item.skip or _SHELL_GONE))
                else:
                    verdict = prose_verdict(item, shell.run(item.command), case_folder.sandbox.secrets.redact)
                    if not shell.alive and item is not last and verdict.status == "pass":
                        message = "this ends the shell, so the steps after it cannot run"
                        verdict = replace(verdict, status="fail", reason="shell_ended", message=message)
                    reading.verdicts.append(self._with_hint(verdict, case_folder))
            reading.warnings += [f"{self.document.path}: left running: {leak}" for leak in shell.finish(0.2)]

    def _handle_file(self, shell: Shell, file: ShownFile, reading: Reading) -> None:
        if shell.alive and file.role == Role.OUTPUT:
            reading.findings.append(shown_file_finding(shell, file))
        elif shell.alive and self._writes(file):
            reading.fixtures.append(file)
            if (seen := write_fixture(shell, file.name, file.content)).status:
                reading.warnings.append(f"{self.document.path}:{file.line}: not written: {seen.text.strip()}")

    def _read_cram(self, case_folder: CaseFolder, reading: Reading) -> None:
        folder = case_folder.scratch.parent / "cram"
        start = folder / os.path.basename(self._name)
        for path in (start, folder / "tmp"):
            path.mkdir(parents=True)
        env = cram_environment(case_folder.inside(self._name), case_folder.inside(folder))
        redact = case_folder.sandbox.secrets.redact
        with case_folder.shell(env=env, cwd=start, limits=self.limits, merge_output=True, as_script=True) as shell:
            for step in self.document.steps:
                if not shell.alive:
                    reading.verdicts.append(_after_cram_exit(step, reading.verdicts))
                    continue
                seen = shell.run(step.command)
                reading.verdicts.append(self._with_hint(cram_verdict(step, seen, redact, not shell.alive), case_folder))
                if not shell.alive and seen.status == SKIP_STATUS:
                    why = f"the file exits with status {SKIP_STATUS}"
                    reading.verdicts, reading.opted_out = (
                        [skipped(each, why) for each in self.document.steps],
                        True,
                    )
                    return
            reading.warnings += [f"{self.document.path}: left running: {leak}" for leak in shell.finish(0.2)]

    def _with_hint(self, verdict: StepVerdict, case_folder: CaseFolder) -> StepVerdict:
        """Name a file that the reader has and the copy lacks, since the failure alone would puzzle them."""
        for word in _PATH_WORD.findall(verdict.step.command) if verdict.status == "fail" else ():
            name = os.path.normpath(os.path.join(self.start, word))
            is_ignored = name not in self._files and os.path.isfile(case_folder.sandbox.project / name)
            if (
                is_ignored
                and verdict.seen
                and re.search(f"{re.escape(word)}.*(?i:no such|not found)", verdict.seen.text)
            ):
                hint = f"git ignores {name}, so it was not copied: pass --mount {name}"
                return replace(verdict, message=f"{verdict.message}\n{hint}", rewrite=None)
        return verdict


def _after_cram_exit(step: ShownStep, earlier: list[StepVerdict]) -> StepVerdict:
    """Cram passes a step that never ran if it shows no output, and fails it otherwise."""
    if (step.expected or step.misplaced) and not any(each.seen and each.seen.reason for each in earlier):
        nothing = Observation(step.command, None, b"", b"", 0, 0)
        return replace(cram_verdict(step, nothing, str, exited=True), message=_SHELL_GONE, seen=None)
    return skipped(step, _SHELL_GONE)
