"""# Module: trials.runner.steps

## Spec
- `Command` is shell text, or a program and its arguments.
- `NOT_LAUNCHED` holds a shell's statuses for a program that cannot be run, and for one that is not found.
- `Limits` bounds one step: its seconds, the bytes kept of each stream, and its live processes.
- `Reason` names the ways in which the runner, rather than the subject, fails a case.
- `Observation` is what one step did; `Observation.text` is its stdout and stderr, decoded.
- `last_line(output)` is where a program that failed usually says why.
- `CaseOutcome` is what a case's steps did, with a `Reason` if the runner failed it; `CaseOutcome.last` is its last
  step.

## Agentic Contracts
- All of these are plain data, so they can cross between processes.
- An observation never holds a secret, and a step that was stopped has no status.

## Evals
- outcome_survives_a_pickle: outcome of a real step → equal after a round trip
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

Command = str | Sequence[str]

NOT_LAUNCHED = (126, 127)


@dataclass(frozen=True)
class Limits:
    seconds: float = 60
    output_bytes: int = 8 << 20
    processes: int = 1000


class Reason(StrEnum):
    PREPARE_ERROR = "prepare_error"
    LAUNCH_ERROR = "launch_error"
    MISSING_RESULT = "missing_result"
    DUPLICATE_RESULT = "duplicate_result"
    TIMEOUT = "timeout"
    PROCESS_LIMIT = "process_limit"
    TEARDOWN_ERROR = "teardown_error"
    SANDBOX_ERROR = "sandbox_error"


@dataclass(frozen=True)
class Observation:
    command: str
    status: int | None
    stdout: bytes
    stderr: bytes
    started: float
    seconds: float
    truncated: bool = False
    reason: Reason | None = None
    message: str = ""

    @property
    def text(self) -> str:
        return (self.stdout + self.stderr).decode(errors="replace")


@dataclass(frozen=True)
class CaseOutcome:
    steps: tuple[Observation, ...]
    leaks: tuple[str, ...] = ()
    reason: Reason | None = None
    message: str = ""

    @property
    def last(self) -> Observation:
        return self.steps[-1]


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]
