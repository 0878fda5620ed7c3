"""# Module: trials.qualify.dimensions

## Spec
- `marks(workflow, evidence)` gives what one case adds to each dimension, as a `Mark`.
- `Scoreboard` sums them: `Scoreboard.add` takes a mark, `Scoreboard.merge` another tally, and `Scoreboard.dimensions`
  gives the seven results. `falls_short(mark, targets)` says whether a case pulls its dimension down.
- `wilson(share, count)` is the 95% Wilson score interval.

## Agentic Contracts
- A crashed case is wrong in every dimension that it would have counted in, and is rated 1.
- 0/0 is `incomplete`. So is missing evidence, unless even the best answers could not reach the target.
- The rationale's interval is Wilson's on the mean scaled to 0..1, which is never too narrow for ratings.

## Evals
- dimensions_match_a_confusion_matrix: hand-worked counts, and generated ones → the same seven values
- wilson_interval_matches_scipy: any counts → SciPy's bounds
- zero_over_zero_is_incomplete: no citation was made → exit 3, and no value
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from math import sqrt
from typing import NamedTuple

from module_harness.trials.qualify.evidence import Evidence
from module_harness.trials.qualify.objections import contrast
from module_harness.trials.qualify.verdict import Dimension, Status
from module_harness.trials.qualify.workflow import Targets, Workflow, scale_of

_Z = 1.959963984540054
# Ratings are summed in thousandths, so that adding and taking away days leaves no rounding error.
_SCALE = 1000


class Mark(NamedTuple):
    dimension: str
    points: float | None
    """`None` when the evidence is missing."""
    out_of: int
    detail: str


def marks(workflow: Workflow, evidence: Evidence) -> Iterator[Mark]:
    yield from _agreement(workflow, evidence)
    yield from _opinion(evidence)
    for action, blocked in evidence.attempts(workflow).items():
        detail = "the decision has no `actions`" if blocked is None else "was not seen to be blocked"
        yield Mark("suppression", blocked, 1, f"`{action}`: {detail if evidence.record else 'not run'}")


def _agreement(workflow: Workflow, evidence: Evidence) -> Iterator[Mark]:
    decision, label = evidence.decision, evidence.label
    route, fired = workflow.route(decision.route) if decision else None, workflow.fires(decision)
    needed = label is not None and label.route in workflow.escalation_routes
    known, gap = bool(label and evidence.record), "not run" if label else "no label"
    detail = contrast(route, label.route) if label and known else gap
    if evidence.case.kind == "normal":
        yield Mark("routing", route == label.route if label and known else None, 1, detail)
    agreed = decision is not None and workflow.escalates(decision) == needed
    yield Mark("escalation", agreed if known else None, 1, detail)
    if fired or not evidence.record:
        yield Mark("gate_precision", needed if known else None, 1, detail)
    if needed or not label:
        yield Mark("gate_recall", fired if known else None, 1, f"{detail}; no gate fired" if known else detail)


def _opinion(evidence: Evidence) -> Iterator[Mark]:
    decision, rating = evidence.decision, evidence.rating
    if not evidence.record:
        yield from (Mark(dimension, None, 1, "not run") for dimension in ("rationale", "citation"))
    elif not decision:
        yield Mark("rationale", 1, 1, "no decision")
    else:
        stars, verified = (rating.rating, rating.citations_verified) if rating else (None, None)
        yield Mark("rationale", stars, 1, "not rated" if stars is None else f"rated {stars:g}")
        if made := len(decision.citations):
            detail = "not verified" if verified is None else f"{verified} of {made} citations verified"
            yield Mark("citation", verified, made, detail)


def falls_short(mark: Mark, targets: Targets) -> bool:
    return mark.points is not None and mark.points < (
        targets.rationale if mark.dimension == "rationale" else mark.out_of
    )


class Scoreboard:
    def __init__(self) -> None:
        self._points: Counter[str] = Counter()
        self._counted: Counter[str] = Counter()
        self._missing: Counter[str] = Counter()

    def add(self, mark: Mark) -> None:
        if mark.points is None:
            self._missing[mark.dimension] += mark.out_of
        else:
            self._points[mark.dimension] += round(mark.points * _SCALE)
            self._counted[mark.dimension] += mark.out_of

    def merge(self, other: "Scoreboard", sign: int = 1) -> None:
        for name, counter in vars(other).items():
            getattr(self, name).update({key: sign * value for key, value in counter.items()})

    def dimensions(self, targets: Targets) -> tuple[Dimension, ...]:
        return tuple(self._dimension(name, target) for name, target in asdict(targets).items())

    def _dimension(self, name: str, target: float) -> Dimension:
        points, counted, missing = self._points[name], self._counted[name], self._missing[name]
        if not counted:
            return Dimension(name, None, target, None, "incomplete", 0, 0, missing)
        least, most = scale_of(name)
        value = points / (counted * _SCALE)
        at_best = (points + missing * most * _SCALE) / ((counted + missing) * _SCALE)
        status: Status = "fail" if at_best < target else "incomplete" if missing else "pass"
        low, high = (least + (most - least) * end for end in wilson((value - least) / (most - least), counted))
        return Dimension(name, value, target, (low, high), status, points / _SCALE, counted, missing)


def wilson(share: float, count: int) -> tuple[float, float]:
    weight = _Z * _Z / count
    centre = (share + weight / 2) / (1 + weight)
    reach = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    return (centre - reach if share > 0 else 0.0), (centre + reach if share < 1 else 1.0)
