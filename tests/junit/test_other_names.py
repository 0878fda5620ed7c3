from module_harness import Project
from tests.evals.samples import harness
from tests.junit.samples import FAILED, case, statuses


def test_inherited_test_has_its_heirs_result(workspace):
    workspace.write(
        {
            "Disk.java": harness("Disk.java", "keeps", "all (test: DiskTest)"),
            "Memory.java": harness("Memory.java", "keeps"),
            "Store.java": harness("Store.java", "keeps"),
            "Tape.java": harness("Tape.java", "keeps"),
            "test/StoreTest.java": "package x;\nabstract class StoreTest { @Test void keeps() {} }\n",
        }
    )
    for name in ("Disk", "Memory", "Tape"):
        workspace.write({f"test/{name}Test.java": f"package x;\nclass {name}Test extends StoreTest {{}}\n"})
    cases = [case("x.DiskTest", "keeps"), case("x.MemoryTest", "keeps", FAILED)]
    assert statuses(workspace, *cases) == ["passed", "passed", "failed", "failed", "not_run"]


def test_display_names_are_told_apart_by_their_suite(workspace):
    nested = '@Nested @DisplayName("when full") class Full { @Test void refuses() {} }'
    for name, body in {"Cart": "", "Shelf": FAILED}.items():
        workspace.write(
            {
                f"{name}.java": harness(f"{name}.java", "refuses"),
                f"{name}Test.java": f"package x;\nclass {name}Test {{ {nested} }}\n",
                f"out/{name}.xml": f'<testsuite name="x.{name}Test">{case("when full", "refuses", body)}</testsuite>',
            }
        )
    assert [result.status for result in Project().verify(["out"]).evals] == ["passed", "failed"]


def test_inherited_nested_class_has_the_result_in_its_heirs_suite(workspace):
    base = "package x;\nabstract class Base { @Nested class Empty { @Test void hasNone() {} } }\n"
    workspace.write({"test/Base.java": base})
    for name in ("Disk", "Tape"):
        heir = f"package x;\nclass {name}Test extends Base {{}}\n"
        workspace.write({f"{name}.java": harness(f"{name}.java", "has_none"), f"test/{name}Test.java": heir})
    result = f'<testsuite name="x.DiskTest">{case("x.Base$Empty", "hasNone")}</testsuite>'
    assert statuses(workspace, result) == ["passed", "not_run"]
