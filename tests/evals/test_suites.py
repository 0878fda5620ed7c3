import pytest

from module_harness import Project
from tests.evals.samples import harness, names_of_tests

DISK = {"Disk.java": harness("Disk.java", "keeps")}
BASE = "abstract class Base { @Test void keeps() {} }\n"


@pytest.mark.parametrize(
    ("file", "tests"),
    [
        ("Disk.java", {"test/Base.java": BASE, "DiskTest.java": "class DiskTest extends x.Base<Disk> {}\n"}),
        (
            "Disk.java",
            {
                "test/Base.java": "interface Base { @Test default void keeps() {} }\n",
                "DiskTest.java": "class DiskTest implements Closeable, Base {}\n",
            },
        ),
        (
            "Disk.kt",
            {
                "test/Base.kt": "abstract class Base {\n@Test fun keeps() {}\n}\n",
                "DiskTest.kt": "class DiskTest : Base<Disk>(1)\n",
            },
        ),
        (
            "Disk.cs",
            {
                "test/Base.cs": "abstract class Base { [Fact] public void Keeps() {} }\n",
                "DiskTests.cs": "namespace A;\nclass DiskTests : Base {}\n",
            },
        ),
        (
            "disk.py",
            {
                "tests/base.py": "class StoreMixin:\n    def test_keeps(self): ...\n",
                "tests/test_disk.py": "from . import base\nclass TestDisk(base.StoreMixin, TestCase): ...\n",
            },
        ),
        (
            "Disk.php",
            {
                "tests/BaseTestCase.php": "<?php\nclass BaseTestCase { public function testKeeps() {} }\n",
                "tests/DiskTest.php": "<?php\nclass DiskTest extends \\A\\BaseTestCase {}\n",
            },
        ),
        (
            "disk.rb",
            {
                "test/base.rb": "class BaseTest < Minitest::Test\n  def test_keeps\n  end\nend\n",
                "test/disk_test.rb": "require 'base'\nclass DiskTest < BaseTest\nend\n",
            },
        ),
        (
            "Disk.scala",
            {
                "test/Base.scala": 'trait Base extends FunSuite { test("keeps") { } }\n',
                "DiskSuite.scala": "class DiskSuite extends Other with Base\n",
            },
        ),
        (
            "Disk.swift",
            {
                "Tests/BaseTests.swift": "class BaseTests: XCTestCase { func testKeeps() {} }\n",
                "Tests/DiskTests.swift": "class DiskTests: BaseTests {}\n",
            },
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_inherited_test_covers(workspace, file, tests):
    workspace.write({file: harness(file, "keeps")} | tests)
    base_file = next(iter(tests))
    assert Project().coverage().modules[0].evals[0].test.file == base_file


def test_tests_are_inherited_through_several_classes(workspace):
    files = {
        "Disk.java": harness("Disk.java", "keeps", "a (test: DiskTest)", "b (test: DiskTest.java::DiskTest::keeps)"),
        "test/Base.java": BASE,
        "test/Middle.java": "abstract class Middle extends Base {}\n",
        "DiskTest.java": "class DiskTest extends Middle {}\n",
    }
    assert names_of_tests(workspace, files) == ["keeps", "DiskTest", "keeps"]
    assert names_of_tests(workspace, {"test/Middle.java": "abstract class Middle {}\n"}) == [None, None, None]


def test_overridden_test_is_not_inherited(workspace):
    heir = "class DiskTest extends Base { @Override void keeps() {} }\n"
    assert names_of_tests(workspace, DISK | {"test/Base.java": BASE, "DiskTest.java": heir}) == [None]


def test_disabled_heir_switches_its_tests_off(workspace):
    workspace.write(DISK | {"test/Base.java": BASE, "DiskTest.java": "@Disabled class DiskTest extends Base {}\n"})
    assert Project().coverage().modules[0].evals[0].state == "skipped"


def test_base_of_the_same_name_elsewhere_is_not_used(workspace):
    files = DISK | {"test/a/Base.java": BASE, "test/b/Base.java": BASE}
    assert names_of_tests(workspace, files | {"DiskTest.java": "class DiskTest extends Base {}\n"}) == [None]
    assert names_of_tests(workspace, {"DiskTest.java": "import b.Base;\nclass DiskTest extends Base {}\n"}) == ["keeps"]
    python = {
        "disk.py": harness("disk.py", "keeps"),
        "test_disk.py": "from unittest import TestCase\nclass TestDisk(TestCase): ...\n",
        "test_letters.py": "class TestCase:\n    def test_keeps(self): ...\n",
    }
    assert names_of_tests(workspace, python, "disk.py") == [None]


def test_circle_of_bases_ends(workspace):
    files = {
        "test/Base.java": "class Base extends DiskTest { @Test void keeps() {} }\n",
        "DiskTest.java": "class DiskTest extends Base {}\n",
    }
    assert names_of_tests(workspace, DISK | files) == ["keeps"]
