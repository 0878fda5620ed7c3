"""# Module: trials.qualify.typed_evals

## Spec
- `score_evals(study, dimensions)` scores each typed eval that `[evals]` maps to a dimension, by its type.
- `from_root(study, reference)` is a `path::name` reference with its path from the project's root.

## Agentic Contracts
- A path starts at the workflow's folder if the file is there, and otherwise at the project's root.
- An incomplete dimension gives its eval no value.

## Evals
- typed_evals_take_the_dimensions: range and ordinal evals → scored; an untyped one → exit 2
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from module_harness.analysis.scoring import score
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.project.facade import Project
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import Dimension, EvalScore
from module_harness.workspace.root import find_root, relative_to


def score_evals(study: Study, dimensions: Sequence[Dimension]) -> Iterator[EvalScore]:
    values = {each.name: each.value for each in dimensions if each.status != "incomplete"}
    for reference, dimension in study.workflow.evals.items():
        project, full = Project(study.folder), from_root(study, reference)
        path, _, name = full.partition("::")
        where = f"{study.folder / 'workflow.toml'}: [evals] `{reference}`"
        if not name or not Path(project.root, path).is_file():
            raise HarnessError(f"{where} must be the path of a file, `::` and an eval's name")
        types = {each.name: each.eval_type for each in project.parse(Path(project.root, path)).evals}
        if name not in types:
            raise HarnessError(f"{where}: {path} has no such eval{did_you_mean(name, types)}")
        if not (eval_type := types[name]):
            raise HarnessError(f"{where}: give that eval a type, such as `[range: 0.92..1]`")
        value = values.get(dimension)
        yield EvalScore(full, dimension, value, None if value is None else score(eval_type, value).score)


def from_root(study: Study, reference: str) -> str:
    path, _, name = reference.partition("::")
    if not (study.folder / path).is_file():
        return reference
    return f"{relative_to(find_root(str(study.folder)), str(study.folder / path))}::{name}"
