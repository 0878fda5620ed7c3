"""# Module: trials.manual.verdicts

Grades one step: did it do what the page shows?

## Spec
- `prose_verdict(step, ran, above, redact)` and `cram_verdict(step, seen, redact, exited)` grade a step that ran;
  `skipped(step, why)` is one that did not. `above` is the output of the steps that may share its block of output.
- `StepVerdict` is what became of one step: its `Check`, its status, and the evidence. `Missing` is the set-up that a
  failed step lacked.
- `is_checked(lines)` is true if shown output has a line that is neither blank nor `...`.

## Agentic Contracts
- `prose_verdict` passes output that matches with no wildcard, whatever the status, unless `exit=N` names another.
  Otherwise a failure of the step, or of a stage of its pipelines, passes only if the page shows or declares it.
- `prose_verdict` and `cram_verdict` redact the shown output as the real output was, so a granted value still matches.
- `prose_verdict` sets `StepVerdict.rewrite` only when the new output would record no failure that the page does not
  show, and is whole. `cram_verdict` records a new status too, as cram does.

## Evals
- prose_steps_are_graded_as_a_reader_would: output, silence, errors and `$?` → pass or fail, with the right check
- failed_stage_fails_its_step: first, middle or in a loop → fails, unless it is shown or met a closed pipe
- wildcard_excuses_no_failure: a crash or a bad status behind `...` → fails, unless the page shows it
- output_of_a_whole_block_is_compared: two commands, then one fence → both outputs, or the last alone
- update_does_not_record_a_crash: command now fails or is missing → the manual is unchanged, exit 1
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, NamedTuple

from module_harness.trials.expect.differences import preview, reconcile, unified
from module_harness.trials.expect.expectations import exit_fault
from module_harness.trials.expect.matching import has_wildcard, is_ellipsis, line_matches, output_matches, visible_lines
from module_harness.trials.manual.cram import cram_line_matches, cram_lines
from module_harness.trials.manual.model import ShownStep
from module_harness.trials.manual.notes import with_notes, without_notes
from module_harness.trials.manual.session import Ran
from module_harness.trials.runner.steps import NOT_LAUNCHED, Observation

_ERROR_WORDS = re.compile(
    r"error|exception|traceback|panic|usage|fail|fatal|invalid|unknown|cannot|can't|could not|unable|denied|no such"
    r"|not found|does not exist",
    re.IGNORECASE,
)
_NO_ERRORS = re.compile(r"\b(?:0|no|without) (?:errors?|fail\w*)|(?:errors?|fail\w*)\W+0\b", re.IGNORECASE)
_OPTION_OR_FILE = re.compile(r"(?<!\S)(?:--[\w-]+|[\w/-]+\.[a-z]{1,4}\b(?!\.))")
_ASKS_FOR_HELP = re.compile(r" --help\b")
_NOT_FOUND = re.compile(r"^bash: .*: command not found$")
_CRASH = re.compile(
    r"^Traceback \(most recent call last\)|^thread '.*panicked at|^panic: |^Exception in thread |^Node\.js v\d"
    rf"|Segmentation fault|\(core dumped\)|{_NOT_FOUND.pattern}"
)


class Check(StrEnum):
    """How much of a step was checked."""

    OUTPUT = "output-checked"
    EXIT = "exit-only"
    SKIPPED = "skipped"


class Missing(NamedTuple):
    """Something that a step needs, and that neither the page nor the project provides."""

    kind: Literal["program", "module", "file", "rest of the file"]
    name: str


@dataclass(frozen=True)
class StepVerdict:
    """What became of one step."""

    step: ShownStep
    check: Check
    status: Literal["pass", "fail", "skip", "updated"]
    reason: str = ""
    message: str = ""
    diff: str = ""
    seen: Observation | None = None
    rewrite: tuple[str, ...] | None = None
    """What the page should show instead."""
    missing: Missing | None = None
    compared: tuple[str, ...] = ()
    """The shown output of this step alone, without its notes."""
    compared_after_rewrite: tuple[str, ...] = ()
    may_fail: bool = False
    """What is shown decides, whatever the status."""


def is_checked(lines: Sequence[str]) -> bool:
    return any(line.strip() and not is_ellipsis(line) for line in lines)


def skipped(step: ShownStep, why: str) -> StepVerdict:
    return StepVerdict(step, Check.SKIPPED, "skip", message=why)


def prose_verdict(step: ShownStep, ran: Ran, above: str, redact: Callable[[str], str]) -> StepVerdict:
    seen = ran.seen
    actual = visible_lines(seen.text)
    step = _with_remarks_as_output(step, actual)
    shown = visible_lines(redact("\n".join(step.expected)))
    from_above = visible_lines(above)
    expected = without_notes(shown, [*from_above, *actual])
    if _shows_the_steps_above(expected, from_above, actual):
        actual = visible_lines(above + seen.text)
    check = Check.OUTPUT if is_checked(expected) else Check.EXIT
    is_literal = check == Check.OUTPUT and (expected == actual or not any(map(has_wildcard, expected)))
    may_fail = is_literal or _is_meant_to_fail(step, expected)
    failed = StepVerdict(step, check, "fail", seen=seen, compared=_own_part(expected, step), may_fail=may_fail)
    if seen.reason:
        return _stopped(failed, seen)
    declared_fault = step.exit and exit_fault(step.exit, seen.status)
    if declared_fault:
        return _with_wrong_exit(failed, declared_fault, seen)
    failure = _failure_not_shown(step, ran, expected, actual)
    if check == Check.OUTPUT and not output_matches(expected, actual):
        return _with_wrong_output(failed, seen, _Outputs(shown, expected, actual), failure)
    if failure and not is_literal:
        hint = "; a wildcard does not excuse a failure" if expected else ""
        return _with_wrong_exit(failed, failure + hint, seen)
    return replace(failed, status="pass")


def cram_verdict(step: ShownStep, seen: Observation, redact: Callable[[str], str], exited: bool) -> StepVerdict:
    failed = StepVerdict(step, Check.OUTPUT, "fail", seen=seen)
    if seen.reason:
        return _stopped(failed, seen)
    # Cram cannot learn the status of a command that ends its shell.
    actual = cram_lines(seen.stdout, None if exited else seen.status)
    expected = [redact(line) for line in step.expected]
    matches = len(expected) == len(actual) and all(map(cram_line_matches, expected, actual))
    if matches and not step.misplaced:
        return replace(failed, status="pass")
    new = expected if matches else reconcile(expected, actual, cram_line_matches)
    message = "the output differs"
    if step.misplaced:
        message = f"line {step.misplaced[0]} is indented as output, but does not directly follow a command"
    failed = replace(failed, reason="wrong_output", message=message, diff=unified(expected, new))
    if seen.truncated or exited:
        return failed
    return replace(failed, rewrite=tuple(new))


class _Outputs(NamedTuple):
    """The lines in the page, the same without their notes, and those that were printed."""

    shown: list[str]
    expected: list[str]
    actual: list[str]


def _with_remarks_as_output(step: ShownStep, actual: list[str]) -> ShownStep:
    if not step.remarks or not actual or not actual[-1].startswith("#"):
        return step
    place = replace(step.place, end=step.place.end + len(step.remarks))
    return replace(step, expected=step.expected + step.remarks, remarks=(), place=place)


def _shows_the_steps_above(expected: list[str], from_above: list[str], actual: list[str]) -> bool:
    if not from_above or output_matches(expected, actual):
        return False
    return len(expected) > len(actual) or not set(expected).isdisjoint(from_above)


def _own_part(lines: list[str], step: ShownStep) -> tuple[str, ...]:
    """Where the steps above may share the output, only its end is surely this step's."""
    if step.steps_above and lines:
        return "...", lines[-1]
    return tuple(lines)


