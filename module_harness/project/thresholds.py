"""# Module: project.thresholds

Holds the metrics against their limits.

## Spec
- `missed_thresholds(assessed, asked)` words each limit that is missed: those that were asked for, and those in the
  settings of each project that was checked whole.

## Agentic Contracts
- In `missed_thresholds`, a limit that was asked for replaces the settings' own, and a project's limits cover the
  projects inside it too.
- `missed_thresholds` takes a limit on drift as missed if there is no drift to measure. With no file at all, it misses
  nothing.
- To `missed_thresholds`, a typed eval needs no test, so one that has none does not count against the least coverage.

## Evals
- thresholds_hold_for_the_whole_project: setting missed → exit 1, but not for one named file
- threshold_that_cannot_be_measured_is_missed: a limit on drift, and no harness → exit 1
- typed_eval_does_not_miss_the_least_coverage: only a typed eval, `--min-coverage 1` → a pass
"""

from collections.abc import Sequence

from module_harness.analysis.metrics import add_up, metrics_of, ratio
from module_harness.model.results import Totals
from module_harness.project.assess import Assessment
from module_harness.project.scan import Part
from module_harness.workspace.settings import Thresholds


def missed_thresholds(assessed: Sequence[tuple[Part, Assessment]], asked: Thresholds) -> list[str]:
    missed = _missed(add_up([assessment.totals for _, assessment in assessed]), asked)
    replaced = {name: None for name, limit in asked._asdict().items() if limit is not None}
    for part, assessment in assessed:
        if not part.selection.is_whole:
            continue
        inside = [inner.totals for _, inner in assessed if inner.prefix.startswith(part.prefix)]
        where = f" in {part.prefix}" if part.prefix else ""
        limits = assessment.settings.thresholds._replace(**replaced)
        missed += [message + where for message in _missed(add_up(inside), limits)]
    return missed


def _missed(totals: Totals, limits: Thresholds) -> list[str]:
    if not totals.files:
        return []
    metrics = metrics_of(totals)
    missed = []
    coverage = _coverage_to_gate(totals)
    if limits.min_coverage is not None and coverage < limits.min_coverage:
        message = f"coverage {coverage:.4g} is below the minimum of {limits.min_coverage:g}"
        if totals.aspirational > totals.aspirational_covered:
            message += ", with aspirational evals counted"
        missed.append(message)
    if limits.max_drift is not None:
        if metrics.drift_score is None:
            missed.append(
                f"drift is limited to {limits.max_drift:g}, but no module with a harness has symbols to measure"
            )
        elif metrics.drift_score > limits.max_drift:
            missed.append(f"drift {metrics.drift_score:.4g} is above the maximum of {limits.max_drift:g}")
    if limits.min_completeness is not None and metrics.completeness < limits.min_completeness:
        missed.append(f"completeness {metrics.completeness:.4g} is below the minimum of {limits.min_completeness:g}")
    if limits.min_confirmed is not None and metrics.confirmed_ratio < limits.min_confirmed:
        missed.append(f"confirmed share {metrics.confirmed_ratio:.4g} is below the minimum of {limits.min_confirmed:g}")
    return missed


def _coverage_to_gate(totals: Totals) -> float:
    if totals.evals and totals.evals == totals.evals_measured:
        return 1.0
    return ratio(totals.evals_covered, totals.evals - totals.evals_measured)
