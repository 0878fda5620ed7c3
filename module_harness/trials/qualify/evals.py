"""# Module: trials.qualify.evals

Joins a verdict to the project's evals, as scores and as a report for `verify`.

## Spec
- `score_evals(study, dimensions)` scores each typed eval that `[evals]` maps to a dimension, by its type.
- `as_junit(study, verdict)` is JUnit XML with a test for each case, for each dimension and for the verdict.

## Agentic Contracts
- `score_evals` and `as_junit` start an eval's path at the workflow's folder if the file is there, and otherwise at the
  project's root.
- `score_evals` gives no value to the eval of an incomplete dimension.
- In `as_junit` a case's test names the case's evals, and a dimension's those that the workflow maps to it, for
  `verify`.
- `as_junit` skips an incomplete case or dimension, and fails an incomplete verdict.

## Evals
- typed_evals_take_the_dimensions: range and ordinal evals → scored; an untyped one → exit 2
- junit_joins_cases_and_dimensions_to_evals: failed case and dimension → failures that name their evals
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from module_harness.analysis.scoring import score
from module_harness.junit.writing import junit_xml
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.project.facade import Project
from module_harness.trials.qualify.report import HEADLINES, figure
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import Dimension, EvalScore, Qualification
from module_harness.trials.runner.run_folder import Result
from module_harness.workspace.root import find_root, relative_to


def score_evals(study: Study, dimensions: Sequence[Dimension]) -> Iterator[EvalScore]:
    values = {dimension.name: dimension.value for dimension in dimensions if dimension.status != "incomplete"}
    for reference, dimension in study.workflow.evals.items():
        project = Project(study.folder)
        full = _from_root(study, reference)
        path, _, name = full.partition("::")
        where = f"{study.folder / 'workflow.toml'}: [evals] `{reference}`"
        if not name or not Path(project.root, path).is_file():
            raise HarnessError(f"{where} must be the path of a file, `::` and an eval's name")
        types = {listed.name: listed.eval_type for listed in project.parse(Path(project.root, path)).evals}
        if name not in types:
            raise HarnessError(f"{where}: {path} has no such eval{did_you_mean(name, types)}")
        eval_type = types[name]
        if not eval_type:
            raise HarnessError(f"{where}: give that eval a type, such as `[range: 0.92..1]`")
        value = values.get(dimension)
        points = None if value is None else score(eval_type, value).score
        yield EvalScore(full, dimension, value, points)


def _from_root(study: Study, reference: str) -> str:
    path, _, name = reference.partition("::")
    if not (study.folder / path).is_file():
        return reference
    root = find_root(str(study.folder))
    return f"{relative_to(root, str(study.folder / path))}::{name}"


def as_junit(study: Study, verdict: Qualification) -> str:
    def result(group: str, name: str, status: str, message: str, evals: Iterable[str]) -> Result:
        references = tuple(_from_root(study, reference) for reference in evals)
        is_skipped = status in ("incomplete", "not_run")
        group = f"{verdict.workflow}.{group}"
        return Result(name, status, message=message, evals=references, group=group, skipped=is_skipped)

    results = []
    for case in verdict.cases:
        message = f"{case.fixture_hash}: {'; '.join(case.faults)}"
        results.append(result(case.kind, case.id, case.status, message, study.cases[case.id].evals))
    for dimension in verdict.dimensions:
        name = dimension.name
        message = f"{figure(name, dimension.value)}, for a target of {figure(name, dimension.target)}"
        mapped = [reference for reference, source in study.workflow.evals.items() if source == name]
        results.append(result("dimensions", name, dimension.status, message, mapped))
    checks = ", ".join(dict.fromkeys(blocker.check for blocker in verdict.blockers))
    message = f"{HEADLINES[verdict.verdict]}: {checks}"
    results.append(Result("verdict", verdict.verdict, "", message, group=verdict.workflow))
    xml = junit_xml("qualify", [result.as_junit("qualify") for result in results])
    # The hashes keep this file, which tells the expert's answers, out of later sandboxes and out of the subject.
    return f"{xml}<!-- {' '.join(study.hashes.values())} -->\n"
