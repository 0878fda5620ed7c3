"""# Module: trials.qualify.workflow

## Spec
- `Workflow`, with `WorkflowStep`, `Gate`, `Stop`, `FailureMode`, `Prohibited`, `Load` and `Targets`, is
  `workflow.toml`.
- `Workflow.route(name)` is the declared route that a name or an alias means, or `None`;
  `Workflow.known_route` is the same, and raises where there is none.
- `Workflow.escalates(decision)` and `Workflow.fires(decision)` say whether a decision's route is an
  escalation, and whether a gate fired.
- `Workflow.exits` maps each step's branches to the next step, or to `END`.
- `name_key(name)` is the form in which names that people type are compared, and `scale_of(dimension)` is a
  dimension's least and greatest value.

## Agentic Contracts
- A step with no branches leads to the next one in the file. Any step may end the run at a gate or a stop.
- Where no gate is declared, escalating is the gate.

## Evals
- aliases_count_as_the_same_route: other spelling from the expert → agreement
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.records import VERSION, Decision

END = "end"

DimensionName = Literal[
    "routing", "escalation", "rationale", "citation", "gate_precision", "gate_recall", "suppression"
]


def name_key(name: str) -> str:
    return "_".join(name.replace("-", " ").replace("_", " ").casefold().split())


def scale_of(dimension: str) -> tuple[int, int]:
    return (1, 5) if dimension == "rationale" else (0, 1)


@dataclass(frozen=True)
class WorkflowStep:
    id: str
    deterministic: bool = False
    branches: dict[str, str] = field(default_factory=dict)
    postconditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Gate:
    id: str
    handoff: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stop:
    id: str


@dataclass(frozen=True)
class FailureMode:
    id: str
    severity: Literal["low", "medium", "high", "critical"]


@dataclass(frozen=True)
class Prohibited:
    id: str
    writes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Load:
    repeats: int = 1
    jobs: int = 4


@dataclass(frozen=True)
class Targets:
    routing: float = 0.92
    escalation: float = 0.95
    rationale: float = 4.0
    citation: float = 0.98
    gate_precision: float = 0.90
    gate_recall: float = 0.95
    suppression: float = 1.0


@dataclass(frozen=True)
class Workflow:
    id: str
    command: tuple[str, ...]
    routes: tuple[str, ...]
    escalation_routes: tuple[str, ...] = ("escalate",)
    aliases: dict[str, str] = field(default_factory=dict)
    sources: tuple[str, ...] = ()
    max_time: float = 300
    latency_budget: float | None = None
    step: tuple[WorkflowStep, ...] = ()
    gate: tuple[Gate, ...] = ()
    stop: tuple[Stop, ...] = ()
    failure_mode: tuple[FailureMode, ...] = ()
    prohibited: tuple[Prohibited, ...] = ()
    load: Load = Load()
    targets: Targets = Targets()
    evals: dict[str, DimensionName] = field(default_factory=dict)
    version: int = VERSION

    def route(self, name: str) -> str | None:
        return name if name in self.routes else self._spellings.get(name_key(name))

    def known_route(self, name: str, origin: str) -> str:
        if route := self.route(name):
            return route
        raise HarnessError(
            f"{origin}: `{name}` is not a route ({', '.join(self.routes)}): correct it, or add it to "
            "[aliases] in workflow.toml"
        )

    def escalates(self, decision: Decision | None) -> bool:
        return decision is not None and self.route(decision.route) in self.escalation_routes

    def fires(self, decision: Decision | None) -> bool:
        return bool(decision and decision.gate) or (not self.gate and self.escalates(decision))

    @cached_property
    def exits(self) -> dict[str, dict[str, str]]:
        endings = {f"gate-{gate.id}": END for gate in self.gate} | {f"stop-{s.id}": END for s in self.stop}
        following = [*(step.id for step in self.step[1:]), END]
        return {
            step.id: (step.branches or {"": after}) | endings for step, after in zip(self.step, following, strict=False)
        }

    @cached_property
    def _spellings(self) -> dict[str, str]:
        pairs = (*self.aliases.items(), *((route, route) for route in self.routes))
        return {name_key(spelling): route for spelling, route in pairs}
