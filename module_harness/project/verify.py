"""# Module: project.verify

Joins the results of a test run to the assessed evals.

## Spec
- `verify(scan, parts, reports, strict)` gives each eval of the asked files the result of its test in the JUnit reports,
  and of every case that names it in an `eval` property.

## Agentic Contracts
- In `verify`, one failure outranks any number of passes, and one pass any number of skips.
- `verify` gives a test the results of its subtests too. A linked suite passes only if a case names the eval, or each of
  its tests has a result, apart from skipped ones, subtests and tables.
- Unless an eval failed, `verify` gives `incomplete` when no eval ran, or when a failure that has no known test could be
  an eval's.

## Evals
- every_status_is_told_apart: five evals, one failing parameter → the five statuses and exit 1
- linked_suite_passes_when_its_tests_do: all pass, one fails, one is missing → passed, failed, not run
- empty_report_is_not_a_pass: no cases, or none of an eval → exit 3
- cases_that_name_an_eval_count: `eval` property → that eval's status, with no test in the source
- listed_case_with_no_result_is_not_run: a listed suite that is not among the reports → `not_run`
- unexplained_failure_is_not_a_pass: a test file that cannot be imported → exit 3
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from module_harness.analysis.metrics import ratio
from module_harness.evals.matching import Placed
from module_harness.index.snapshot import Snapshot
from module_harness.junit.other_names import OtherNames, with_prefix
from module_harness.junit.reading import Case, read_reports
from module_harness.junit.results import Results
from module_harness.junit.tracing import Tracer, has_slots
from module_harness.model.digest import AssessedEval
from module_harness.model.tests import Test
from module_harness.model.verification import EvalResult, Status, Verification
from module_harness.project.assess import Assessment, assess
from module_harness.project.scan import Part, Scan
from module_harness.workspace.root import relative_to


class _Outcome(NamedTuple):
    """What the reports say of one eval."""

    cases: list[Case]
    unclear: list[Case]
    holds_tests: bool = False
    """Its test is a suite or has subtests."""
    is_partial: bool = False
    """It is linked to a suite, and one of that suite's tests has no result."""


def verify(scan: Scan, parts: Sequence[Part], reports: Sequence[str], *, strict: bool = False) -> Verification:
    read = read_reports(reports)
    outer = scan.snapshot(scan.root)
    snapshots = {"": outer} | {part.prefix: part.snapshot for part in parts if part.prefix}
    results = Results(Tracer(outer.tree, _all_tests(snapshots)), OtherNames(snapshots))
    for report in read:
        results.add_report(relative_to(scan.root, report.path), report.cases)
    for message in _dead_references(outer, results.of_eval):
        scan.options.warn(message)
    evals = []
    suspects = []
    some_hold_tests = False
    strays_matter = False
    for assessment in map(assess, parts):
        for path, module_evals in assessment.evals.items():
            for assessed in module_evals:
                outcome = _outcome(assessment, path, assessed, results)
                result = _result(assessment, path, assessed, outcome)
                evals.append(result)
                if outcome.unclear:
                    scan.options.warn(_unclear(assessed.written.name, outcome.unclear[0]))
                    suspects += outcome.unclear
                some_hold_tests |= outcome.holds_tests
                strays_matter |= _may_own_a_stray(assessed, result)
    if strays_matter:
        suspects += results.strays
    case_count = sum(len(report.cases) for report in read)
    doubts = _doubts(evals, case_count, suspects)
    if some_hold_tests:
        doubts += [f"{report.path} counts a failure that it does not name" for report in read if report.hides_a_failure]
    passed = sum(result.status == "passed" for result in evals)
    verdict = _verdict(evals, doubts, strict=strict)
    return Verification(tuple(evals), ratio(passed, len(evals)), case_count, tuple(doubts), verdict)


def _all_tests(snapshots: dict[str, Snapshot]) -> dict[str, tuple[Test, ...]]:
    tests = {}
    for prefix, snapshot in snapshots.items():
        for path, found in snapshot.tests(snapshot.tree.paths).items():
            tests[prefix + path] = found
    return tests


