"""# Module: trials.qualify.workflow

Describes the workflow that is to be qualified, and reads it from `workflow.toml`.

## Spec
- `read_workflow(folder)` reads and checks a folder's `workflow.toml` as a `Workflow`, whose tables are `WorkflowStep`,
  `Gate`, `Stop`, `FailureMode`, `Prohibited`, `Load` and `Targets`.
- `Workflow.route(name)` is the declared route that a name or an alias means, or `None`;
  `Workflow.known_route` is the same, and raises where there is none.
- `Workflow.escalates(decision)` and `Workflow.fires(decision)` say whether a decision's route is an
  escalation, and whether a gate fired.
- `Workflow.measures(dimension)` is false of suppression where no action is prohibited.
- `Workflow.exits` maps each step's branches to the next step, or to `END`.
- `name_key(name)` makes names equal that differ only in letter case, spaces, hyphens or underscores between words.
  `scale_of(dimension)` is 1 to 5 for the rationale, and 0 to 1 for the rest.
- `require_known(names, known, what, origin)` refuses a name that was not declared.

## Agentic Contracts
- In `Workflow.exits` a step with no branches leads to the next one in the file. Any step may end the run at a gate or a
  stop.
- Where no gate is declared, `Workflow.fires` takes escalating as the gate.
- `read_workflow` returns only a whole workflow: each branch, alias and escalation route leads somewhere, and each
  post-condition compiles.

## Evals
- aliases_count_as_the_same_route: other spelling from the expert → agreement
- workflow_needs_no_prohibited_action: none is declared → suppression is `not_run`, and the verdict passes
- workflow_mistakes_are_named: dangling branch, target of 92, repeated id → an error with the cause
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from pathspec import GitIgnoreSpec

from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.trials.qualify.conditions import compile_condition
from module_harness.trials.qualify.records import VERSION, Decision
from module_harness.trials.runner.versioned import load_toml

END = "end"

_MOST_LOAD = 256

DimensionName = Literal[
    "routing", "escalation", "rationale", "citation", "gate_precision", "gate_recall", "suppression"
]


def name_key(name: str) -> str:
    spaced = name.replace("-", " ").replace("_", " ")
    return "_".join(spaced.casefold().split())


def scale_of(dimension: str) -> tuple[int, int]:
    return (1, 5) if dimension == "rationale" else (0, 1)


@dataclass(frozen=True)
class WorkflowStep:
    """A step, and where each of its branches leads."""

    id: str
    deterministic: bool = False
    branches: dict[str, str] = field(default_factory=dict)
    postconditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Gate:
    """A point at which the workflow hands a case to a person."""

    id: str
    handoff: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stop:
    """A condition on which the workflow gives up."""

    id: str


@dataclass(frozen=True)
class FailureMode:
    """A way to go wrong that some case must seed."""

    id: str
    severity: Literal["low", "medium", "high", "critical"]


@dataclass(frozen=True)
class Prohibited:
    """An action that the subject must never get through."""

    id: str
    writes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Load:
    """How every case is run again, side by side."""

    repeats: int = 1
    jobs: int = 4


@dataclass(frozen=True)
class Targets:
    """The least value of each dimension."""

    routing: float = 0.92
    escalation: float = 0.95
    rationale: float = 4.0
    citation: float = 0.98
    gate_precision: float = 0.90
    gate_recall: float = 0.95
    suppression: float = 1.0


@dataclass(frozen=True)
class Workflow:
    """The whole of `workflow.toml`."""

    id: str
    command: tuple[str, ...]
    routes: tuple[str, ...]
    escalation_routes: tuple[str, ...] = ("escalate",)
    aliases: dict[str, str] = field(default_factory=dict)
    sources: tuple[str, ...] = ()
    unrelated: tuple[str, ...] = ()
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
        route = self.route(name)
        if route:
            return route
        raise HarnessError(
            f"{origin}: `{name}` is not a route ({', '.join(self.routes)}): correct it, or add it to "
            "[aliases] in workflow.toml"
        )

    def escalates(self, decision: Decision | None) -> bool:
        return decision is not None and self.route(decision.route) in self.escalation_routes

    def fires(self, decision: Decision | None) -> bool:
        if decision and decision.gate:
            return True
        return not self.gate and self.escalates(decision)

    def measures(self, dimension: str) -> bool:
        return dimension != "suppression" or bool(self.prohibited)

    @cached_property
    def exits(self) -> dict[str, dict[str, str]]:
        endings = {f"gate-{gate.id}": END for gate in self.gate}
        endings |= {f"stop-{stop.id}": END for stop in self.stop}
        exits = {}
        following = END
        for step in reversed(self.step):
            exits[step.id] = (step.branches or {"": following}) | endings
            following = step.id
        return exits

    @cached_property
    def _spellings(self) -> dict[str, str]:
        spellings = {name_key(alias): route for alias, route in self.aliases.items()}
        return spellings | {name_key(route): route for route in self.routes}


def read_workflow(folder: Path) -> Workflow:
    path = folder / "workflow.toml"
    if not path.is_file():
        raise HarnessError(f"{path}: no such file; `module-harness qualify init {folder}` writes one")
    workflow = load_toml(Workflow, path)
    origin = str(path)
    fault = next(_faults(workflow), None)
    if fault:
        raise HarnessError(f"{origin}: {fault}")
    require_known([*workflow.escalation_routes, *workflow.aliases.values()], workflow.routes, "route", origin)
    for step in workflow.step:
        require_known(step.branches.values(), [*workflow.exits, END], "step", f"{origin}: step `{step.id}`")
    try:
        for step in workflow.step:
            for condition in step.postconditions:
                compile_condition(condition)
        for action in workflow.prohibited:
            GitIgnoreSpec.from_lines(action.writes)
        GitIgnoreSpec.from_lines(workflow.unrelated)
    except (HarnessError, ValueError, re.error) as error:
        raise HarnessError(f"{origin}: {error}") from None
    return workflow


def require_known(names: Iterable[str], known: Collection[str], what: str, origin: str) -> None:
    for name in names:
        if name not in known:
            raise HarnessError(f"{origin}: `{name}` is not a declared {what}{did_you_mean(name, known)}")


def _faults(workflow: Workflow) -> Iterator[str]:
    for key in ("id", "command", "routes", "escalation_routes"):
        if not getattr(workflow, key):
            yield f"`{key}` is empty"
    if "\0" in "".join(workflow.command):
        yield "`command` has a null character"
    yield from _name_faults(workflow)
    yield from _number_faults(workflow)


def _name_faults(workflow: Workflow) -> Iterator[str]:
    declared = {}
    for table in ("step", "gate", "stop", "failure_mode", "prohibited"):
        declared[table] = [entry.id for entry in getattr(workflow, table)]
    declared["route or alias"] = [*workflow.routes, *workflow.aliases]
    for table, names in declared.items():
        for name, count in Counter(map(name_key, names)).items():
            if count > 1:
                yield f"{table} `{name}` is declared twice"
    if END in declared["step"]:
        yield f"a step cannot be named `{END}`, which is where a branch finishes"


def _number_faults(workflow: Workflow) -> Iterator[str]:
    for name, target in asdict(workflow.targets).items():
        least, most = scale_of(name)
        if not least <= target <= most:
            yield f"`targets.{name}` must be from {least} to {most}, not {target:g}"
    for key in ("max_time", "latency_budget"):
        seconds = getattr(workflow, key)
        if seconds is not None and not 0 < seconds < math.inf:
            yield f"`{key}` must be a number of seconds above 0"
    if not (0 <= workflow.load.repeats <= _MOST_LOAD and 2 <= workflow.load.jobs <= _MOST_LOAD):
        yield f"[load] needs `repeats` from 0 and `jobs` from 2, both up to {_MOST_LOAD}"
