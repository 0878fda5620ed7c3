"""# Module: trials.manual.verdicts

## Spec
- `StepVerdict` is what became of one step: its `Check`, its status, and the evidence.
- `prose_verdict(step, seen, redact)` and `cram_verdict(step, seen, redact, exited)` grade a step that ran;
  `skipped(step, why)` is one that did not.
- `is_checked(lines)` says whether shown output asserts anything.

## Agentic Contracts
- In prose, shown output decides, whatever the exit status. With none, or only `...`, the status does.
- The shown output is redacted as the real output was, so a granted value still matches.
- `StepVerdict.rewrite` is set only when writing the new output would not record a crash as the truth.

## Evals
- prose_steps_are_graded_as_a_reader_would: output, silence, errors and `$?` → pass or fail, with the right check
- update_does_not_record_a_crash: command now fails or is missing → the manual is unchanged, exit 1
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from module_harness.trials.expect.differences import preview, reconcile, unified
from module_harness.trials.expect.expectations import exit_fault
from module_harness.trials.expect.matching import is_ellipsis, output_matches, visible_lines
from module_harness.trials.manual.cram import cram_line_matches, cram_lines
from module_harness.trials.manual.model import ShownStep
from module_harness.trials.runner.steps import NOT_LAUNCHED, Observation

_ERROR_WORDS = re.compile(r"(?i)error|usage|fail|fatal|invalid|unknown|cannot|can't|no such|not found")
# An interactive shell leaves out where in its script a command was.
_SCRIPT_POSITION = re.compile(r"^bash: (?:eval: )?line \d+: ", re.MULTILINE)


class Check(StrEnum):
    OUTPUT = "output-checked"
    EXIT = "exit-only"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class StepVerdict:
    step: ShownStep
    check: Check
    status: Literal["pass", "fail", "skip", "updated"]
    reason: str = ""
    message: str = ""
    diff: str = ""
    seen: Observation | None = None
    rewrite: tuple[str, ...] | None = None


def is_checked(lines: Sequence[str]) -> bool:
    return any(line.strip() and not is_ellipsis(line) for line in lines)


def skipped(step: ShownStep, why: str) -> StepVerdict:
    return StepVerdict(step, Check.SKIPPED, "skip", message=why)


def prose_verdict(step: ShownStep, seen: Observation, redact: Callable[[str], str]) -> StepVerdict:
    actual = visible_lines(_SCRIPT_POSITION.sub("bash: ", seen.text))
    if step.remarks and actual and actual[-1].startswith("#"):
        place = replace(step.place, end=step.place.end + len(step.remarks))
        step = replace(step, expected=step.expected + step.remarks, remarks=(), place=place)
    expected = visible_lines(redact("\n".join(step.expected)))
    checked = is_checked(expected)
    failed = StepVerdict(step, Check.OUTPUT if checked else Check.EXIT, "fail", seen=seen)
    if seen.reason:
        return _stopped(failed, seen)
    if fault := exit_fault(step.exit or ("any" if checked else 0), seen.status):
        return replace(failed, reason="wrong_exit", message=f"{fault}\n{preview(seen.text)}".rstrip())
    if not checked or output_matches(expected, actual):
        return replace(failed, status="pass")
    new = reconcile(expected, actual)
    new = new if output_matches(new, actual) else actual
    foreseen = seen.status == 0 or step.exit or _ERROR_WORDS.search("\n".join(expected))
    crashed = seen.status in NOT_LAUNCHED or "Traceback (most recent call last)" in seen.text or not foreseen
    message = f"the output differs (exit {seen.status})" if seen.status else "the output differs"
    rewrite = None if crashed or seen.truncated else tuple(new)
    return replace(failed, reason="wrong_output", message=message, diff=unified(expected, new), rewrite=rewrite)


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
    rewrite = None if seen.truncated or exited else tuple(new)
    return replace(failed, reason="wrong_output", message=message, diff=unified(expected, new), rewrite=rewrite)


def _stopped(failed: StepVerdict, seen: Observation) -> StepVerdict:
    return replace(failed, reason=str(seen.reason), message=f"{seen.message}\n{preview(seen.text)}".rstrip())
