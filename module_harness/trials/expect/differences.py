"""# Module: trials.expect.differences

Shows how output differs from what was expected, at a length that a person can read.

## Spec
- `reconcile(expected, actual, matches)` is the actual lines, with each pattern that still holds left in their place.
- `unified(expected, actual)` is a diff of two lists of lines, without file names or line numbers.
- `excerpt(text)` keeps the two ends of a text, 6,000 characters in all, and `preview(text)` a tenth as many.

## Agentic Contracts
- Work is bounded: `unified` compares 2,000 lines from just before the first difference, and `reconcile` keeps no
  pattern when either side has more.

## Evals
- diff_keeps_patterns_that_hold: one stale line between a pattern and `...` → only that line differs
"""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher, unified_diff

from module_harness.trials.expect.matching import has_wildcard, is_ellipsis, line_matches

_MOST_LINES = 2000
_CONTEXT_LINES = 3
_MOST_CHARACTERS = 6000


def reconcile(
    expected: Sequence[str], actual: Sequence[str], matches: Callable[[str, str], bool] = line_matches
) -> list[str]:
    if max(len(expected), len(actual)) > _MOST_LINES:
        return list(actual)
    shown = _with_patterns(expected, actual, matches)
    lines: list[str] = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, expected, shown).get_opcodes():
        old = list(expected[old_start:old_end])
        new = list(actual[new_start:new_end])
        if tag == "equal":
            lines += old
        elif matches is line_matches:
            lines += _with_ellipsis(old, new)
        else:
            lines += new
    return lines


def unified(expected: Sequence[str], actual: Sequence[str]) -> str:
    same = 0
    while same < min(len(expected), len(actual)) and expected[same] == actual[same]:
        same += 1
    start = max(same - _CONTEXT_LINES, 0)
    end = start + _MOST_LINES
    diff = list(unified_diff(expected[start:end], actual[start:end], lineterm="", n=_CONTEXT_LINES))
    # The first lines name two files and a place in them, and there are no files.
    body = ["@@" if line.startswith("@@") else line for line in diff[3:]]
    return excerpt("\n".join(body))


def preview(text: str) -> str:
    return excerpt(text, _MOST_CHARACTERS // 10)


def excerpt(text: str, most: int = _MOST_CHARACTERS) -> str:
    if len(text) <= most:
        return text
    head = text[: most // 2]
    tail = text[-most // 2 :]
    return f"{head}\n[{len(text) - most} characters left out]\n{tail}"


def _with_patterns(expected: Sequence[str], actual: Sequence[str], matches: Callable[[str, str], bool]) -> list[str]:
    """The actual lines, each spelt as the expected pattern that it matches, if there is one."""
    literal = set(expected)
    printed = set(actual)
    unprinted = [line for line in expected if line not in printed and not is_ellipsis(line)]
    # Cram also matches text that is not ASCII with its escaped form.
    patterns = [line for line in unprinted if has_wildcard(line) or not line.isascii()]
    shown = []
    for line in actual:
        if line in literal:
            shown.append(line)
        else:
            matching = (pattern for pattern in patterns if matches(pattern, line))
            shown.append(next(matching, line))
    return shown


def _with_ellipsis(old: list[str], new: list[str]) -> list[str]:
    """The new lines, with the old ones' one `...` in place of those that it stood for."""
    gaps = [index for index, line in enumerate(old) if is_ellipsis(line)]
    if len(gaps) != 1 or len(new) < len(old) - 1:
        return new
    before = gaps[0]
    after = len(old) - before - 1
    return [*new[:before], old[before], *new[len(new) - after :]]
