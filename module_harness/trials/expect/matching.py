"""# Module: trials.expect.matching

Decides whether output is what a page or a suite shows, wildcards included.

## Spec
- `visible_lines(text)` is output as a reader sees it: no colour, trailing space, or blank lines at either end.
- `output_matches(expected, actual)` compares such lines: literally, as JSON, then with wildcards.
- `line_matches(pattern, line)` tries one line: `...` and `[..]` stand for any text, and a last word `(re)` or `(glob)`
  makes it a regular expression or a glob. `is_ellipsis(line)` is true of a line that stands for any lines.
- `has_wildcard(line)` is true of a line with any of those.
- `glob_matches(pattern, text)` knows `*`, `?` and backslash; `regex_matches` is false for a broken pattern.
- `json_values(text)` gives the JSON values in a text, each starting on a line of its own, or None.
  `json_matches(wanted, value)` compares two, with wildcards in the wanted strings.

## Agentic Contracts
- In `output_matches`, `...` and globs cost at most the pattern's length times the output's. A `(re)` line goes to `re`,
  which has no such bound.
- For `json_matches` the order of keys is free, `1` is `1.0`, and `true` is not `1`.

## Evals
- output_matching_by_example: each wildcard, colour and JSON → matches what it should, and no near miss
- any_output_matches_itself: arbitrary text → it matches, and so does any span replaced by `...`
"""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

_Part = TypeVar("_Part")

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_INLINE_WILDCARD = re.compile(r"\[\.\.\.?\]|\.\.\.|…")
_GLOB_PART = re.compile(r"\\[*?\\]|.", re.DOTALL)
_NOT_SPACE = re.compile(r"\S")


def visible_lines(text: str) -> list[str]:
    # A terminal shows only what follows the last carriage return, as with a progress bar.
    lines = (line.rstrip().rpartition("\r")[2] for line in _ESCAPE.sub("", text).split("\n"))
    shown = "\n".join(lines).strip("\n")
    return shown.split("\n") if shown else []


def output_matches(expected: Sequence[str], actual: Sequence[str]) -> bool:
    if list(expected) == list(actual):
        return True
    wanted = json_values("\n".join(expected))
    # A bare number or word is text: 1.10 is not version 1.1.
    is_document = wanted is not None and all(isinstance(value, dict | list) for value in wanted)
    if is_document and json_matches(wanted, json_values("\n".join(actual))):
        return True
    pattern = [None if is_ellipsis(line) else line for line in expected]
    return _sequence_matches(pattern, actual, line_matches)


def is_ellipsis(line: str) -> bool:
    return line.strip() in ("...", "…", "[...]")


def has_wildcard(line: str) -> bool:
    return line.rstrip().endswith((" (re)", " (glob)")) or bool(_INLINE_WILDCARD.search(line))


def line_matches(pattern: str, line: str) -> bool:
    if pattern == line or pattern == line.expandtabs():
        return True
    if pattern.endswith(" (re)"):
        expression = pattern.removesuffix(" (re)")
        # Flags such as `(?i)` must come first, so they cannot go in a group.
        has_flags = expression.startswith("(?")
        return regex_matches(f"(?:{expression})", line) or (has_flags and regex_matches(expression, line))
    if pattern.endswith(" (glob)"):
        return glob_matches(pattern.removesuffix(" (glob)"), line)
    first, *others = _INLINE_WILDCARD.split(pattern)
    if not others or not line.startswith(first):
        return False
    position = len(first)
    for piece in others[:-1]:
        position = line.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return line.endswith(others[-1], position)


def regex_matches(pattern: str, text: str) -> bool:
    try:
        return re.match(pattern + r"\Z", text) is not None
    except (re.error, OverflowError, RecursionError):
        return False


def glob_matches(pattern: str, text: str) -> bool:
    parts = [None if part == "*" else part for part in _GLOB_PART.findall(pattern)]
    return _sequence_matches(parts, text, _glob_part_matches)


def json_values(text: str) -> list[Any] | None:
    # NaN and Infinity are not JSON, and `int` refuses them.
    decoder = json.JSONDecoder(parse_constant=int)
    position = 0
    values: list[Any] = []
    try:
        start = _NOT_SPACE.search(text)
        while start:
            if values and "\n" not in text[position : start.start()]:
                return None
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
            start = _NOT_SPACE.search(text, position)
    except (ValueError, RecursionError):
        return None
    return values or None


def json_matches(wanted: Any, value: Any, more_keys: bool = False) -> bool:
    if isinstance(wanted, dict) and isinstance(value, dict):
        same_keys = wanted.keys() <= value.keys() if more_keys else wanted.keys() == value.keys()
        return same_keys and all(json_matches(item, value[key], more_keys) for key, item in wanted.items())
    if isinstance(wanted, list) and isinstance(value, list):
        pairs = zip(wanted, value, strict=False)
        return len(wanted) == len(value) and all(json_matches(*pair, more_keys) for pair in pairs)
    if isinstance(wanted, str) and isinstance(value, str):
        return line_matches(wanted, value)
    return bool(wanted == value) and isinstance(wanted, bool) == isinstance(value, bool)


def _glob_part_matches(part: str, character: str) -> bool:
    # The last character of an escaped part is the one that it stands for.
    return part == "?" or part[-1] == character


def _sequence_matches(
    pattern: Sequence[_Part | None], items: Sequence[str], matches: Callable[[_Part, str], bool]
) -> bool:
    """None stands for any run of items. Only the latest one ever needs to take more."""
    part = 0
    item = 0
    # Where the pattern goes on after the latest None, and where the items that it has taken end.
    resume_part: int | None = None
    resume_item = 0
    while item < len(items):
        has_more = part < len(pattern)
        wanted = pattern[part] if has_more else None
        if wanted is not None and matches(wanted, items[item]):
            part += 1
            item += 1
        elif has_more and wanted is None:
            part += 1
            resume_part = part
            resume_item = item
        elif resume_part is not None:
            resume_item += 1
            part = resume_part
            item = resume_item
        else:
            return False
    return all(wanted is None for wanted in pattern[part:])
