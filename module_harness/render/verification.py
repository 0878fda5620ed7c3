"""# Module: render.verification

Shows the result of `verify` in a terminal.

## Spec
- `render_verification(verification, root)` lists the evals that did not pass, the failed ones last, then the counts.

## Agentic Contracts
- `render_verification` gives paths from the working folder, and names at most five failed cases of an eval.

## Evals
- verify_text_names_the_failed_case: one failing parameter → the eval, its test's line and that parameter
"""

from collections import Counter

from module_harness.model.verification import EvalResult, Status, Verification
from module_harness.render.printable import printable
from module_harness.render.text import counted, percent, shown_place

_ORDER: tuple[Status, ...] = ("no_test", "not_run", "skipped", "failed")
_MOST_FAILURES = 5
_INDENT = " " * 11


def render_verification(verification: Verification, root: str) -> str:
    lines = []
    for status in _ORDER:
        for result in verification.evals:
            if result.status == status:
                lines += _lines(result, root)
    if lines:
        lines.append("")
    lines.append(_summary(verification))
    for doubt in verification.doubts:
        lines.append(f"The evidence is incomplete: {doubt}.")
    return "\n".join(map(printable, lines))


def _summary(verification: Verification) -> str:
    counts = Counter(result.status for result in verification.evals)
    summary = f"Evals passed: {counts['passed']}/{len(verification.evals)} ({percent(verification.passed_ratio)})"
    for status in reversed(_ORDER):
        if counts[status]:
            summary += f", {counts[status]} {_worded(status)}"
    return f"{summary}; from {counted(verification.cases, 'test case')}."


def _lines(result: EvalResult, root: str) -> list[str]:
    heading = f"{_worded(result.status):<9}{shown_place(root, result.file, result.line)}: {result.name}"
    if result.test:
        heading += f" ({shown_place(root, result.test.file, result.test.line)})"
    lines = [heading]
    for failure in result.failures[:_MOST_FAILURES]:
        lines.append(_INDENT + failure)
    if len(result.failures) > _MOST_FAILURES:
        lines.append(f"{_INDENT}and {len(result.failures) - _MOST_FAILURES} more")
    return lines


def _worded(status: str) -> str:
    return status.replace("_", " ")
