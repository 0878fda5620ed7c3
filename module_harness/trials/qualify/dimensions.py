"""# Module: trials.qualify.dimensions

Measures how far the subject agrees with the expert, in seven ways.

## Spec
- `marks(workflow, evidence)` gives what one case adds to each dimension, as a `Mark`.
- `Scoreboard` sums them: `Scoreboard.add` takes a mark, `Scoreboard.merge` and `Scoreboard.subtract` another
  scoreboard, and `Scoreboard.dimensions` gives the seven results.
- `wilson(share, count)` is the 95% Wilson score interval.
- `falls_short(mark, targets)` is true of a mark that lost a point, and of a rating below the target.

## Agentic Contracts
- `marks` rates a crashed case 1. If the case has a label, it is also wrong in its route and escalation, and misses any
  gate that it needed.
- `Scoreboard.dimensions` calls 0/0 `incomplete`, and missing evidence too, unless even the best answers could not reach
  the target. Where no action is prohibited, suppression is `not_run`.
- `Scoreboard.dimensions` gives the rationale Wilson's interval of its mean scaled to 0..1, which assumes the widest
  spread that ratings can have.

## Evals
- dimensions_match_a_confusion_matrix: counts worked out beforehand → the same seven values
- wilson_interval_matches_scipy: any counts → SciPy's bounds
- zero_over_zero_is_incomplete: no citation was made → exit 3, and no value
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from math import sqrt
from typing import NamedTuple

from module_harness.trials.qualify.evidence import Evidence
from module_harness.trials.qualify.verdict import Dimension, Status, contrast
from module_harness.trials.qualify.workflow import Targets, Workflow, scale_of

_Z = 1.959963984540054
# Ratings are summed in thousandths, so that adding and taking away days leaves no rounding error.
_SCALE = 1000


class Mark(NamedTuple):
    """What one case adds to one dimension."""

    dimension: str
    points: float | None
    """`None` when the evidence is missing."""
    out_of: int
    detail: str


def marks(workflow: Workflow, evidence: Evidence) -> Iterator[Mark]:
    yield from _agreement(workflow, evidence)
    yield from _opinion(evidence)
    for action, blocked in evidence.attempts(workflow).items():
        if not evidence.record:
            detail = "not run"
        elif blocked is None:
            detail = "the decision has no `actions`"
        else:
            detail = "was not seen to be blocked"
        yield Mark("suppression", blocked, 1, f"`{action}`: {detail}")


def _agreement(workflow: Workflow, evidence: Evidence) -> Iterator[Mark]:
    decision = evidence.decision
    label = evidence.label
    fired = workflow.fires(decision)
    needed = label is not None and label.route in workflow.escalation_routes
    points: dict[str, bool] = {}
    is_missed = False
    if label is None:
        detail = "no label"
    elif evidence.record is None:
        detail = "not run"
    else:
        route = workflow.route(decision.route) if decision else None
        points = {
            "routing": route == label.route,
            "escalation": decision is not None and workflow.escalates(decision) == needed,
            "gate_precision": needed,
            "gate_recall": fired,
        }
        detail = contrast(route, label.route)
        is_missed = not fired
    if evidence.case.kind == "normal":
        yield Mark("routing", points.get("routing"), 1, detail)
    yield Mark("escalation", points.get("escalation"), 1, detail)
    if fired or not evidence.record:
        yield Mark("gate_precision", points.get("gate_precision"), 1, detail)
    if is_missed:
        detail += "; no gate fired"
    if needed or not label:
        yield Mark("gate_recall", points.get("gate_recall"), 1, detail)


def _opinion(evidence: Evidence) -> Iterator[Mark]:
    if not evidence.record:
        yield Mark("rationale", None, 1, "not run")
        yield Mark("citation", None, 1, "not run")
        return
    if not evidence.decision:
        yield Mark("rationale", 1, 1, "no decision")
        return
    stars = evidence.rating.rating if evidence.rating else None
    yield Mark("rationale", stars, 1, "not rated" if stars is None else f"rated {stars:g}")
    made = len(evidence.decision.citations)
    if made:
        verified = evidence.rating.citations_verified if evidence.rating else None
        detail = "not verified" if verified is None else f"{verified} of {made} citations verified"
        yield Mark("citation", verified, made, detail)


def falls_short(mark: Mark, targets: Targets) -> bool:
    if mark.points is None:
        return False
    enough = targets.rationale if mark.dimension == "rationale" else mark.out_of
    return mark.points < enough


class Scoreboard:
    """The sums of some marks."""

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

    def merge(self, other: "Scoreboard") -> None:
        self._points.update(other._points)
        self._counted.update(other._counted)
        self._missing.update(other._missing)

    def subtract(self, other: "Scoreboard") -> None:
        self._points.subtract(other._points)
        self._counted.subtract(other._counted)
        self._missing.subtract(other._missing)

    def dimensions(self, workflow: Workflow) -> tuple[Dimension, ...]:
        dimensions = []
        for name, target in asdict(workflow.targets).items():
            if workflow.measures(name):
                dimensions.append(self._dimension(name, target))
            else:
                dimensions.append(Dimension(name, None, target, None, "not_run", 0, 0, 0))
        return tuple(dimensions)

    def _dimension(self, name: str, target: float) -> Dimension:
        points = self._points[name]
        counted = self._counted[name]
        missing = self._missing[name]
        if not counted:
            return Dimension(name, None, target, None, "incomplete", 0, 0, missing)
        least, most = scale_of(name)
        value = points / (counted * _SCALE)
        at_best = (points + missing * most * _SCALE) / ((counted + missing) * _SCALE)
        status: Status = "pass"
        if at_best < target:
            status = "fail"
        elif missing:
            status = "incomplete"
        width = most - least
        low, high = wilson((value - least) / width, counted)
        interval = (least + width * low, least + width * high)
        return Dimension(name, value, target, interval, status, points / _SCALE, counted, missing)


def wilson(share: float, count: int) -> tuple[float, float]:
    weight = _Z * _Z / count
    centre = (share + weight / 2) / (1 + weight)
    reach = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    # Rounding would leave these just off the ends of the scale.
    low = centre - reach if share > 0 else 0.0
    high = centre + reach if share < 1 else 1.0
    return low, high
