"""# Module: trials.qualify.junit

## Spec
- `as_junit(study, verdict)` is JUnit XML with a test for each case, for each dimension and for the verdict.

## Agentic Contracts
- A case's test names the case's evals, and a dimension's those that the workflow maps to it, for `verify`.
- What is incomplete is skipped, never passed; an incomplete verdict is a failure.

## Evals
- junit_joins_cases_and_dimensions_to_evals: failed case and dimension → failures that name their evals
"""

from collections.abc import Iterable

from module_harness.junit.writing import junit_xml
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.text_report import HEADLINES, figure
from module_harness.trials.qualify.typed_evals import from_root
from module_harness.trials.qualify.verdict import Qualification
from module_harness.trials.runner.run_folder import Result


def as_junit(study: Study, verdict: Qualification) -> str:
    def result(group: str, name: str, status: str, message: str, evals: Iterable[str]) -> Result:
        references = tuple(from_root(study, reference) for reference in evals)
        group = f"{verdict.workflow}.{group}"
        return Result(name, status, "", message, 0, references, group, skipped=status == "incomplete")

    results = [
        # The hash keeps this file, which tells the expert's answers, out of later sandboxes.
        result(c.kind, c.id, c.status, f"{c.fixture_hash}: {'; '.join(c.faults)}", study.cases[c.id].evals)
        for c in verdict.cases
    ]
    for each in verdict.dimensions:
        message = f"{figure(each.name, each.value)}, for a target of {figure(each.name, each.target)}"
        mapped = (reference for reference, name in study.workflow.evals.items() if name == each.name)
        results.append(result("dimensions", each.name, each.status, message, mapped))
    checks = ", ".join(dict.fromkeys(blocker.check for blocker in verdict.blockers))
    message = f"{HEADLINES[verdict.verdict]}: {checks}"
    results.append(Result("verdict", verdict.verdict, "", message, group=verdict.workflow))
    return junit_xml("qualify", [result.as_junit("qualify") for result in results])
