"""# Module: render.verification

## Spec
- `render_verification(verification, root)` lists the evals that did not pass, the failed ones last, then the counts.

## Agentic Contracts
- Paths are from the working folder, so a terminal can open them.

## Evals
- verify_text_names_the_failed_case: one failing parameter → the eval, its test's line and that parameter
"""

import os
from collections import Counter

from module_harness.model.verification import EvalResult, Status, Verification
from module_harness.render.printable import printable
from module_harness.render.text import counted, percent

_ORDER: tuple[Status, ...] = ("no_test", "not_run", "skipped", "failed")
_MOST_FAILURES = 5


def render_verification(verification: Verification, root: str) -> str:
    evals = verification.evals
    lines = [line for status in _ORDER for each in evals if each.status == status for line in _lines(each, root)]
    counts = Counter(each.status for each in evals)
    rest = (f"{counts[status]} {_worded(status)}" for status in reversed(_ORDER) if counts[status])
    passed = f"Evals passed: {counts['passed']}/{len(evals)} ({percent(verification.passed_ratio)})"
    lines += [""] * bool(lines)
    lines.append(", ".join([passed, *rest]) + f"; from {counted(verification.cases, 'test case')}.")
    lines += (f"The evidence is incomplete: {each}." for each in verification.doubts)
    return "\n".join(map(printable, lines))


def _lines(result: EvalResult, root: str) -> list[str]:
    def place(file: str, line: int) -> str:
        return f"{os.path.relpath(os.path.join(root, file))}:{line}"

    test = f" ({place(result.test.file, result.test.line)})" if result.test else ""
    failures = list(result.failures[:_MOST_FAILURES])
    if more := len(result.failures) - len(failures):
        failures.append(f"and {more} more")
    heading = f"{_worded(result.status):<9}{place(result.file, result.line)}: {result.name}{test}"
    return [heading, *(f"{'':<11}{each}" for each in failures)]


def _worded(status: str) -> str:
    return status.replace("_", " ")