def _outcome(assessment: Assessment, path: str, assessed: AssessedEval, results: Results) -> _Outcome:
    named = results.of_eval.get((assessment.prefix + path, assessed.written.name), [])
    match = assessed.match
    if match is None or match.rule == "named":
        return _Outcome(named, [])
    from_the_root = partial(with_prefix, assessment.prefix)
    inner = list(map(from_the_root, assessment.lookup.tests.tests_under(match)))
    is_suite = match.test.kind == "suite"
    tests = inner if is_suite else [from_the_root((match.file, match.test)), *inner]
    cases, unclear = results.of_tests(tests)
    is_partial = is_suite and not named and any(_is_missing(placed, results) for placed in tests)
    return _Outcome(cases + named, unclear, bool(inner), is_partial)


def _is_missing(placed: Placed, results: Results) -> bool:
    _, test = placed
    # A table may have no rows, and a runner may report only a subtest's parent.
    if test.skipped or test.kind == "subtest" or has_slots(test):
        return False
    return not results.has_any(placed)


def _may_own_a_stray(assessed: AssessedEval, result: EvalResult) -> bool:
    if assessed.match is None or assessed.match.rule == "named":
        return False
    # A suite may run tests that its source does not show.
    return result.status != "passed" or assessed.match.test.kind == "suite"


def _result(assessment: Assessment, path: str, assessed: AssessedEval, outcome: _Outcome) -> EvalResult:
    written = assessed.written
    failures = {case.name for case in outcome.cases if case.status == "failed"}
    return EvalResult(
        file=assessment.prefix + path,
        name=written.name,
        status=_status(assessed, outcome),
        line=written.line,
        needs_test=assessed.needs_test,
        test=assessment.matched_test(assessed),
        failures=tuple(sorted(failures)),
    )


def _status(assessed: AssessedEval, outcome: _Outcome) -> Status:
    seen = {case.status for case in outcome.cases}
    if "failed" in seen:
        return "failed"
    if outcome.is_partial:
        return "not_run"
    if "passed" in seen:
        return "passed"
    # Some runners leave a disabled test out of the report.
    if "skipped" in seen or (assessed.match and assessed.match.test.skipped):
        return "skipped"
    if assessed.match:
        return "not_run"
    return "no_test"


def _dead_references(snapshot: Snapshot, references: Iterable[tuple[str, str]]) -> list[str]:
    messages = []
    for path, name in sorted(references):
        if not _has_eval(snapshot, path, name):
            messages.append(f"a result names `{path}::{name}`, which is not an eval")
    return messages


def _has_eval(snapshot: Snapshot, path: str, name: str) -> bool:
    if path not in snapshot.tree.paths:
        return False
    digest = snapshot.digests([path]).get(path)
    if digest is None or digest.summary is None:
        return False
    return any(written.name == name for written in digest.summary.evals)


def _unclear(name: str, case: Case) -> str:
    return (
        f"eval `{name}` does not get the result `{case.name}`, which fits several tests; "
        "have the runner report each test's file, or rename one"
    )


def _doubts(evals: Sequence[EvalResult], case_count: int, suspects: list[Case]) -> list[str]:
    doubts = []
    if not case_count:
        doubts.append("the reports hold no test cases")
    elif not evals:
        doubts.append("there are no evals in the given paths")
    elif not any(result.status in ("passed", "failed") for result in evals):
        doubts.append("no eval's test ran")
    failed = sorted({case.name or case.classname for case in suspects if case.status == "failed"})
    if failed:
        more = f" and {len(failed) - 1} more" if len(failed) > 1 else ""
        doubts.append(f"`{failed[0]}`{more} failed, and could not be traced to one test")
    return doubts


def _verdict(
    evals: Sequence[EvalResult], doubts: Sequence[str], *, strict: bool
) -> Literal["pass", "fail", "incomplete"]:
    if any(result.status == "failed" for result in evals):
        return "fail"
    if doubts:
        return "incomplete"
    if strict and any(result.needs_test and result.status != "passed" for result in evals):
        return "fail"
    return "pass"
