from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from module_harness.junit.writing import WrittenCase, junit_xml


def test_junit_names_each_eval():
    results = [WrittenCase("suite", "a", "failed", evals=("m.py::x", "m.py::y")), WrittenCase("suite", "b", "skipped")]
    suite = ElementTree.fromstring(junit_xml("run", results))[0]
    assert (suite.get("tests"), suite.get("failures"), suite.get("skipped")) == ("2", "1", "1")
    assert [item.attrib for item in suite[0].findall("properties/property")] == [
        {"name": "eval", "value": "m.py::x"},
        {"name": "eval", "value": "m.py::y"},
    ]
    assert suite[0].find("failure") is not None


@given(st.text(st.characters()))
def test_junit_holds_any_text(text):
    xml = junit_xml("run", [WrittenCase("suite", text, "failed", message=f"<b>\x1b{text}")])
    assert ElementTree.fromstring(xml.encode()).find("*/testcase/failure").text.startswith("<b>")
