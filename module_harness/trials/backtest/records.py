"""# Module: trials.backtest.records

Keeps what a backtest has done in its run folder, so that it can be resumed and reported on.

## Spec
- `Plan` is what a run sets out to do. `Trial` is how one try of one task in one arm ended. `Trial.id` is its key, and
  `Trial.graded` is false when infrastructure failed it. `trial_of(result)` takes one out of the runner's result.
- `read_record(folder)` gives a run's `StoredRun`, and `backtest_folders(root)` lists the runs, newest first.
  `find_run(name)` is the one with an id or a folder, or else the newest.
- `RunNotes(folder)` keeps what was paid for between a kill and a resume: `RunNotes.load(name, shape)`,
  `RunNotes.save(name, value)` and `RunNotes.drop(name)`. `RunNotes.generator_costs()` is what each start of each arm's
  generator cost, as `RunNotes.save_generator_costs(costs)` left it.

## Agentic Contracts
- `read_record` changes nothing and needs no sandbox, so a run can be reported on while it goes, or elsewhere. It
  refuses a run of a newer format.
- `RunNotes.save` writes a note whole or not at all.

## Evals
- report_repeats_the_run: `backtest report --json` → what `run` printed
- newer_backtest_format_is_refused: version 99 → exit 2
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.history import History
from module_harness.trials.runner.project_copy import RUNS
from module_harness.trials.runner.run_folder import Result, read_run
from module_harness.trials.runner.versioned import load_value
from module_harness.validation import parse_json, validate
from module_harness.workspace.files import write_atomically

_Value = TypeVar("_Value")

_VERSION = 1


@dataclass(frozen=True)
class Plan:
    """What a run sets out to do."""

    tasks: tuple[str, ...]
    arms: tuple[str, ...]
    repeats: int
    trials: int
    detectable_effect: float | None
    agent: tuple[str, ...]
    fingerprint: str
    other_agents: dict[str, tuple[str, ...]] = field(default_factory=dict)
    effect: float | None = None
    tasks_needed: int | None = None
    trials_needed: int | None = None
    version: int = _VERSION


@dataclass(frozen=True)
class Trial:
    """How one try of one task in one arm ended."""

    task: str
    arm: str
    repeat: int
    outcome: Literal["resolved", "unresolved", "excluded"]
    agent: Literal["finished", "error", "timeout"] = "finished"
    regressions: int = 0
    discarded: tuple[str, ...] = ()
    leaked: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    seconds: float | None = None
    tokens: float | None = None
    cost: float | None = None
    drift_score: float | None = None
    stale: int | None = None

    @property
    def id(self) -> str:
        return f"{self.task}/{self.arm}/{self.repeat}"

    @property
    def graded(self) -> bool:
        return self.outcome != "excluded"


@dataclass(frozen=True)
class StoredRun:
    """A run, as read from its folder."""

    id: str
    sandbox: str
    plan: Plan
    trials: tuple[Trial, ...]
    generator_costs: dict[str, list[float]] = field(default_factory=dict)


def trial_of(result: Result) -> Trial:
    return validate(Trial, result.details, f"the result of {result.id}")


def read_record(folder: Path) -> StoredRun:
    summary, results = read_run(folder, "backtest")
    plan = load_value(Plan, summary.get("settings"), str(folder / "run.json"))
    trials = tuple(trial_of(results[name]) for name in sorted(results))
    return StoredRun(folder.name, str(summary.get("sandbox")), plan, trials, RunNotes(folder).generator_costs())


def backtest_folders(root: Path) -> list[Path]:
    started = {}
    for file in (root / RUNS).glob("*/run.json"):
        with suppress(ValueError, LookupError, TypeError):
            summary = json.loads(file.read_bytes())
            if summary["kind"] == "backtest":
                started[file.parent] = str(summary["started"])
    return sorted(started, key=started.__getitem__, reverse=True)


def find_run(name: str | None) -> Path:
    if name and Path(name, "run.json").is_file():
        return Path(name).resolve()
    root = History(Path()).root
    for folder in backtest_folders(root):
        if name in (None, folder.name):
            return folder
    named = f"`{name}` " if name else ""
    raise HarnessError(f"there is no backtest run {named}in {root / RUNS}")


class RunNotes:
    """What was paid for and is no result yet."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "notes"

    def load(self, name: str, shape: type[_Value]) -> _Value | None:
        file = self._file(name)
        if not file.exists():
            return None
        try:
            return msgspec.convert(parse_json(file.read_bytes(), str(file)), shape)
        except msgspec.ValidationError as error:
            raise HarnessError(f"{file}: {error}") from None

    def save(self, name: str, value: object) -> None:
        write_atomically(str(self._file(name)), json.dumps(msgspec.to_builtins(value)).encode())

    def drop(self, name: str) -> None:
        self._file(name).unlink(missing_ok=True)

    def generator_costs(self) -> dict[str, list[float]]:
        return self.load("generator_costs", dict[str, list[float]]) or {}

    def save_generator_costs(self, costs: dict[str, list[float]]) -> None:
        self.save("generator_costs", costs)

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.json"
