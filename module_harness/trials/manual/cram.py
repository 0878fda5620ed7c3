r"""# Module: trials.manual.cram

## Spec
- `read_cram(path, text)` turns a `.t` file into a `Document`.
- `cram_lines(output, status)` writes a step's result as a `.t` file shows it, with `(esc)`, `(no-eol)` and `[N]`.
- `cram_line_matches(pattern, line)` compares one such line: literally, by `(esc)`, `(re)` or `(glob)`.
- `cram_environment(test, folder)` gives the variables that cram sets, and `SKIP_STATUS` is the exit that skips a file.

## Agentic Contracts
- Verdicts are cram's, to the byte: nothing is trimmed, and a pattern is tried on the escaped line.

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

_UNPRINTABLE = re.compile(rb"[^\x20-\x7e]")
_ESCAPED = re.compile(r"\\(x[0-9a-fA-F]{2}|[0-7]{1,3}|[\\abfnrtv'\"])")


def read_cram(path: str, text: str) -> Document:
    lines = text.removesuffix("\n").split("\n")
    starts = [index for index, line in enumerate(lines) if line.startswith("  $ ")]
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
    return [*lines, f"[{status}]"] if status else lines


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
    command = [lines[start][4:], *(line[4:] for line in lines[start:end] if line.startswith("  > "))]
    first = next((n for n in range(start + 1, end) if not lines[n].startswith("  > ")), end)
    last = next((n for n in range(first, end) if not lines[n].startswith("  ") or lines[n].startswith("  > ")), end)
    expected = tuple(line[2:] for line in lines[first:last])
    return ShownStep(
        start + 1, "\n".join(command), OutputPlace(first, last, "  "), expected, misplaced=_indented(lines, last, end)
    )


def _indented(lines: list[str], start: int, end: int) -> tuple[int, ...]:
    return tuple(index + 1 for index in range(start, end) if lines[index].startswith("  "))


def _unescaped(line: str) -> str:
    """The line's bytes, one a character."""
    text = line.encode(errors="surrogateescape").decode("latin-1")
    if not text.endswith(" (esc)"):
        return text
    return _ESCAPED.sub(lambda found: found[0].encode().decode("unicode_escape"), text.removesuffix(" (esc)"))
