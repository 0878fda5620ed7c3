"""# Module: trials.qualify.workflow_file

## Spec
- `read_workflow(folder)` reads and checks a folder's `workflow.toml`.
- `require_known(names, known, what, origin)` refuses a name that was not declared.

## Agentic Contracts
- A workflow that is returned is whole: each branch, alias and escalation route leads somewhere, and each
  post-condition compiles.

## Evals
- workflow_mistakes_are_named: dangling branch, target of 92, repeated id → exit 2 with the cause
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from pathspec import GitIgnoreSpec

from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.trials.qualify.conditions import compile_condition
from module_harness.trials.qualify.workflow import END, Workflow, name_key, scale_of
from module_harness.trials.runner.versioned import load_toml

_MOST_LOAD = 256


def read_workflow(folder: Path) -> Workflow:
    path = folder / "workflow.toml"
    if not path.is_file():
        raise HarnessError(f"{path}: no such file; `module-harness qualify init {folder}` writes one")
    workflow = load_toml(Workflow, path)
    origin = str(path)
    for fault in _faults(workflow):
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
    tables = ("step", "gate", "stop", "failure_mode", "prohibited")
    declared = {table: [entry.id for entry in getattr(workflow, table)] for table in tables}
    for table, names in {**declared, "route or alias": [*workflow.routes, *workflow.aliases]}.items():
        repeated = (name for name, count in Counter(map(name_key, names)).items() if count > 1)
        yield from (f"{table} `{name}` is declared twice" for name in repeated)
    if END in declared["step"]:
        yield f"a step cannot be named `{END}`, which is where a branch finishes"
    for name, target in asdict(workflow.targets).items():
        least, most = scale_of(name)
        if not least <= target <= most:
            yield f"`targets.{name}` must be from {least} to {most}, not {target:g}"
    for key in ("max_time", "latency_budget"):
        if (seconds := getattr(workflow, key)) is not None and not 0 < seconds < math.inf:
            yield f"`{key}` must be a number of seconds above 0"
    if not (0 <= workflow.load.repeats <= _MOST_LOAD and 2 <= workflow.load.jobs <= _MOST_LOAD):
        yield f"[load] needs `repeats` from 0 and `jobs` from 2, both up to {_MOST_LOAD}"
