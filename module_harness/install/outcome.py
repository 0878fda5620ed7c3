"""# Module: install.outcome

Reports what an installer did.

## Spec
- `Outcome` says what an installer did with one file; `Outcome.line` is that as the commands print it.

## Agentic Contracts
- A `note` is something that the user still has to do.

## Evals
- second_init_changes_nothing: run twice → every file `kept`, byte for byte
"""

import os
from pathlib import Path
from typing import Literal, NamedTuple


class Outcome(NamedTuple):
    action: Literal["created", "updated", "removed", "kept", "unchanged"]
    path: Path
    note: str = ""

    @property
    def line(self) -> str:
        shown = os.path.relpath(self.path) if self.path.is_relative_to(Path.cwd()) else self.path
        return f"{self.action:<10}{shown}" + (f": {self.note}" if self.note else "")
