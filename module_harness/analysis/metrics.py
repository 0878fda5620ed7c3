"""# Module: analysis.metrics

Adds up what was assessed, and turns the counts into ratios.

## Spec
- `count(digests, evals, required)` adds up the files, modules, evals and symbols of one project, and
  `add_up(totals)` those of several. The record is not read here, so `count` has no entry as tracked.
- `metrics_of(totals)` gives coverage, drift, completeness and the confirmed share.
  `ratio(part, whole)` is 0.0 on an empty whole.

## Agentic Contracts
- `count` takes a test, generated, empty or data file for a module only if it has a harness or the settings require one.
- `metrics_of` gives a drift of None, never 0, when no module's symbols were read.

## Evals
- only_real_modules_count: test, generated and empty files without a block → not in the total
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from itertools import chain

from module_harness.model.digest import AssessedEval, Digest
from module_harness.model.results import Metrics, Totals


def count(
    digests: Mapping[str, Digest], evals: Mapping[str, Sequence[AssessedEval]], required: Collection[str]
) -> Totals:
    summaries = {path: digest.summary for path, digest in digests.items() if digest.summary}
    harnesses = {path: summary for path, summary in summaries.items() if summary.is_harness}
    measured = [summary for summary in harnesses.values() if summary.symbols is not None]
    roles = Counter([digest.role for digest in digests.values()])
    other_modules = [path for path in {*harnesses, *required} if digests[path].role != "module"]
    checked_data = [path for path in {*summaries, *required} if digests[path].role == "data"]
    all_evals = list(chain.from_iterable(evals.values()))
    states = Counter([assessed.state for assessed in all_evals])
    aspirational = [assessed for assessed in all_evals if assessed.written.aspirational]
    return Totals(
        files=len(digests) - roles["data"] - roles["unknown"] + len(checked_data),
        modules=roles["module"] + len(other_modules),
        modules_with_harness=len(harnesses),
        evals=len(all_evals),
        evals_covered=states["covered"] + states["skipped"],
        aspirational=len(aspirational),
        aspirational_covered=sum(assessed.match is not None for assessed in aspirational),
        symbols=sum(summary.symbols or 0 for summary in measured) if measured else None,
        unmentioned=sum(summary.unmentioned for summary in measured),
        evals_measured=states["measured"],
        entries=sum(len(summary.entry_ids) for summary in summaries.values()),
        entries_tracked=0,
        entries_confirmed=0,
    )


def add_up(totals: Sequence[Totals]) -> Totals:
    sums = {}
    for field in fields(Totals):
        counts = [getattr(part, field.name) for part in totals]
        known = [number for number in counts if number is not None]
        sums[field.name] = sum(known) if known else None
    return Totals(**sums)  # type: ignore[arg-type]


def metrics_of(totals: Totals) -> Metrics:
    drift_score = None
    if totals.symbols is not None:
        drift_score = ratio(totals.unmentioned, totals.symbols)
    return Metrics(
        coverage_ratio=ratio(totals.evals_covered, totals.evals),
        drift_score=drift_score,
        completeness=ratio(totals.modules_with_harness, totals.modules),
        confirmed_ratio=ratio(totals.entries_confirmed, totals.entries),
    )


def ratio(part: int, whole: int) -> float:
    if not whole:
        return 0.0
    return part / whole
