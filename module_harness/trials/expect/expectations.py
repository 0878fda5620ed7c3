"""# Module: trials.expect.expectations

Compares what a step did with what was expected of it.

## Spec
- `unmet(expect, seen, shell, earlier)` yields a `Failure` for each expectation that a finished step missed. `earlier`
  maps names to the steps that `same_as` and `differs_from` refer to.
- `exit_fault(wanted, status)` says in words how a status misses a number, a list or `"nonzero"`, or gives None.

## Agentic Contracts
- For output that was cut at the cap, `unmet` fails `lacks` and `same_as` as too long to check. A text that the shell
  watched for is found even in the part that was dropped.

## Evals
- each_expectation_can_fail: every key, met and then missed → pass, then fail with that kind as the reason
- text_in_the_dropped_middle_is_found: long output and a long file → `contains` holds, `lacks` fails, the rest say why
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from module_harness.trials.expect.differences import preview, reconcile, unified
from module_harness.trials.expect.files import read_file
from module_harness.trials.expect.matching import json_matches, json_values, output_matches, visible_lines
from module_harness.trials.expect.model import Expect, FileExpect
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import DROPPED, Observation

_TOO_LONG = "is too long to check: only its start and its end were kept"


class Failure(NamedTuple):
    """Why a case fails: a reason for programs, and a message for people."""

    reason: str
    message: str


def unmet(
    expect: Expect, seen: Observation, shell: Shell, earlier: Mapping[str | None, Observation]
) -> Iterator[Failure]:
    wrong_exit = exit_fault(expect.exit, seen.status)
    if wrong_exit:
        yield Failure("wrong_exit", f"{wrong_exit}\n{preview(seen.text)}".rstrip())
    for fault in (*_output_faults(expect, seen), *_comparison_faults(expect, seen, earlier)):
        yield Failure("wrong_output", fault)
    for fault in _json_faults(expect, seen):
        yield Failure("wrong_json", fault)
    for name, wanted in expect.files.items():
        for fault in _file_faults(name, wanted, read_file(shell, name)):
            yield Failure("wrong_file", fault)


def exit_fault(wanted: int | tuple[int, ...] | str, status: int | None) -> str | None:
    if wanted == "nonzero" and status == 0:
        return "exit 0, where it should fail"
    if isinstance(wanted, str):
        return None
    allowed = (wanted,) if isinstance(wanted, int) else wanted
    if status in allowed:
        return None
    return f"exit {status}, not {' or '.join(map(str, allowed))}"


def _output_faults(expect: Expect, seen: Observation) -> Iterator[str]:
    yield from _text_faults("output", expect.output, seen.text, seen.truncated)
    yield from _text_faults("stdout", expect.stdout, seen.stdout.decode(errors="replace"), seen.truncated)
    yield from _text_faults("stderr", expect.stderr, seen.stderr.decode(errors="replace"), seen.truncated)
    raw = seen.text
    visible = "\n".join(visible_lines(raw))

    def has(part: str) -> bool:
        return part in visible or part in raw or part in seen.sighted

    for part in expect.contains:
        if not has(part):
            yield f"the output lacks {part!r}"
    for part in expect.lacks:
        if has(part):
            yield f"the output has {part!r}"
    is_unmatched = expect.matches is not None and not re.search(expect.matches, visible, re.MULTILINE)
    if seen.truncated and (is_unmatched or expect.lacks or expect.same_as):
        yield f"the output {_TOO_LONG}"
    elif is_unmatched:
        yield f"the output does not match /{expect.matches}/"


def _comparison_faults(expect: Expect, seen: Observation, earlier: Mapping[str | None, Observation]) -> Iterator[str]:
    if expect.same_as and not _is_the_same(earlier[expect.same_as], seen):
        diff = unified(_as_lines(earlier[expect.same_as]), _as_lines(seen))
        yield f"the result differs from that of `{expect.same_as}`\n{diff}"
    if expect.differs_from and _is_the_same(earlier[expect.differs_from], seen):
        if seen.truncated:
            yield f"the output {_TOO_LONG}"
        else:
            yield f"the result is the same as that of `{expect.differs_from}`"


def _is_the_same(one: Observation, other: Observation) -> bool:
    return one.status == other.status and one.text == other.text


def _as_lines(seen: Observation) -> list[str]:
    return [*seen.text.splitlines(), f"[exit {seen.status}]"]


def _json_faults(expect: Expect, seen: Observation) -> Iterator[str]:
    if not expect.is_json and expect.json is None:
        return
    text = seen.stdout.decode(errors="replace")
    values = json_values(text)
    if values is None and seen.truncated:
        yield f"stdout {_TOO_LONG}"
    elif values is None:
        yield f"stdout is not JSON\n{preview(text)}".rstrip()
    elif expect.json is not None and not json_matches([expect.json], values, more_keys=True):
        yield f"the JSON does not hold {expect.json}\n{preview(text)}".rstrip()


def _file_faults(name: str, wanted: FileExpect, file: Observation | None) -> Iterator[str]:
    if file is None:
        if wanted.exists:
            yield f"{name} was not written"
        return
    if not wanted.exists:
        yield f"{name} exists"
        return
    content = file.text
    yield from _text_faults(name, wanted.content, content, file.truncated)
    for part in wanted.contains:
        if part not in content and part not in file.sighted:
            yield f"{name} lacks {part!r}"


def _text_faults(name: str, wanted: str | None, text: str, is_truncated: bool) -> Iterator[str]:
    if wanted is None:
        return
    expected = visible_lines(wanted)
    actual = visible_lines(text)
    if output_matches(expected, actual):
        return
    if is_truncated and DROPPED in text:
        yield f"{name} {_TOO_LONG}"
    else:
        yield f"{name} differs\n{unified(expected, reconcile(expected, actual))}"
