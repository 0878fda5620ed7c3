from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.junit.reading import Case, read_junit, read_reports
from module_harness.model.errors import HarnessError


def read(text):
    return read_junit(text.encode(), "report.xml")


@pytest.mark.parametrize(
    ("case", "status"),
    [
        ("<testcase/>", "passed"),
        ("<testcase><system-out>failure</system-out></testcase>", "passed"),
        ("<testcase><flakyFailure/></testcase>", "passed"),
        ("<testcase><failure/></testcase>", "failed"),
        ("<testcase><error/></testcase>", "failed"),
        ("<testcase><skipped/><error/></testcase>", "failed"),
        ('<testcase status="fail"/>', "failed"),
        ("<testcase><skipped/></testcase>", "skipped"),
        ('<testcase><skipped type="todo"/><failure/></testcase>', "skipped"),
        ('<testcase status="notrun"/>', "skipped"),
    ],
)
def test_each_dialects_status_is_read(case, status):
    assert [result.status for result in read(f"<testsuite>{case}</testsuite>")] == [status]


def test_nested_suites_pass_down_their_names_and_file():
    cases = read("""<testsuites xmlns="urn:x" name="all"><testsuite name="a" file="a.js"><testsuite name="b">
        <testcase classname="c" name="d"><properties>
          <property name="eval" value="m.py::e"/><property name="owner" value="x"/>
        </properties></testcase></testsuite></testsuite></testsuites>""")
    assert cases == [Case("c", "d", "a.js", "passed", ("m.py::e",), ("a", "b"))]


@pytest.mark.parametrize("definition", ['"text"', 'SYSTEM "secret.txt"'])
def test_entity_tricks_are_refused(workspace, definition):
    workspace.write({"secret.txt": "secret"})
    with pytest.raises(HarnessError, match="declares an XML entity"):
        read(f"<!DOCTYPE testsuite [<!ENTITY e {definition}>]><testsuite><testcase>&e;</testcase></testsuite>")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<project/>",
        "<testsuite><testcase",
        '<?xml version="1.0" encoding="nonsense"?><testsuite/>',
        "<testsuite>" * 5000 + "</testsuite>" * 5000,
        "<testsuite>" * 201 + "</testsuite>" * 201,
    ],
    ids=["empty", "pom", "cut", "encoding", "deep", "one too deep"],
)
def test_other_xml_is_refused(text):
    with pytest.raises(HarnessError, match=r"^report\.xml: "):
        read(text)


@given(
    st.lists(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]))),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_name_reads_back(names, encoding):
    suite = Element("testsuite")
    for name in names:
        SubElement(suite, "testcase", name=name)
    assert [case.name for case in read_junit(tostring(suite, "unicode").encode(encoding), "r")] == names


def test_folder_gives_its_reports(workspace):
    one = "<testsuite><testcase/></testsuite>"
    workspace.write({"out/a.xml": one, "out/b/c.xml": one, "out/summary.xml": "<summary/>", "out/log/a.txt": "<"})
    assert [len(report.cases) for report in read_reports(["out", "out/a.xml"])] == [1, 1]
    with pytest.raises(HarnessError, match="no JUnit XML report in this folder"):
        read_reports(["out/log"])
    workspace.write({"out/cut.xml": "<testsuite><testcase"})
    with pytest.raises(HarnessError, match=r"cut\.xml: not valid XML"):
        read_reports(["out"])
