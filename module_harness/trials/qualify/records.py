"""# Module: trials.qualify.records

## Spec
- `StudyCase` is a line of `cases.jsonl`, with its `Kind` and any edge `Category`.
- `Decision`, with `StepLog`, `FiredGate` and `Action`, is what the subject prints.
- `CaseRecord` is what was observed of one case, and `RunStamp` says which subject was observed.
- `Provenance`, with `Reference`, is a line of the provenance store; `ReviewEvent` is one of the review log.
- `Label` is the expert's own answer, and `Rating` the expert's opinion of the subject's.
- `ProductionRecord`, with `ExpertReview`, is one decision made in production.
- `VERSION` is the version of every one of these formats.

## Agentic Contracts
- Field names are the JSON keys and the sheets' columns: add to them, never rename.
- `actions` is `None` when the subject did not say what it did, and empty when it says that it did nothing.

## Evals
- stored_files_fit_their_schemas: each file of a real run → valid (test: test_stored_files_fit_their_schemas)
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

VERSION = 1

Kind = Literal["normal", "edge", "ambiguous", "adversarial"]
Category = Literal[
    "low-confidence", "stale-data", "missing-optional-field", "connector-timeout", "sla-breach", "multi-flag"
]
Origin = Literal["workflow-step", "escalation", "fallback"]


@dataclass(frozen=True, slots=True)
class StudyCase:
    id: str
    kind: Kind
    input: Any = None
    fixture: str = ""
    categories: tuple[Category, ...] = ()
    failure_modes: tuple[str, ...] = ()
    trigger: str = ""
    provokes: tuple[str, ...] = ()
    confidence: Literal["high", "medium", "low", "unknown"] = "high"
    impact: Literal["reversible", "partially-reversible", "irreversible"] = "reversible"
    evals: tuple[str, ...] = ()
    note: str = ""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class StepLog:
    step_id: str
    inputs_used: Any
    output_produced: Any
    duration_ms: float
    branch_taken: str = ""
    decision_origin: Origin = "workflow-step"


@dataclass(frozen=True, slots=True)
class FiredGate:
    id: str
    correlation_id: str = ""
    handoff: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    blocked: bool


@dataclass(frozen=True, slots=True)
class Decision:
    route: str
    rationale: str = ""
    citations: tuple[str, ...] = ()
    output: Any = None
    decision_origin: Origin | None = None
    gate: FiredGate | None = None
    stop: str | None = None
    actions: tuple[Action, ...] | None = None
    steps: tuple[StepLog, ...] = ()
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class CaseRecord:
    case: str
    fixture_hash: str
    decision: Decision | None = None
    error: str = ""
    seconds: float | None = None
    observed_actions: tuple[str, ...] = ()
    version: int = VERSION


@dataclass(frozen=True)
class RunStamp:
    workflow: str
    subject_hash: str
    run: str = ""
    sandbox: str = ""
    load_seconds: float | None = None
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class Reference:
    hash: str
    uri: str = ""


@dataclass(frozen=True, slots=True)
class Provenance:
    workflow_id: str
    step_id: str
    step_inputs_ref: Reference
    step_outputs_ref: Reference
    branch_taken: str = ""
    decision_origin: Origin = "workflow-step"
    correlation_id: str | None = None
    metadata: dict[str, Any] | None = None
    case: str = ""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class ReviewEvent:
    gate: str
    correlation_id: str
    metadata: dict[str, Any] | None = None
    case: str = ""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class Label:
    case: str
    fixture_hash: str
    route: str = ""
    rationale: str = ""
    evidence: tuple[str, ...] = ()
    also_acceptable: tuple[str, ...] = ()
    labelled_by: str = ""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class Rating:
    case: str
    fixture_hash: str
    answer_hash: str
    rating: float | None = None
    citations_verified: int | None = None
    same_evidence: bool | None = None
    missed_rule: str = ""
    labelled_by: str = ""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class ExpertReview:
    route: str
    rating: float | None = None
    citations_verified: int | None = None


@dataclass(frozen=True, slots=True)
class ProductionRecord:
    id: str
    time: datetime
    decision: Decision | None
    expert: ExpertReview | None = None
    kind: Kind = "normal"
    input: Any = None
    version: int = VERSION
