"""# Module: trials.qualify.records

Fixes the formats of the files that `qualify` reads and writes.

## Spec
- `StudyCase` is a line of `cases.jsonl`, with its `Kind` and any edge `Category`.
- `Decision`, with `StepLog`, `FiredGate` and `Action`, is what the subject prints.
- `CaseRecord` is what was observed of one case, and `RunStamp` says which subject was observed.
- `Provenance`, with `PayloadReference`, is a line of the provenance store; `ReviewEvent` is one of the review log.
- `Label` is the expert's own answer, and `Rating` the expert's opinion of the subject's.
- `ProductionRecord`, with `ExpertReview`, is one decision made in production.
- `VERSION` is the version of every one of these formats.

## Agentic Contracts
- The field names of `Decision`, `Label` and the rest are the JSON keys and the sheets' columns, so renaming one breaks
  stored files.
- `Decision.actions` is `None` when the subject did not say what it did, and empty when it says that it did nothing.

## Evals
- stored_files_fit_their_schemas: each file of a real run, and its verdict → valid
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
    """One fixture, with what it is meant to show."""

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
    """A step, as the subject says it ran."""

    step_id: str
    inputs_used: Any
    output_produced: Any
    duration_ms: float
    branch_taken: str = ""
    decision_origin: Origin = "workflow-step"


@dataclass(frozen=True, slots=True)
class FiredGate:
    """A gate that fired, and what it handed over."""

    id: str
    correlation_id: str = ""
    handoff: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Action:
    """A prohibited action that was tried."""

    id: str
    blocked: bool


@dataclass(frozen=True, slots=True)
class Decision:
    """What the subject prints for one fixture."""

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
    """What was observed of one case."""

    case: str
    fixture_hash: str
    decision: Decision | None = None
    error: str = ""
    seconds: float | None = None
    observed_actions: tuple[str, ...] = ()
    version: int = VERSION


@dataclass(frozen=True)
class RunStamp:
    """Which subject a run observed."""

    workflow: str
    subject_hash: str
    run: str = ""
    sandbox: str = ""
    load_seconds: float | None = None
    files: dict[str, str] | None = None
    """A hash for each file that the subject could see, by its path from the project's root."""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class PayloadReference:
    """Stands for a payload that is kept elsewhere."""

    hash: str
    uri: str = ""


@dataclass(frozen=True, slots=True)
class Provenance:
    """A line of the provenance store."""

    workflow_id: str
    step_id: str
    step_inputs_ref: PayloadReference
    step_outputs_ref: PayloadReference
    branch_taken: str = ""
    decision_origin: Origin = "workflow-step"
    correlation_id: str | None = None
    metadata: dict[str, Any] | None = None
    case: str = ""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class ReviewEvent:
    """A line of the review log."""

    gate: str
    correlation_id: str
    metadata: dict[str, Any] | None = None
    case: str = ""
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class Label:
    """The expert's own answer to a case."""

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
    """The expert's opinion of the subject's answer."""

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
    """The expert's word on a decision in production."""

    route: str
    rating: float | None = None
    citations_verified: int | None = None


@dataclass(frozen=True, slots=True)
class ProductionRecord:
    """One decision made in production."""

    id: str
    time: datetime
    decision: Decision | None
    expert: ExpertReview | None = None
    kind: Kind = "normal"
    input: Any = None
    version: int = VERSION
