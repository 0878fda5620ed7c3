"""# Module: junit.reading

Reads test reports in the JUnit XML format.

## Spec
- `read_junit(data, origin)` gives the test cases of a JUnit XML report, in its order; a report with none gives `[]`.
- `Case` is one result: its `status` is `passed`, `failed` or `skipped`, `suites` names the enclosing test suites
  from the outside in, and `evals` holds the values of its properties named `eval`.

## Agentic Contracts
- A report that declares an entity, is not XML, is not JUnit or nests past 200 levels is a `HarnessError`.
- An error counts as a failure, and a failure outranks a skip. A test that passed on a retry has passed.
- The same test can appear more than once: pytest repeats a failed one whose teardown also fails.

## Evals
- entity_tricks_are_refused: internal or external entity → an error, nothing expanded or read
- each_dialects_status_is_read: error, skip, flaky and not-run markers → the right status
- other_xml_is_refused: a POM or a cut report → an error that names the file
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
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
    classname: str
    name: str
    file: str
    status: _Status
    evals: tuple[str, ...] = ()
    suites: tuple[str, ...] = ()


def read_junit(data: bytes, origin: str) -> list[Case]:
    try:
        root = fromstring(data)
    except DefusedXmlException:
        raise HarnessError(f"{origin}: refused, since it declares an XML entity; no test report needs one") from None
    except (ParseError, LookupError, ValueError) as error:
        raise HarnessError(f"{origin}: not valid XML: {error}") from None
    if _tag(root) not in _CONTAINERS:
        raise HarnessError(f"{origin}: not JUnit XML: it starts with <{_tag(root)}>, not <testsuites> or <testsuite>")
    return list(_cases(root, (), "", origin))


def _cases(container: Element, suites: tuple[str, ...], file: str, origin: str) -> Iterator[Case]:
    if len(suites) > _DEEPEST:
        raise HarnessError(f"{origin}: test suites nest more than {_DEEPEST} deep")
    suites = (*suites, container.get("name", "") if _tag(container) == "testsuite" else "")
    file = container.get("file") or container.get("filepath") or file
    names = tuple(filter(None, suites))
    for child in container:
        if _tag(child) in _CONTAINERS:
            yield from _cases(child, suites, file, origin)
        elif _tag(child) == "testcase":
            where = child.get("file") or file
            yield Case(child.get("classname", ""), child.get("name", ""), where, _status(child), _evals(child), names)


def _status(case: Element) -> _Status:
    marks = {_tag(child) for child in case} | {case.get("status", "").lower()}
    return "failed" if marks & _FAILED else "skipped" if marks & _SKIPPED else "passed"


def _evals(case: Element) -> tuple[str, ...]:
    properties = (each for each in case.iter() if _tag(each) == "property")
    return tuple(each.get("value") or each.text or "" for each in properties if each.get("name") == "eval")


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
