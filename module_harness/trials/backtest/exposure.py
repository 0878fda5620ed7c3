"""# Module: trials.backtest.exposure

## Spec
- `refuse_exposure(sandbox, answers)` refuses a sandbox in which a grant or a folder on PATH would show the
  repository's history, a task, or the folder of another trial.

## Agentic Contracts
- A trial's own copy covers the project, and its own `/tmp` covers that folder, so a grant above either is safe.

## Evals
- mount_that_shows_an_answer_is_refused: `--mount .git`, or the tasks → exit 2 before any trial
"""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.project_copy import RUNS
from module_harness.trials.runner.sandbox import Sandbox


def refuse_exposure(sandbox: Sandbox, answers: Iterable[Path]) -> None:
    kept = [*answers, sandbox.project / RUNS]
    trials = Path(tempfile.gettempdir()).resolve()
    for shown in (*map(Path, sandbox.grants.mounts), *sandbox.toolchain.paths):
        real = shown.resolve()
        covers = [each for each in (sandbox.project, Path("/tmp")) if each.is_relative_to(shown)]
        within = [path for path in (*kept, trials) if path.is_relative_to(real)]
        # A link shows its target at a path that nothing covers.
        seen = [path for path in within if real != shown or not any(map(path.is_relative_to, covers))]
        for path in seen + [path for path in kept if real.is_relative_to(path)]:
            raise HarnessError(f"{shown} would be shown to the agent, and with it {path}: grant less")
