"""# Module: trials.runner.steps

The plain values of running a command: its limits, its output and its outcome.

## Spec
- `Observation` is what one step did; `Observation.text` is its stdout and stderr, decoded.
- `CaseOutcome` is what a case's steps did, with a `Reason` if the runner failed it; `CaseOutcome.last` is its last
  step.
- `Limits` bounds one step: its seconds, the bytes kept of each stream, and its live processes.
- `Reason` names the ways in which the runner, rather than the subject, fails a case.
- `Capture` holds one stream of one step. `Capture.add` takes more bytes, `Capture.content` gives what was kept with
  secrets redacted, `Capture.truncated` says whether any were dropped, and `sighted` has the watched texts that passed.
  `DROPPED` is the words that stand at the cut.
- `Command` is shell text, or a program and its arguments.
- `NOT_LAUNCHED` holds a shell's statuses for a program that cannot be run, and for one that is not found.
- `last_line(output)` is the last line that is not blank, where a program that failed usually says why.

## Agentic Contracts
- `Observation` and `CaseOutcome` are plain data, so they can cross between processes.
- Past its limit a `Capture` keeps the start and the end of a stream, since causes come first and verdicts last.
- An `Observation` from a shell has its command and output redacted, and no status if the runner stopped the step.

## Evals
- outcome_survives_a_pickle: outcome of a real step → equal after a round trip
- noisy_step_keeps_both_ends: output far over the cap → first and last lines, marked truncated
- secret_at_the_cut_is_dropped: the cap falls inside a secret → no part of it is kept
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from module_harness.trials.runner.grants import Secrets

Command = str | Sequence[str]

NOT_LAUNCHED = (126, 127)
DROPPED = "bytes of output dropped"


@dataclass(frozen=True)
class Limits:
    """The bounds of one step."""

    seconds: float = 60
    output_bytes: int = 8 << 20
    processes: int = 1000
    watched: tuple[str, ...] = ()
    """Texts to look for in output that is too long to keep."""


class Reason(StrEnum):
    """A way in which the runner fails a case."""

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
    """What one step did."""

    command: str
    status: int | None
    stdout: bytes
    stderr: bytes
    started: float
    seconds: float
    truncated: bool = False
    reason: Reason | None = None
    message: str = ""
    sighted: tuple[str, ...] = ()
    """The watched texts that a stream had, if it was truncated."""

    @property
    def text(self) -> str:
        return (self.stdout + self.stderr).decode(errors="replace")


@dataclass(frozen=True)
class CaseOutcome:
    """What the steps of a case did."""

    steps: tuple[Observation, ...]
    leaks: tuple[str, ...] = ()
    reason: Reason | None = None
    message: str = ""

    @property
    def last(self) -> Observation:
        return self.steps[-1]


class Capture:
    """The two ends of one stream."""

    def __init__(self, limit: int, secrets: Secrets, watched: Sequence[str] = ()) -> None:
        self.sighted: set[str] = set()
        self._watched = {text: text.encode(errors="surrogateescape") for text in watched}
        self._longest_watched = max(map(len, self._watched.values()), default=0)
        self._recent = b""
        self._half = limit // 2
        self._secrets = secrets
        self._head = bytearray()
        self._tail = bytearray()
        self._dropped = 0

    @property
    def truncated(self) -> bool:
        return self._dropped > 0

    def add(self, chunk: bytes) -> None:
        if self._watched:
            self._watch(chunk)
        room = self._half - len(self._head)
        self._head += chunk[:room]
        self._tail += chunk[room:]
        excess = max(len(self._tail) - self._half, 0)
        del self._tail[:excess]
        self._dropped += excess

    def content(self) -> bytes:
        if not self.truncated:
            return self._secrets.redact(bytes(self._head + self._tail))
        head = self._secrets.redact(bytes(self._head))
        tail = self._secrets.redact(bytes(self._tail))
        # A secret cut in two would not be recognised.
        margin = self._secrets.longest
        notice = f"\n[{self._dropped} {DROPPED}]\n".encode()
        return head[: max(len(head) - margin, 0)] + notice + tail[margin:]

    def _watch(self, chunk: bytes) -> None:
        # A text may start in one chunk and end in the next.
        window = self._recent + chunk
        self.sighted.update(text for text, spelling in self._watched.items() if spelling in window)
        self._recent = window[max(len(window) - self._longest_watched, 0) :]


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]
