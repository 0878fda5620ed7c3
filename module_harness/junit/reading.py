"""# Module: junit.reading

Reads test reports in the JUnit XML format.

## Spec
- `read_junit(data, origin)` gives the test cases of a JUnit XML report, in its order; a report with none gives `[]`.
- `read_reports(paths)` reads each `Report` that was named, and those in each folder that was named, at any depth.
- `Case` is one result: its `status` is `passed`, `failed` or `skipped`, `suites` names the enclosing test suites
  from the outside in, and `evals` holds the values of its properties named `eval`.

## Agentic Contracts
- `read_junit` raises a `HarnessError` for a report that declares an entity, is not XML, is not JUnit or nests more than
  200 levels of suites.
- In `Case.status`, an error counts as a failure, and a failure outranks a skip. A test that passed on a retry has
  passed, and one that node:test marks `todo` is skipped even if it failed.
- In a folder, `read_reports` passes over XML that is not JUnit. A broken file is still an error, and so is a folder
  with no report.
- `read_junit` may give the same test more than once: pytest repeats a failed one whose teardown also fails.

## Evals
- entity_tricks_are_refused: internal or external entity → an error, nothing expanded or read
- each_dialects_status_is_read: error, skip, flaky and not-run markers → the right status
- other_xml_is_refused: a POM or a cut report → an error that names the file
- folder_gives_its_reports: reports, a summary and a log in nested folders → the reports
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from module_harness.model.errors import HarnessError

_Status = Literal["passed", "failed", "skipped"]

_CONTAINERS = ("testsuites", "testsuite")
_DEEPEST = 200
# GoogleTest and CTest mark a test in its `status` attribute, with no child element.
_FAILED = {"failure", "error", "fail", "failed"}
_SKIPPED = {"skipped", "notrun", "disabled"}


@dataclass(frozen=True, slots=True)
class Case:
    """One result of a report."""

    classname: str
    name: str
    file: str
    """Empty if neither the case nor a suite around it names one."""
    status: _Status
    evals: tuple[str, ...] = ()
    """The values of its properties named `eval`."""
    suites: tuple[str, ...] = ()
    """The names of the suites around it, from the outside in."""


class Report(NamedTuple):
    """One file of results."""

    path: str
    cases: list[Case]
    hides_a_failure: bool
    """Its own count has a failure that no case shows."""


class _NotJUnitError(HarnessError):
    """Sound XML of another kind."""


def read_reports(paths: Iterable[str]) -> list[Report]:
    reports = []
    for path in paths:
        if os.path.isdir(path):
            reports += _read_folder(path)
        else:
            reports.append(_read_file(path))
    # A report may be named both by itself and through its folder.
    by_path = {os.path.abspath(report.path): report for report in reports}
    return list(by_path.values())


def read_junit(data: bytes, origin: str) -> list[Case]:
    try:
        root = fromstring(data)
    except DefusedXmlException:
        raise HarnessError(f"{origin}: refused, since it declares an XML entity; no test report needs one") from None
    except (ParseError, LookupError, ValueError) as error:
        raise HarnessError(f"{origin}: not valid XML: {error}") from None
    if _tag(root) not in _CONTAINERS:
        raise _NotJUnitError(f"{origin}: not JUnit XML: it starts with <{_tag(root)}>, not <testsuites> or <testsuite>")
    return list(_cases(root, (), "", origin))


def _read_folder(folder: str) -> list[Report]:
    reports = []
    for path in sorted(Path(folder).rglob("*.xml")):
        if path.is_file():
            with suppress(_NotJUnitError):
                reports.append(_read_file(str(path)))
    if not reports:
        raise HarnessError(f"{folder}: no JUnit XML report in this folder")
    return reports


def _read_file(path: str) -> Report:
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise HarnessError(f"{path}: {error.strerror}") from None
    cases = read_junit(data, path)
    return Report(path, cases, _hides_a_failure(data, cases))


def _hides_a_failure(data: bytes, cases: list[Case]) -> bool:
    """When a parent of subtests fails by itself, node:test shows that only in the count of a closing comment."""
    counted = re.search(rb"<!-- fail (\d{1,9}) -->", data)
    if counted is None:
        return False
    failed = [case for case in cases if case.status == "failed"]
    parents: set[tuple[str, ...]] = set()
    for case in failed:
        parents.update(case.suites[:length] for length in range(1, len(case.suites) + 1))
    return int(counted[1]) > len(failed) + len(parents)


def _cases(container: Element, suites: tuple[str, ...], file: str, origin: str) -> Iterator[Case]:
    if len(suites) >= _DEEPEST:
        raise HarnessError(f"{origin}: test suites nest more than {_DEEPEST} deep")
    own_name = container.get("name", "") if _tag(container) == "testsuite" else ""
    suites = (*suites, own_name)
    file = container.get("file") or container.get("filepath") or file
    names = tuple(filter(None, suites))
    for child in container:
        if _tag(child) in _CONTAINERS:
            yield from _cases(child, suites, file, origin)
        elif _tag(child) == "testcase":
            where = child.get("file") or file
            yield Case(child.get("classname", ""), child.get("name", ""), where, _status(child), _evals(child), names)


def _status(case: Element) -> _Status:
    if any(_tag(child) == "skipped" and child.get("type") == "todo" for child in case):
        return "skipped"
    marks = {_tag(child) for child in case} | {case.get("status", "").lower()}
    if marks & _FAILED:
        return "failed"
    if marks & _SKIPPED:
        return "skipped"
    return "passed"


def _evals(case: Element) -> tuple[str, ...]:
    references = []
    for element in case.iter():
        if _tag(element) == "property" and element.get("name") == "eval":
            references.append(element.get("value") or element.text or "")
    return tuple(references)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
