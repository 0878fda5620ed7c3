"""# Module: trials.runner.pipelines

Sees the failure of a pipeline's earlier stage, which a shell's status hides.

## Spec
- `has_pipeline(command)` is true of shell text with a `|`, even a quoted one, that is no part of `||` or `>|`.
- `run_pipelines(shell, case_folder, command, seconds)` runs a command in a Bash, and also gives the status of a stage
  whose failure the last stage hid, or 0.

## Agentic Contracts
- `run_pipelines` leaves `$?` as it would be, which `pipefail` would not, but it removes any DEBUG trap of the user's. A
  stage that met a closed pipe has not failed.
- `run_pipelines` does not see a pipeline in a subshell, a function or a script.

## Evals
- failed_stage_fails_the_step: first, middle, before `&&`, in `prepare` → each fails, in `sh` and in `bash`
- ordinary_pipelines_still_pass: a closed pipe, a stated output or status, escapes in `echo` → each passes
- pipeline_is_watched_under_any_separator: `IFS` set to a line break or a comma → a failed stage still fails the step
"""

import re
import signal
from dataclasses import replace
from shlex import quote

from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import NOT_LAUNCHED, Command, Observation

_PIPE = re.compile(r"(?<![|>])\|(?!\|)")
# Bash runs this trap before each command, while PIPESTATUS still tells of the one before. Passing `$_` last keeps it.
_WATCH = """
_harness_stages=
_harness_note() { local IFS=' '; if (($# > 2)); then _harness_stages+="${*:1:$#-1},"; fi; }
_harness_return() { return "$1"; }
trap '{ _harness_note "${PIPESTATUS[@]}" "$_"; } 2>/dev/null' DEBUG
"""
# The trap notes each pipeline as its statuses and a comma, such as `1 0,`.
_STAGES_BEFORE_A_SUCCESS = re.compile(r"((?:\d+ )+)0,")
_INTO_HEAD = re.compile(r"\|\s*head\b")
_CLOSED_PIPE = 128 + signal.SIGPIPE
_BROKEN_PIPE = re.compile(r"Broken ?pipe|EPIPE", re.IGNORECASE)
# Where the two streams are merged, only its words tell an error from output.
_COMPLAINT = re.compile(r"error|fatal|invalid|usage|cannot|can't|denied|no such|not found", re.IGNORECASE)


def has_pipeline(command: Command | None) -> bool:
    return isinstance(command, str) and bool(_PIPE.search(command))


def run_pipelines(shell: Shell, case_folder: CaseFolder, command: str, seconds: float) -> tuple[Observation, int]:
    shell.aside(_WATCH)
    # One more command must follow, for the trap to see the last pipeline. It hands the status on. The braces keep
    # it from completing a command that ends in `|`.
    seen = shell.run(f"{{ {command}\n}}; {{ _harness_return $? && :; }} 2>/dev/null", seconds)
    seen = replace(seen, command=case_folder.sandbox.secrets.redact(command))
    if not shell.alive:
        return seen, 0
    file = case_folder.scratch / "stages"
    shell.aside(f'trap - DEBUG; \\builtin echo "$_harness_stages" >|{quote(case_folder.inside(file))}')
    noted = (case_folder.read(file) or b"").decode(errors="replace")
    for pipeline in _STAGES_BEFORE_A_SUCCESS.findall(noted):
        for status in map(int, pipeline.split()):
            if status and not _is_a_closed_pipe(status, seen):
                return seen, status
    return seen, 0


def _is_a_closed_pipe(status: int, seen: Observation) -> bool:
    if status in NOT_LAUNCHED:
        return False
    if status == _CLOSED_PIPE or _BROKEN_PIPE.search(seen.text):
        return True
    # A program that ignores the signal may also leave without a word, once `head` has had enough.
    if seen.stderr or _COMPLAINT.search(seen.text):
        return False
    return status == 1 and bool(seen.stdout) and bool(_INTO_HEAD.search(seen.command))