def _is_meant_to_fail(step: ShownStep, expected: list[str]) -> bool:
    # Help has such words as "usage" when all is well.
    return _shows_a_failure(expected) and not _ASKS_FOR_HELP.search(step.command)


def _shows_a_failure(lines: list[str]) -> bool:
    text = _OPTION_OR_FILE.sub("", "\n".join(lines))
    return bool(_ERROR_WORDS.search(_NO_ERRORS.sub("", text)))


def _failure_not_shown(step: ShownStep, ran: Ran, expected: list[str], actual: list[str]) -> str:
    status = ran.seen.status
    if step.exit == (status,) or (step.exit and status != 0):
        return ""
    bad_status = exit_fault(0, status) or ""
    if not bad_status and ran.hidden_status:
        bad_status = f"a stage of its pipeline exited {ran.hidden_status}"
    crash = _crash_not_shown(expected, actual)
    if crash and bad_status:
        return bad_status
    # With no output shown, a traceback may be what the command is meant to print, as from a log. Some programs
    # print one for a closed pipe.
    is_hidden_crash = crash and expected and "Broken pipe" not in ran.seen.text
    if is_hidden_crash or _NOT_FOUND.match(crash):
        return f"it printed `{crash}`"
    if _is_meant_to_fail(step, expected):
        return ""
    return bad_status


def _crash_not_shown(expected: list[str], actual: list[str]) -> str:
    # A page may cut a traceback down to its last line.
    ends_with_the_error = expected and not is_ellipsis(expected[-1]) and _shows_a_failure(expected[-1:])
    if ends_with_the_error and actual and line_matches(expected[-1], actual[-1]):
        return ""
    if any(map(_CRASH.search, expected)):
        return ""
    return next(filter(_CRASH.search, actual), "")


def _with_wrong_exit(failed: StepVerdict, fault: str, seen: Observation) -> StepVerdict:
    return replace(failed, reason="wrong_exit", message=f"{fault}\n{preview(seen.text)}".rstrip())


def _with_wrong_output(failed: StepVerdict, seen: Observation, outputs: _Outputs, failure: str) -> StepVerdict:
    new = reconcile(outputs.expected, outputs.actual)
    if not output_matches(new, outputs.actual):
        new = outputs.actual
    message = "the output differs"
    if seen.status:
        message += f" (exit {seen.status})"
    elif failure:
        message += f" ({failure})"
    failed = replace(failed, reason="wrong_output", message=message, diff=unified(outputs.expected, new))
    if failure or seen.status in NOT_LAUNCHED or seen.truncated:
        return failed
    annotated = with_notes(new, outputs.shown, outputs.expected)
    if annotated is None:
        return replace(failed, message=f"{message}, and a line with a note is gone")
    return replace(failed, rewrite=tuple(annotated), compared_after_rewrite=_own_part(new, failed.step))


def _stopped(failed: StepVerdict, seen: Observation) -> StepVerdict:
    return replace(failed, reason=str(seen.reason), message=f"{seen.message}\n{preview(seen.text)}".rstrip())
