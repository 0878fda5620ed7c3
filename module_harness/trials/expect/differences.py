"""# Module: trials.expect.differences

## Spec
- `reconcile(expected, actual, matches)` is the actual lines, with each pattern that still holds left in their place.
- `unified(expected, actual)` is a diff of two lists of lines. `excerpt(text)` cuts a text to a page, and
  `preview(text)` to a few lines.

## Agentic Contracts
- Work and output are bounded: a flood of lines is compared only in part.

## Evals
- diff_keeps_patterns_that_hold: one stale line between a pattern and `...` → only that line differs
"""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher, unified_diff

from module_harness.trials.expect.matching import has_wildcard, is_ellipsis, line_matches

_MOST_LINES = 2000
_MOST_CHARACTERS = 6000


def reconcile(
    expected: Sequence[str], actual: Sequence[str], matches: Callable[[str, str], bool] = line_matches
) -> list[str]:
    if max(len(expected), len(actual)) > _MOST_LINES:
        return list(actual)
    literal, printed = set(expected), set(actual)
    unprinted = (line for line in expected if line not in printed and not is_ellipsis(line))
    # Cram also matches text that is not ASCII with its escaped form.
    patterns = [line for line in unprinted if has_wildcard(line) or not line.isascii()]
    shown = [
        line if line in literal else next((pattern for pattern in patterns if matches(pattern, line)), line)
        for line in actual
    ]
    lines: list[str] = []
    for tag, start, end, first, last in SequenceMatcher(None, expected, shown).get_opcodes():
        old, new = list(expected[start:end]), list(actual[first:last])
        gaps = [index for index, line in enumerate(old) if is_ellipsis(line)]
        if tag == "equal":
            lines += old
        elif matches is line_matches and len(gaps) == 1 and len(new) >= len(old) - 1:
            after = len(old) - gaps[0] - 1
            lines += [*new[: gaps[0]], old[gaps[0]], *new[len(new) - after :]]
        else:
            lines += new
    return lines


def unified(expected: Sequence[str], actual: Sequence[str]) -> str:
    same = next((n for n, pair in enumerate(zip(expected, actual, strict=False)) if pair[0] != pair[1]), None)
    start = max((min(len(expected), len(actual)) if same is None else same) - 3, 0)
    old, new = (lines[start : start + _MOST_LINES] for lines in (expected, actual))
    diff = list(unified_diff(old, new, lineterm=""))[3:]
    return excerpt("\n".join("@@" if line.startswith("@@") else line for line in diff))


def preview(text: str) -> str:
    return excerpt(text, _MOST_CHARACTERS // 10)


def excerpt(text: str, most: int = _MOST_CHARACTERS) -> str:
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[{len(text) - most} characters left out]\n{text[-most // 2 :]}"
