"""# Module: module_harness

The library: what another program may import.

## Spec
- `Project` is the way into the library; `HarnessUpdate`, `HarnessEval` and `EvalType` describe a harness to write.
- A `Confirmation` names an entry to vouch for.
- `score` and `read_eval_type` need no project. Bad input, such as a missing file, raises `HarnessError`.

## Agentic Contracts
- `Project` and the other names are imported on first use, since every command loads this file.

## Evals
- library_writes_a_block: update planned and saved → the file has it
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from module_harness.analysis.scoring import score
    from module_harness.markup.eval_types import read_eval_type
    from module_harness.model.errors import HarnessError
    from module_harness.model.harness import EvalType, HarnessEval, HarnessUpdate
    from module_harness.model.review import Confirmation
    from module_harness.project.facade import Project

__all__ = [
    "Confirmation",
    "EvalType",
    "HarnessError",
    "HarnessEval",
    "HarnessUpdate",
    "Project",
    "read_eval_type",
    "score",
]

_HOMES = {
    "Confirmation": "model.review",
    "EvalType": "model.harness",
    "HarnessError": "model.errors",
    "HarnessEval": "model.harness",
    "HarnessUpdate": "model.harness",
    "Project": "project.facade",
    "read_eval_type": "markup.eval_types",
    "score": "analysis.scoring",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
