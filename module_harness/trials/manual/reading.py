"""# Module: trials.manual.reading

Follows the pages of a series as their reader would, and keeps what became of each step.

## Spec
- `Reader(series, root, files, limits)` has a `Reading` for each page in `Reader.readings`. `Reader.read(case_folder)`
  fills them, step by step. `Reader.skip_all(why)` does so for a series that does not run.
- `Reader.open(case_folder, merge_output)` starts a prose session where the series starts.
- `Reading.done()` gives the settings' steps, and then the files that a page wrote and the steps that it ran, in order.

## Agentic Contracts
- A `Reader` starts a README in its own folder and any other page at the root, unless its commands name more files in
  the other.
- `Reader.read` applies the settings' fixtures and set-up first. If they fail, no step of the series runs.
- In prose, `Reader.read` fails a step that passes a limit, and goes on. A step that exits the shell fails unless it is
  the last, and the rest of its page is skipped. After a `cd` that fails, the rest of its block is.

## Evals
- hung_command_costs_one_document: `sleep` past the limit beside a good manual → one fails, the other passes
- destructive_manual_harms_nothing: `rm -rf` of HOME and of the project → both are intact
- start_folder_follows_the_files: README beside its files, page that uses the root's → both pass
- shown_output_file_is_checked: text says a command writes a file → wrong content warns, and it is not a fixture
- settings_give_fixtures_and_setup: a folder and an alias → the page passes, listed or named, and so does its suite
- steps_after_a_failed_cd_are_skipped: no such folder → the rest of that block does not pass in another
- failed_setup_fails_the_page: its second command fails → that one failure, and every step skipped
"""

import os
import re
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from shlex import quote

from module_harness.trials.expect.files import leaves_folder, write_fixture
from module_harness.trials.manual.causes import Causes, file_words
from module_harness.trials.manual.cram import SKIP_STATUS, cram_environment
from module_harness.trials.manual.labels import cat_fixture
from module_harness.trials.manual.model import Document, Role, Series, ShownFile, ShownStep
from module_harness.trials.manual.probes import ProbeResult, check_shown_file
from module_harness.trials.manual.prose import script_steps
from module_harness.trials.manual.session import GRACE_SECONDS, Session
from module_harness.trials.manual.verdicts import StepVerdict, cram_verdict, prose_verdict, skipped
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.steps import Limits, Observation, Reason
from module_harness.workspace.root import relative_to

_SHELL_GONE = "the shell had ended"


@dataclass
class Reading:
    """What is known so far of one page."""

    document: Document
    name: str
    """The page's path from the project's root."""
    start: str
    earlier: "tuple[Reading, ...]"
    """The pages whose state it starts from."""
    warnings: list[str]
    setup: list[StepVerdict] = field(default_factory=list)
    """The steps from the settings that passed before it."""
    verdicts: list[StepVerdict] = field(default_factory=list)
    written: list[ShownFile] = field(default_factory=list)
    probes: list[ProbeResult] = field(default_factory=list)
    subjects: tuple[str, ...] = ()
    opted_out: bool = False
    is_finished: bool = False
    workdir: str | None = None

    def done(self) -> list[ShownFile | StepVerdict]:
        by_line: dict[int, ShownFile | StepVerdict] = {file.line: file for file in self.written}
        for verdict in self.verdicts:
            if verdict.seen:
                by_line[verdict.step.line] = verdict
        in_order = [by_line[line] for line in sorted(by_line)]
        return [*self.setup, *in_order]


