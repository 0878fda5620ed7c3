"""# Module: project.verify

Joins the results of a test run to the assessed evals.

## Spec
- `verify(scan, parts, reports, strict)` gives each eval of the asked files the result of its test in the JUnit
  reports, and of every case that names it in an `eval` property.

## Agentic Contracts
- One failure outranks any number of passes, and one pass any number of skips.
- A result that fits several tests counts only when the report has one for each, and they agree.
- The verdict is `incomplete` when no eval ran, or when a failure that has no known test could be an eval's.

## Evals
- every_status_is_told_apart: five evals, one failing parameter → the five statuses and exit 1
- empty_report_is_not_a_pass: no cases, or none of an eval → exit 3
- cases_that_name_an_eval_count: `eval` property → that eval's status, with no test in the source
- unexplained_failure_is_not_a_pass: a test file that cannot be imported → exit 3
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from module_harness.analysis.metrics import ratio
from module_harness.evals.matching import Placed
from module_harness.index.snapshot import Snapshot
from module_harness.junit.reading import Case, read_junit
from module_harness.junit.tracing import Tracer
from module_harness.model.digest import AssessedEval
from module_harness.model.errors import HarnessError
from module_harness.model.results import EvalResult, Status, Verification
from module_harness.model.tests import Test
from module_harness.project.assess import Assessment, assess
from module_harness.project.scan import Part, Scan
from module_harness.workspace.root import relative_to

_Identity = tuple[str, tuple[str, ...], str]
"""A test's file, suites and name. Two definitions that share them, as under `cfg`, are one test to a runner."""


class _Results:
    """The cases of some reports, sorted by what they are results of."""

    def __init__(self) -> None:
        self.of_test: dict[_Identity, list[Case]] = defaultdict(list)
        self.of_eval: dict[tuple[str, str], list[Case]] = defaultdict(list)
        self.unclear: dict[_Identity, list[Case]] = defaultdict(list)
        self.strays: list[Case] = []

    def add_report(self, path: str, cases: list[Case], tracer: Tracer) -> None:
        alike: dict[Case, list[Case]] = defaultdict(list)
        for case in cases:
            alike[Case(case.classname, case.name, case.file, "passed", (), case.suites)].append(case)
            for reference in case.evals:
                file, _, name = reference.strip().partition("::")
                self.of_eval[posixpath.normpath(file), name].append(case)
        for case, group in alike.items():
            self._credit(group, tracer.sources(case, path))

    def _credit(self, cases: list[Case], sources: list[Placed]) -> None:
        tests = {_identity(file, test) for file, test in sources}
        if not tests:
            self.strays += [case for case in cases if not case.evals]
            return
        rivals = len(tests)
        if "/" in cases[0].name:
            # In `TestSuite/TestMethod`, two definitions in one file are the methods of two suites.
            rivals = len(sources)
        all_agree = len(cases) >= rivals and len({case.status for case in cases}) == 1
        credited = self.of_test if rivals == 1 or all_agree else self.unclear
        for test in tests:
            credited[test] += cases


def verify(scan: Scan, parts: Sequence[Part], reports: Sequence[str], *, strict: bool = False) -> Verification:
    cases_by_report = {report: _read(report) for report in reports}
    outer = scan.snapshot(scan.root)
    tracer = Tracer(outer.tree, _all_tests(outer, parts))
    results = _Results()
    for report, cases in cases_by_report.items():
        results.add_report(relative_to(scan.root, report), cases, tracer)
    for message in _dead_references(outer, results.of_eval):
        scan.options.warn(message)
    evals = []
    suspects = []
    for assessment in map(assess, parts):
        for path, module_evals in assessment.evals.items():
            for assessed in module_evals:
                evals.append(_result(assessment, path, assessed, results))
                unclear = results.unclear.get(_test_of(assessment, assessed), [])
                if unclear:
                    scan.options.warn(_unclear(assessed.written.name, unclear[0]))
                    suspects += unclear
    if any(result.test and result.status != "passed" for result in evals):
        suspects += results.strays
    case_count = sum(map(len, cases_by_report.values()))
    doubts = _doubts(evals, case_count, suspects)
    passed = sum(result.status == "passed" for result in evals)
    verdict = _verdict(evals, doubts, strict=strict)
    return Verification(tuple(evals), ratio(passed, len(evals)), case_count, tuple(doubts), verdict)


def _read(report: str) -> list[Case]:
    try:
        with open(report, "rb") as file:
            return read_junit(file.read(), report)
    except OSError as error:
        raise HarnessError(f"{report}: {error.strerror}") from None


def _all_tests(outer: Snapshot, parts: Sequence[Part]) -> dict[str, tuple[Test, ...]]:
    tests = outer.tests(outer.tree.paths)
    for part in parts:
        if part.prefix:
            for path, found in part.snapshot.tests(part.snapshot.tree.paths).items():
                tests[part.prefix + path] = found
    return tests


def _identity(file: str, test: Test) -> _Identity:
    return file, test.suites, test.name


def _test_of(assessment: Assessment, assessed: AssessedEval) -> _Identity:
    if assessed.match is None:
        return "", (), ""
    return _identity(assessment.prefix + assessed.match.file, assessed.match.test)


def _result(assessment: Assessment, path: str, assessed: AssessedEval, results: _Results) -> EvalResult:
    file = assessment.prefix + path
    written = assessed.written
    cases = results.of_test.get(_test_of(assessment, assessed), []) + results.of_eval.get((file, written.name), [])
    failures = {case.name for case in cases if case.status == "failed"}
    return EvalResult(
        file=file,
        name=written.name,
        status=_status(assessed, cases),
        line=written.line,
        needs_test=assessed.needs_test,
        test=assessment.matched_test(assessed),
        failures=tuple(sorted(failures)),
    )


def _status(assessed: AssessedEval, cases: list[Case]) -> Status:
    seen = {case.status for case in cases}
    if "failed" in seen:
        return "failed"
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
        digest = snapshot.digests([path]).get(path) if path in snapshot.tree.paths else None
        evals = digest.summary.evals if digest and digest.summary else ()
        if not any(written.name == name for written in evals):
            messages.append(f"a result names `{path}::{name}`, which is not an eval")
    return messages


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
