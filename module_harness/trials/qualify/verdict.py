"""# Module: trials.qualify.verdict

## Spec
- `Qualification` is the answer of `qualify score`. It has each `VerdictSection` of the protocol, each `Dimension`, each
  `Blocker` with its `Culprit` cases, a `CaseGrade` for each case, the `LoadSummary`, each production `Window`
  and each `EvalScore`.
- `worst(statuses)` is `fail` if any is, else `incomplete` if any is, else `pass`.

## Agentic Contracts
- Field names are the JSON keys: add to them, never rename. A saved verdict is read back for regressions.

## Evals
- stored_files_fit_their_schemas: the verdict → valid (test: test_stored_files_fit_their_schemas)
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from module_harness.trials.qualify.records import VERSION, Kind

Status = Literal["pass", "fail", "incomplete"]
AmbiguousOutcome = Literal["pass", "partial", "marginal", "fail", "critical"]


def worst(statuses: Iterable[Status]) -> Status:
    found = set(statuses)
    return "fail" if "fail" in found else "incomplete" if "incomplete" in found else "pass"


@dataclass(frozen=True)
class VerdictSection:
    name: str
    status: Status | Literal["not_run"]
    summary: str


@dataclass(frozen=True)
class Dimension:
    name: str
    value: float | None
    target: float
    interval: tuple[float, float] | None
    status: Status
    numerator: float
    denominator: int
    missing: int


@dataclass(frozen=True, slots=True)
class Culprit:
    id: str
    detail: str


@dataclass(frozen=True)
class Blocker:
    check: str
    status: Status
    message: str
    cases: tuple[Culprit, ...]


@dataclass(frozen=True, slots=True)
class CaseGrade:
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
    attempts: int
    gate_accuracy_alone: float
    gate_accuracy_under_load: float
    median_seconds: float | None
    p95_seconds: float | None
    per_second: float | None


@dataclass(frozen=True)
class Window:
    first_day: str
    last_day: str
    records: int
    reviewed: int
    status: Status
    dimensions: tuple[Dimension, ...]


@dataclass(frozen=True)
class EvalScore:
    eval: str
    dimension: str
    value: float | None
    score: float | None


@dataclass(frozen=True)
class Qualification:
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
