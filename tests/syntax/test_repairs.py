import pytest

from module_harness.languages.registry import Registry
from module_harness.model.language import Repair
from module_harness.syntax.reading import read_error_line, read_facts


def test_repair_never_makes_a_parse_worse():
    harmful = Registry().named("python")._replace(repairs=(Repair("def", "?"),))
    facts = read_facts(b"def first(): ...\n\nsecond = (\n", harmful)
    assert (facts.symbols[0].name, facts.error_line) == ("first", 3)


def test_real_syntax_error_survives_repairs():
    code = b"class Short { fun make() {} }\n\nfun broken(a: ) {}\n"
    assert read_error_line(code, Registry().named("kotlin")) == 3


@pytest.mark.parametrize("ending", ["@Marker", "  @Marker(a, b"])
def test_kotlin_file_that_ends_in_an_annotation_is_read(workspace, ending):
    # In a process of its own, since the fault is a loop that no signal interrupts.
    workspace.write({"A.kt": f"/** # Module: a */\nclass A {{\n  val size = 1\n{ending}"})
    assert workspace.json("parse", "A.kt")["module"] == "a"
