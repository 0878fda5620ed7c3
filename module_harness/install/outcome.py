"""# Module: install.outcome

Reports what an installer did.

## Spec
- `Outcome` says what an installer did with one file; `Outcome.line` is that as the commands print it.

## Agentic Contracts
- `Outcome.line` spells a path from the working folder only if it is inside that.

## Evals
- second_init_changes_nothing: run twice → every file `kept`, byte for byte
"""

from pathlib import Path
from typing import Literal, NamedTuple


class Outcome(NamedTuple):
    """What an installer did with one file."""

    action: Literal["created", "updated", "removed", "kept", "unchanged"]
    path: Path
    note: str = ""

    @property
    def line(self) -> str:
        path = self.path
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())
        if self.note:
            return f"{self.action:<10}{path}: {self.note}"
        return f"{self.action:<10}{path}"
