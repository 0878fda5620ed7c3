r"""# Module: trials.manual.cram

Reads cram's `.t` files, and writes and compares output as cram does.

## Spec
- `read_cram(path, text)` turns a `.t` file into a `Document`, and notes on a step the indented lines that follow no
  command.
- `cram_lines(output, status)` writes a step's result as a `.t` file shows it, with `(esc)`, `(no-eol)` and `[N]`.
- `cram_line_matches(pattern, line)` compares one such line: literally, by `(esc)`, `(re)` or `(glob)`.
- `cram_environment(test, folder)` gives the variables that cram sets, and `SKIP_STATUS` is the exit that skips a file.

## Agentic Contracts
- As in cram, `cram_lines` trims nothing, and `cram_line_matches` tries a pattern on the escaped line.

## Evals
- cram_verdicts_by_example: escapes, patterns, statuses and misplaced output → the verdict that cram gives
- any_output_can_be_written_as_cram: arbitrary bytes → printable lines that match themselves
"""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

from module_harness.trials.expect.matching import glob_matches, regex_matches
from module_harness.trials.manual.model import Document, OutputPlace, ShownStep

SKIP_STATUS = 80

_MARGIN = "  "
_PROMPT = "  $ "
_CONTINUATION = "  > "
_UNPRINTABLE = re.compile(rb"[^\x20-\x7e]")
_ESCAPED = re.compile(r"\\(x[0-9a-fA-F]{2}|[0-7]{1,3}|[\\abfnrtv'\"])")


def read_cram(path: str, text: str) -> Document:
    lines = text.removesuffix("\n").split("\n")
    starts = [index for index, line in enumerate(lines) if line.startswith(_PROMPT)]
    steps = [_step(lines, start, end) for start, end in pairwise([*starts, len(lines)])]
    if steps:
        steps[0] = replace(steps[0], misplaced=_indented(lines, 0, starts[0]) + steps[0].misplaced)
    return Document(path, text, "cram", tuple(steps))


def cram_lines(output: bytes, status: int | None) -> list[str]:
    lines = []
    for piece in output.splitlines(keepends=True):
        line = piece[:-1] if piece.endswith(b"\n") else piece + b" (no-eol)"
        if _UNPRINTABLE.search(line):
            line = line.decode("latin-1").encode("unicode_escape") + b" (esc)"
        lines.append(line.decode())
    if status:
        lines.append(f"[{status}]")
    return lines


def cram_line_matches(pattern: str, line: str) -> bool:
    if pattern == line or _unescaped(pattern) == _unescaped(line):
        return True
    if pattern.endswith(" (re)"):
        return regex_matches(pattern.removesuffix(" (re)"), line)
    return pattern.endswith(" (glob)") and glob_matches(pattern.removesuffix(" (glob)"), line)


def cram_environment(test: str, folder: str) -> dict[str, str]:
    return {
        **dict.fromkeys(("LANG", "LANGUAGE", "LC_ALL"), "C"),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), f"{folder}/tmp"),
        **dict.fromkeys(("CDPATH", "GREP_OPTIONS"), ""),
        "TZ": "GMT",
        "COLUMNS": "80",
        "CRAMTMP": folder,
        "TESTDIR": str(PurePosixPath(test).parent),
        "TESTFILE": PurePosixPath(test).name,
        "TESTSHELL": "/bin/sh",
    }


def _step(lines: list[str], start: int, end: int) -> ShownStep:
    continuations = [line.removeprefix(_CONTINUATION) for line in lines[start:end] if line.startswith(_CONTINUATION)]
    command = "\n".join([lines[start].removeprefix(_PROMPT), *continuations])
    output_start = start + 1
    while output_start < end and lines[output_start].startswith(_CONTINUATION):
        output_start += 1
    output_end = output_start
    while output_end < end and _is_output(lines[output_end]):
        output_end += 1
    expected = tuple(line.removeprefix(_MARGIN) for line in lines[output_start:output_end])
    place = OutputPlace(output_start, output_end, _MARGIN)
    return ShownStep(start + 1, command, place, expected, misplaced=_indented(lines, output_end, end))


def _is_output(line: str) -> bool:
    return line.startswith(_MARGIN) and not line.startswith(_CONTINUATION)


def _indented(lines: list[str], start: int, end: int) -> tuple[int, ...]:
    return tuple(index + 1 for index in range(start, end) if lines[index].startswith(_MARGIN))


def _unescaped(line: str) -> str:
    """The line's bytes, one a character."""
    text = line.encode(errors="surrogateescape").decode("latin-1")
    if not text.endswith(" (esc)"):
        return text
    text = text.removesuffix(" (esc)")
    return _ESCAPED.sub(lambda found: found[0].encode().decode("unicode_escape"), text)
