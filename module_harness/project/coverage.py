"""# Module: project.coverage

Presents assessments as `inventory` and `coverage` print them.

## Spec
- `measure_coverage(parts, suggest)` gives each eval of the asked files with its test, the modules that have no harness,
  and the metrics.
- `take_inventory(parts)` only lists the evals, and seeks no tests.

## Agentic Contracts
- In `measure_coverage`, a module's `file` is its path as typed; a test's is its path from the project root.

## Evals
- coverage_names_the_test_and_rule: matched eval → file, name, line and rule
- tests_outside_the_folder_are_found: `coverage src` → tests under `tests/`
"""

from collections.abc import Sequence

from module_harness.analysis.metrics import add_up, metrics_of, ratio
from module_harness.model.digest import AssessedEval
from module_harness.model.results import Coverage, EvalCoverage, InventoryItem, ModuleCoverage
from module_harness.project.assess import Assessment, assess
from module_harness.project.scan import Part


def take_inventory(parts: Sequence[Part]) -> list[InventoryItem]:
    items = []
    for part in parts:
        for path, digest in assess(part).digests.items():
            summary = digest.summary
            if summary is None:
                continue
            typed = part.selection.files[path]
            for written in summary.evals:
                items.append(InventoryItem(written.description, written.name, typed, summary.module, written.line))
    if len(parts) > 1:
        items.sort(key=lambda item: item.file)
    return items


def measure_coverage(parts: Sequence[Part], *, suggest: bool) -> Coverage:
    assessments = [assess(part) for part in parts]
    modules = []
    without_harness = []
    for part, assessment in zip(parts, assessments, strict=True):
        typed = part.selection.files
        for path, evals in assessment.evals.items():
            summary = assessment.digests[path].summary
            assert summary is not None
            rows = [_eval_coverage(assessment, path, assessed, suggest) for assessed in evals]
            modules.append(ModuleCoverage(typed[path], summary.module, tuple(rows)))
        without_harness += [typed[path] for path in _without_harness(assessment)]
    if len(parts) > 1:
        modules.sort(key=lambda module: module.file)
        without_harness.sort()
    totals = add_up([assessment.totals_of_names for assessment in assessments])
    metrics = metrics_of(totals)
    committed_covered = totals.evals_covered - totals.aspirational_covered
    return Coverage(
        completeness=metrics.completeness,
        coverage_ratio=metrics.coverage_ratio,
        committed_coverage_ratio=ratio(committed_covered, totals.evals - totals.aspirational),
        drift_score=metrics.drift_score,
        evals_covered=totals.evals_covered,
        evals_total=totals.evals,
        modules_total=totals.modules,
        modules_with_harness=totals.modules_with_harness,
        modules=tuple(modules),
        without_harness=tuple(without_harness),
    )


def _eval_coverage(assessment: Assessment, path: str, assessed: AssessedEval, suggest: bool) -> EvalCoverage:
    written = assessed.written
    test = assessment.matched_test(assessed)
    suggestion = None
    if suggest and test is None:
        nearest = assessment.lookup.tests.suggest(path, written.name)
        if nearest:
            _, nearest_test = nearest
            suggestion = nearest_test.name
    is_covered = test is not None
    return EvalCoverage(
        written.name,
        is_covered,
        written.description,
        written.line,
        written.aspirational,
        test,
        suggestion,
        assessed.state,
    )


def _without_harness(assessment: Assessment) -> list[str]:
    required = assessment.required
    modules = []
    for path, digest in assessment.digests.items():
        if (digest.role == "module" or path in required) and not digest.has_harness:
            modules.append(path)
    return modules
