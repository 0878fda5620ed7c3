"""
# Module: trials.manual.session

Keeps the Bash in which a page's steps run, and replaces it when a step hangs.

## Spec
- `Session(case_folder, start, limits, merge_output)` starts in the folder `start`, with `PROSE_ENV`.
- `Session.run(command)` gives a `Ran`: what a step did, and whether a stage of a pipeline failed.
  `Session.has_file(name)` looks for a file from where the shell stands.
- `Session.shell` is the live shell, and `Session.revive()` starts another if that one has ended. `Session.finish()`
  lists what it leaves running for longer than `GRACE_SECONDS`, and `Session.close()` ends it all.

## Agentic Contracts
- `Session.revive` gives the new shell the folder, variables, functions, aliases and options that the old one had after
  its last whole step. Background jobs end with the old one.
- `Session.close` deletes the saved state, since it has the values of granted variables.

## Evals
- watched_pipeline_behaves_as_typed: `$?`, `PIPESTATUS`, `&&`, a heredoc and `set -e` → as in a plain shell
- endless_step_costs_only_itself: `yes |` past the limit → it fails, and later steps run in the same state
"""

import re
from contextlib import ExitStack
from dataclasses import replace
from shlex import quote
from typing import NamedTuple

from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.pipelines import has_pipeline, run_pipelines
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Limits, Observation

# Through a pipe Python would hold stdout back until after stderr, which a terminal does not.
PROSE_ENV = {"PYTHONUNBUFFERED": "1", "COLUMNS": "80", "PAGER": "cat"}
GRACE_SECONDS = 0.2

_SAVE_STATE = "{{ declare -p; declare -f; alias -p; shopt -p; set +o; printf 'cd -- %q\\n' \"$PWD\"; }} >|{file}"
_SHELLS_OWN = "BASH[A-Z_]*|EPOCH[A-Z]*|S?RANDOM|DIRSTACK|FUNCNAME|GROUPS|LINENO|PIPESTATUS|SECONDS|SHELLOPTS|E?UID|PPID"
_LOAD_STATE = f"source <(\\grep -aEv '^declare -[^ ]+ ({_SHELLS_OWN})(=|$)' {{file}})"
# An interactive shell leaves out where in its script a command was.
_SCRIPT_POSITION = re.compile(rb"^bash: (?:eval: )?line \d+: ", re.MULTILINE)


class Ran(NamedTuple):
    """What one step did."""

    seen: Observation
    hidden_status: int = 0
    """That of a failed stage of a pipeline, which the last stage hid."""


class Session:
    """One shell at a time, in one case folder."""

    def __init__(self, case_folder: CaseFolder, start: str, limits: Limits, *, merge_output: bool) -> None:
        self._case_folder = case_folder
        self.redact = case_folder.sandbox.secrets.redact
        self._start = start
        self._limits = limits
        self._merge_output = merge_output
        self._open_shell = ExitStack()
        self._state_file = case_folder.scratch / "shell-state"
        self._quoted_state_file = quote(case_folder.inside(self._state_file))
        (case_folder.work / start).mkdir(parents=True, exist_ok=True)
        self.shell = self._open()

    def run(self, command: str) -> Ran:
        hidden_status = 0
        if has_pipeline(command):
            seen, hidden_status = run_pipelines(self.shell, self._case_folder, command, self._limits.seconds)
        else:
            seen = self.shell.run(command)
        if self.shell.alive:
            self.shell.aside(_SAVE_STATE.format(file=self._quoted_state_file))
        as_if_typed = _SCRIPT_POSITION.sub(b"bash: ", seen.stdout)
        return Ran(replace(seen, stdout=as_if_typed), hidden_status)

    def has_file(self, name: str) -> bool:
        if not self.shell.alive:
            return False
        # A status other than 0 would end a shell under `set -e`.
        seen = self.shell.aside(f"[ ! -e {quote(name)} ] || printf '\\nfound\\n'")
        return "\nfound\n" in seen.text

    def revive(self) -> None:
        if self.shell.alive:
            return
        self._open_shell.close()
        self.shell = self._open()
        self.shell.aside(_LOAD_STATE.format(file=self._quoted_state_file))

    def finish(self) -> tuple[str, ...]:
        return self.shell.finish(GRACE_SECONDS)

    def close(self) -> None:
        self._open_shell.close()
        # The state has the values of granted variables, which no kept folder may.
        if self._case_folder.read(self._state_file) is not None:
            self._state_file.unlink()

    def _open(self) -> Shell:
        opening = self._case_folder.shell(
            "bash", env=PROSE_ENV, cwd=self._start, limits=self._limits, merge_output=self._merge_output
        )
        return self._open_shell.enter_context(opening)
