"""# Module: junit.writing

Writes results as JUnit XML, in the form that `verify` reads.

## Spec
- `junit_xml(name, cases)` writes one suite of `WrittenCase` values, with a property named `eval` for each eval of a
  case.

## Agentic Contracts
- `junit_xml` gives XML that parses for any text: a character that XML cannot hold is replaced.

## Evals
- junit_names_each_eval: failed case with two evals → a failure with two properties
- junit_holds_any_text: control characters and markup in a message → XML that parses
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class WrittenCase:
    """One test of a report. `kind` names the way in which it failed."""

    classname: str
    name: str
    status: Literal["passed", "failed", "skipped"]
    message: str = ""
    kind: str = ""
    seconds: float = 0
    evals: tuple[str, ...] = ()


def junit_xml(name: str, cases: Sequence[WrittenCase]) -> str:
    statuses = [case.status for case in cases]
    totals = {
        "tests": str(len(cases)),
        "failures": str(statuses.count("failed")),
        "errors": "0",
        "skipped": str(statuses.count("skipped")),
        "time": f"{sum(case.seconds for case in cases):.3f}",
    }
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", totals, name=name)
    for case in cases:
        suite.append(_element(case))
    indent(root)
    xml = _NOT_XML.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _element(case: WrittenCase) -> Element:
    element = Element("testcase", classname=case.classname, name=case.name, time=f"{case.seconds:.3f}")
    if case.evals:
        properties = SubElement(element, "properties")
        for reference in case.evals:
            SubElement(properties, "property", name="eval", value=reference)
    summary = case.message.partition("\n")[0] or case.kind
    if case.status == "skipped":
        SubElement(element, "skipped", message=summary)
    elif case.status == "failed":
        failure = SubElement(element, "failure", message=summary, type=case.kind)
        failure.text = case.message
    return element
