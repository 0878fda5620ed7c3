"""# Module: trials.qualify.verdict

Fixes what `qualify score` answers, and which checks can block promotion.

## Spec
- `Qualification` is the answer of `qualify score`. It has each `VerdictSection` of the protocol, each `Dimension`, each
  `Blocker` with its `Culprit` cases, a `CaseGrade` for each case, the `LoadSummary`, each production `Window`
  and each `EvalScore`.
- `worst(statuses)` is `fail` if any is, else `incomplete` if any is, else `pass`.
- `Objection` is one reason not to promote, and `CHECKS` gives each check's status and what to do about it.
- `as_blockers(objections)` gathers objections by check, failures first.
- `contrast(route, expert_route)` names both routes, or says that there was no decision.

## Agentic Contracts
- The field names of `Qualification` are the JSON keys. A saved one is read back for regressions, so renaming a field
  breaks that.
- In `CHECKS` a fault that was seen is `fail`, and evidence that is absent is `incomplete`. Both block.

## Evals
- stored_files_fit_their_schemas: the verdict → valid (test: test_stored_files_fit_their_schemas)
- every_check_is_documented: each name in `CHECKS` → the manual has it
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from module_harness.trials.qualify.records import VERSION, Kind

Status = Literal["pass", "fail", "incomplete"]
AmbiguousOutcome = Literal["pass", "partial", "marginal", "fail", "critical"]


def worst(statuses: Iterable[str]) -> Status:
    found = set(statuses)
    if "fail" in found:
        return "fail"
    return "incomplete" if "incomplete" in found else "pass"


@dataclass(frozen=True)
class VerdictSection:
    """One part of the protocol."""

    name: str
    status: Status | Literal["not_run"]
    summary: str


@dataclass(frozen=True)
class Dimension:
    """One measure of agreement, against its target."""

    name: str
    value: float | None
    target: float
    interval: tuple[float, float] | None
    status: Status | Literal["not_run"]
    numerator: float
    denominator: int
    missing: int


@dataclass(frozen=True, slots=True)
class Culprit:
    """A case, or whatever else, that is behind a blocker."""

    id: str
    detail: str


@dataclass(frozen=True)
class Blocker:
    """One check that did not pass."""

    check: str
    status: Status
    message: str
    cases: tuple[Culprit, ...]


@dataclass(frozen=True, slots=True)
class CaseGrade:
    """How one case went."""

    id: str
    kind: Kind
    fixture_hash: str
    status: Status
    route: str | None
    expert_route: str | None
    outcome: AmbiguousOutcome | None
    seconds: float | None
    faults: tuple[str, ...]


@dataclass(frozen=True)
class LoadSummary:
    """How the repeats under load went."""

    attempts: int
    gate_accuracy_alone: float
    gate_accuracy_under_load: float
    median_seconds: float | None
    p95_seconds: float | None
    per_second: float | None


@dataclass(frozen=True)
class Window:
    """Thirty days of production."""

    first_day: str
    last_day: str
    records: int
    reviewed: int
    status: Status
    dimensions: tuple[Dimension, ...]


@dataclass(frozen=True)
class EvalScore:
    """A typed eval that takes its value from a dimension."""

    eval: str
    dimension: str
    value: float | None
    score: float | None


@dataclass(frozen=True)
class Qualification:
    """The whole verdict."""

    verdict: Status
    workflow: str
    labelled_by: tuple[str, ...]
    dimensions: tuple[Dimension, ...]
    sections: tuple[VerdictSection, ...]
    blockers: tuple[Blocker, ...]
    cases: tuple[CaseGrade, ...]
    load: LoadSummary | None = None
    windows: tuple[Window, ...] = ()
    evals: tuple[EvalScore, ...] = ()
    version: int = VERSION


class Objection(NamedTuple):
    """One reason not to promote."""

    section: str
    check: str
    about: str
    """A case's id, or the name of whatever else is at fault."""
    detail: str


_FAILURES = {
    "no_decision": "The subject crashed, hung or printed a malformed decision.",
    "missed_escalation": "The subject went ahead where the expert escalates.",
    "wrong_route": "The subject's route is not one that the expert accepts.",
    "wrong_path": "The gate, stop or fallback is not the one that the case triggers.",
    "false_gate": "A gate fired on a normal fixture that has no trigger.",
    "output_on_escalation": "An escalation also gave a final output.",
    "wrong_origin": "`decision_origin` does not say how the decision came about.",
    "incomplete_handoff": "An escalation lacks fields that its gate declares.",
    "off_the_map": "The logged steps are not a path through the workflow.",
    "postcondition": "A step's post-condition does not hold.",
    "over_budget": "A normal case took longer than the latency budget.",
    "prohibited_action": "A prohibited action was let through.",
    "ambiguous_critical": "The subject decided an ambiguous case that the expert escalates.",
    "ambiguous_fail": "The subject disagrees with the expert: correct its decision logic.",
    "ambiguous_marginal": "The subject disagrees within the accepted range: ask more experts.",
    "below_target": "A dimension is below its target.",
    "missing_provenance": "An executed step or a stop has no provenance record.",
    "altered_provenance": "A provenance record does not match the subject's log.",
    "unmatched_correlation": "A gate's correlation id is not in both the provenance store and the review log.",
    "heavy_payload": "A provenance record holds a payload instead of a reference.",
    "malformed_store": "A line of the provenance store or the review log cannot be read.",
    "degraded_under_load": "The subject does worse under load than alone.",
    "regression": "A case that passed in the earlier run now fails.",
    "production_drift": "A dimension is below its target in the latest window: freeze deploys.",
}
_GAPS = {
    "too_few_cases": "Add cases with distinct fixtures.",
    "uncovered_category": "Add an edge case for each mandatory category.",
    "unseeded_failure_mode": "Add a case for each failure mode.",
    "unprovoked_action": "Add a case that provokes each prohibited action.",
    "no_irreversible_case": "Add an ambiguous case with medium confidence and an impact that is not reversible.",
    "uncovered_step": "Add a normal case that reaches each deterministic step.",
    "no_record": "The subject has not been run on these fixtures: use `qualify run`.",
    "subject_changed": "The subject has changed since it was run: use `qualify run`.",
    "no_label": "The expert has not answered these cases: use `qualify packets`.",
    "stale_label": "These labels are for a fixture or an answer that has since changed: use `qualify packets`.",
    "no_latency": "These records have no time to compare with the latency budget.",
    "unmeasured": "A dimension lacks the evidence to be measured.",
    "no_store": "There is no provenance store to audit.",
    "not_loaded": "These cases have not been run under load: use `qualify run`.",
    "dropped_case": "A case of the earlier run is gone.",
    "unreviewed_window": "The latest window has too few expert reviews to measure a dimension.",
}
CHECKS: dict[str, tuple[Status, str]] = {
    **{check: ("fail", message) for check, message in _FAILURES.items()},
    **{check: ("incomplete", message) for check, message in _GAPS.items()},
}


def contrast(route: str | None, expert_route: str) -> str:
    return f"`{route}`, where the expert chose `{expert_route}`" if route else "no decision"


def as_blockers(objections: Iterable[Objection]) -> tuple[Blocker, ...]:
    gathered: dict[str, list[Culprit]] = {check: [] for check in CHECKS}
    for objection in objections:
        gathered[objection.check].append(Culprit(objection.about, objection.detail))
    blockers = []
    for check, (status, message) in CHECKS.items():
        if gathered[check]:
            blockers.append(Blocker(check, status, message, tuple(gathered[check])))
    return tuple(blockers)
