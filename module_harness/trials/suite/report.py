"""# Module: trials.suite.report

Says how a suite's cases went, on stderr and as JSON.

## Spec
- `case_notes(result, rerun)` gives what stderr says of a case: why it failed and how to run it alone, or the warnings
  that its pass hides.
- `totals(results, wall_seconds, column)` counts the passed, failed and prepared cases as `SuiteTotals`, and
  `SuiteTotals.line` says them in words.
- `case_json(result, rerun)` is a case as `--json` shows it, with its details at the top level.

## Agentic Contracts
- `totals` keeps wall time apart from simulated time, which is the sum of a column that the subject wrote.

## Evals
- simulated_time_is_kept_apart: cases report hours of simulated time → two figures in the summary and in JSON
"""

import math
import shlex
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from module_harness.render.printable import printable
from module_harness.trials.expect.matching import visible_lines
from module_harness.trials.runner.run_folder import Result


@dataclass(frozen=True)
class SuiteTotals:
    """The sums of one run of a suite."""

    passed: int
    failed: int
    prepared: int
    wall_seconds: float
    simulated_time: float | None

    def line(self) -> str:
        good = f"{self.prepared} prepared" if self.prepared else f"{self.passed} passed"
        simulated = "" if self.simulated_time is None else f"; simulated time {self.simulated_time:g}"
        return f"{good}, {self.failed} failed in {self.wall_seconds:.1f} s of wall time{simulated}"


def totals(results: Sequence[Result], wall_seconds: float, column: str | None) -> SuiteTotals:
    times = []
    for result in results:
        with suppress(KeyError, ValueError):
            times.append(float(result.details["columns"][column]))
    failed = sum(result.failed for result in results)
    prepared = sum(result.skipped for result in results)
    simulated = sum(times) if times and math.isfinite(sum(times)) else None
    passed = len(results) - failed - prepared
    return SuiteTotals(passed, failed, prepared, round(wall_seconds, 3), simulated)


def case_notes(result: Result, rerun: Sequence[str]) -> Iterator[str]:
    if result.failed:
        why = "\n".join(map(printable, visible_lines(result.message))) or f"the subject graded it {result.grade!r}"
        yield f"{result.id} failed: {textwrap.indent(why, '  ').lstrip()}"
        yield f"  rerun: {_rerun(result, rerun)}"
    else:
        for warning in result.details["warnings"]:
            yield f"warning: {result.id}: {printable(warning)}"


def case_json(result: Result, rerun: Sequence[str]) -> dict[str, Any]:
    fields = {key: value for key, value in asdict(result).items() if key not in ("details", "group", "skipped")}
    return {**fields, **result.details, "rerun": _rerun(result, rerun)}


def _rerun(result: Result, arguments: Sequence[str]) -> str:
    return shlex.join(["module-harness", "run", arguments[0], "--case", result.id, *arguments[1:]])
