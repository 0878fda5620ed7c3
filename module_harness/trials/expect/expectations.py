"""# Module: trials.expect.expectations

## Spec
- `unmet(expect, seen, shell, earlier)` yields a `Failure` for each expectation that a finished step missed. `earlier`
  maps names to the steps that `same_as` and `differs_from` refer to.
- `exit_fault(wanted, status)` compares one exit status.

## Agentic Contracts
- Output that was cut at the cap can never prove that something is absent or equal.

## Evals
- each_expectation_can_fail: every key, met and then missed → pass, then fail with that kind as the reason
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from module_harness.trials.expect.differences import preview, reconcile, unified
from module_harness.trials.expect.files import read_file
from module_harness.trials.expect.matching import json_matches, json_values, output_matches, visible_lines
from module_harness.trials.expect.model import Expect, FileExpect
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Observation


class Failure(NamedTuple):
    reason: str
    message: str


def unmet(
    expect: Expect, seen: Observation, shell: Shell, earlier: Mapping[str | None, Observation]
) -> Iterator[Failure]:
    if fault := exit_fault(expect.exit, seen.status):
        yield Failure("wrong_exit", f"{fault}\n{preview(seen.text)}".rstrip())
    yield from (Failure("wrong_output", fault) for fault in _output_faults(expect, seen))
    yield from (Failure("wrong_output", fault) for fault in _comparison_faults(expect, seen, earlier))
    yield from (Failure("wrong_json", fault) for fault in _json_faults(expect, seen))
    for name, wanted in expect.files.items():
        yield from (Failure("wrong_file", fault) for fault in _file_faults(name, wanted, read_file(shell, name)))


def exit_fault(wanted: int | tuple[int, ...] | str, status: int | None) -> str | None:
    if isinstance(wanted, str):
        return "exit 0, where it should fail" if wanted == "nonzero" and status == 0 else None
    allowed = (wanted,) if isinstance(wanted, int) else wanted
    return None if status in allowed else f"exit {status}, not {' or '.join(map(str, allowed))}"


def _output_faults(expect: Expect, seen: Observation) -> Iterator[str]:
    yield from _text_faults("output", expect.output, seen.text)
    yield from _text_faults("stdout", expect.stdout, seen.stdout.decode(errors="replace"))
    yield from _text_faults("stderr", expect.stderr, seen.stderr.decode(errors="replace"))
    text = "\n".join(visible_lines(seen.text))
    yield from (f"the output lacks {part!r}" for part in expect.contains if part not in text and part not in seen.text)
    yield from (f"the output has {part!r}" for part in expect.lacks if part in text or part in seen.text)
    if expect.matches is not None and not re.search(expect.matches, text, re.MULTILINE):
        yield f"the output does not match /{expect.matches}/"
    if seen.truncated and (expect.lacks or expect.same_as):
        yield "the output is too long to check"


def _comparison_faults(expect: Expect, seen: Observation, earlier: Mapping[str | None, Observation]) -> Iterator[str]:
    if expect.same_as and ((other := earlier[expect.same_as]).status, other.text) != (seen.status, seen.text):
        diff = unified(*([*step.text.splitlines(), f"[exit {step.status}]"] for step in (other, seen)))
        yield f"the result differs from that of `{expect.same_as}`\n{diff}"
    if expect.differs_from and ((other := earlier[expect.differs_from]).status, other.text) == (
        seen.status,
        seen.text,
    ):
        yield f"the result is the same as that of `{expect.differs_from}`"


def _json_faults(expect: Expect, seen: Observation) -> Iterator[str]:
    if not expect.is_json and expect.json is None:
        return
    text = seen.stdout.decode(errors="replace")
    values = json_values(text)
    if values is None:
        yield f"stdout is not JSON\n{preview(text)}".rstrip()
    elif expect.json is not None and not json_matches([expect.json], values, more_keys=True):
        yield f"the JSON does not hold {expect.json}\n{preview(text)}".rstrip()


def _file_faults(name: str, wanted: FileExpect, content: str | None) -> Iterator[str]:
    if (content is not None) != wanted.exists:
        yield f"{name} was not written" if wanted.exists else f"{name} exists"
    elif content is not None:
        yield from _text_faults(name, wanted.content, content)
        yield from (f"{name} lacks {part!r}" for part in wanted.contains if part not in content)


def _text_faults(name: str, wanted: str | None, text: str) -> Iterator[str]:
    if wanted is not None and not output_matches(old := visible_lines(wanted), new := visible_lines(text)):
        yield f"{name} differs\n{unified(old, reconcile(old, new))}"