class Reader:
    """Follows one series."""

    def __init__(self, series: Series, root: Path, files: Collection[str], limits: Limits) -> None:
        self.series = series
        self._root = root
        self._files = files
        self._limits = limits
        self._fixtures = os.path.normpath(series.fixtures.lstrip("/")) if series.fixtures else None
        self._start = self._choose_start()
        self._causes = Causes(self._is_provided)
        self.readings: list[Reading] = []
        for document in series.documents:
            name = relative_to(str(root), document.path)
            self.readings.append(Reading(document, name, self._start, tuple(self.readings), list(document.warnings)))

    def open(self, case_folder: CaseFolder, *, merge_output: bool) -> closing[Session]:
        return closing(Session(case_folder, self._start, self._limits, merge_output=merge_output))

    def skip_all(self, why: str = "") -> None:
        for reading in self.readings:
            reading.verdicts += [skipped(step, step.skip or why) for step in reading.document.steps]
            reading.is_finished = True

    def read(self, case_folder: CaseFolder) -> None:
        first = self.readings[0]
        if first.document.dialect == "cram":
            self._read_cram(case_folder, first)
            first.is_finished = True
            return
        with self.open(case_folder, merge_output=True) as session:
            if not self._set_up(session, first):
                self.skip_all("the set-up failed")
                return
            for reading in self.readings:
                session.revive()
                self._read_prose(session, reading)
                reading.is_finished = True
            _warn_of_leaks(self.readings[-1], session.finish())

    def _choose_start(self) -> str:
        first = self.series.documents[0]
        folder, name = os.path.split(relative_to(str(self._root), first.path))
        choices = [".", folder or "."]
        if name.lower().startswith("readme"):
            choices.reverse()
        words: set[str] = set()
        for step in first.steps:
            words.update(file_words(step.command))

        def files_named_in(choice: str) -> int:
            return sum(self._is_in(choice, word) for word in words)

        return max(choices, key=files_named_in)

    def _is_in(self, folder: str, name: str) -> bool:
        return os.path.normpath(os.path.join(folder, name)) in self._files

    def _is_provided(self, name: str) -> bool:
        return self._is_in(self._start, name) or (self._fixtures is not None and self._is_in(self._fixtures, name))

    def _set_up(self, session: Session, reading: Reading) -> bool:
        steps = script_steps(self.series.setup)
        if self._fixtures not in (None, self._start):
            source = os.path.relpath(str(self._fixtures), self._start)
            steps = script_steps(f"cp -R -- {quote(source)}/. .") + steps
        for step in steps:
            verdict = prose_verdict(step, session.run(step.command), "", session.redact)
            if verdict.status == "fail" or not session.shell.alive:
                message = f"the set-up from the settings failed: {verdict.message or 'it ended the shell'}"
                reading.verdicts.append(replace(verdict, status="fail", reason="setup_failed", message=message))
                return False
            reading.setup.append(verdict)
        return True

    def _read_prose(self, session: Session, reading: Reading) -> None:
        runnable = [step for step in reading.document.steps if not step.skip]
        lost_block = None
        for item in reading.document.items:
            if isinstance(item, ShownFile):
                self._handle_file(session, item, reading)
            elif item.skip or not session.shell.alive:
                reading.verdicts.append(skipped(item, item.skip or _SHELL_GONE))
            elif item.block == lost_block:
                reading.verdicts.append(skipped(item, "would run in the wrong folder, as the `cd` above failed"))
            elif item.shows_file and self._is_absent(session, item.shows_file):
                self._write(session, cat_fixture(item), reading)
                reading.verdicts.append(skipped(item, "shows a file that nothing makes, so it is a fixture"))
            else:
                self._run_step(session, item, reading, is_last=item is runnable[-1])
                if reading.verdicts[-1].status == "fail" and re.fullmatch(r"cd [^;&|]+", item.command):
                    lost_block = item.block

    def _run_step(self, session: Session, step: ShownStep, reading: Reading, *, is_last: bool) -> None:
        above = reading.verdicts[len(reading.verdicts) - step.steps_above :]
        output_above = "".join(verdict.seen.text for verdict in above if verdict.seen)
        ran = session.run(step.command)
        verdict = prose_verdict(step, ran, output_above, session.redact)
        if not session.shell.alive and not is_last and verdict.status == "pass":
            message = "this ends the shell, so the steps after it cannot run"
            verdict = replace(verdict, status="fail", reason="shell_ended", message=message)
        verdict = self._causes.explain(verdict, session.has_file)
        reading.verdicts.append(self._with_hint(verdict))
        if ran.seen.reason in (Reason.TIMEOUT, Reason.PROCESS_LIMIT) and not is_last:
            session.revive()

    def _is_absent(self, session: Session, name: str) -> bool:
        # A file that git ignores is not in the copy, but the reader has it.
        return not os.path.lexists(self._root / self._start / name) and not session.has_file(name)

    def _handle_file(self, session: Session, file: ShownFile, reading: Reading) -> None:
        if not session.shell.alive:
            return
        if file.role == Role.OUTPUT:
            reading.probes.append(check_shown_file(session.shell, file))
        elif file.role == Role.FIXTURE or not self._is_provided(file.name):
            self._write(session, file, reading)

    def _write(self, session: Session, file: ShownFile, reading: Reading) -> None:
        seen = write_fixture(session.shell, file.name, file.content)
        if seen.status:
            reading.warnings.append(f"{reading.document.path}:{file.line}: not written: {seen.text.strip()}")
        else:
            reading.written.append(file)
            self._causes.note_file(file)

    def _read_cram(self, case_folder: CaseFolder, reading: Reading) -> None:
        folder = case_folder.scratch.parent / "cram"
        start = folder / os.path.basename(reading.name)
        start.mkdir(parents=True)
        (folder / "tmp").mkdir()
        env = cram_environment(case_folder.inside(reading.name), case_folder.inside(folder))
        redact = case_folder.sandbox.secrets.redact
        steps = reading.document.steps
        with case_folder.shell(env=env, cwd=start, limits=self._limits, merge_output=True, as_script=True) as shell:
            for step in steps:
                if not shell.alive:
                    reading.verdicts.append(_after_cram_exit(step, reading.verdicts))
                    continue
                seen = shell.run(step.command)
                verdict = cram_verdict(step, seen, redact, exited=not shell.alive)
                reading.verdicts.append(self._with_hint(verdict))
                if not shell.alive and seen.status == SKIP_STATUS:
                    reading.verdicts = [skipped(other, f"the file exits with status {SKIP_STATUS}") for other in steps]
                    reading.opted_out = True
                    return
            _warn_of_leaks(reading, shell.finish(GRACE_SECONDS))

    def _with_hint(self, verdict: StepVerdict) -> StepVerdict:
        """Names a file that the reader has and the copy lacks, since the failure alone would puzzle them."""
        if verdict.status != "fail" or verdict.seen is None:
            return verdict
        for word in file_words(verdict.step.command):
            name = os.path.normpath(os.path.join(self._start, word))
            is_left_out = name not in self._files and os.path.isfile(self._root / name)
            if is_left_out and re.search(f"{re.escape(word)}.*(?i:no such|not found)", verdict.seen.text):
                cause = f"{name} is outside the project" if leaves_folder(name) else f"git ignores {name}"
                hint = f"{cause}, so it was not copied: pass --mount {name}"
                return replace(verdict, message=f"{verdict.message}\n{hint}", rewrite=None, missing=None)
        return verdict


def _warn_of_leaks(reading: Reading, leaks: tuple[str, ...]) -> None:
    reading.warnings += [f"{reading.document.path}: left running: {leak}" for leak in leaks]


def _after_cram_exit(step: ShownStep, earlier: list[StepVerdict]) -> StepVerdict:
    """Cram passes a step that never ran if it shows no output, and fails it otherwise."""
    was_stopped = any(verdict.seen and verdict.seen.reason for verdict in earlier)
    if was_stopped or not (step.expected or step.misplaced):
        return skipped(step, _SHELL_GONE)
    nothing = Observation(step.command, None, b"", b"", 0, 0)
    return replace(cram_verdict(step, nothing, str, exited=True), message=_SHELL_GONE, seen=None)
