import pytest

from module_harness.syntax.suites import read_heirs
from tests.syntax.samples import LANGUAGES


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("a.java", "class DiskTest extends x.A<y.Disk> implements B {}\nclass Plain {}"),
        ("a.kt", "class DiskTest : x.A<Disk>(y.z), B\nclass Plain\n"),
        ("a.cs", "class DiskTest : X.A<Disk>, B {}\nclass Plain {}"),
        ("a.py", "class DiskTest(x.A[Disk], B, metaclass=M): ...\nclass TestPlain: ...\n"),
        ("a.scala", "class DiskTest extends x.A[Disk] with B\nclass Plain\n"),
        ("a.swift", "class DiskTest: X.A<Disk>, B {}\nclass Plain {}\n"),
    ],
)
def test_heirs_name_their_bases(file, code):
    heirs = read_heirs(code.encode(), LANGUAGES.for_path(file))
    assert [(heir.name, heir.bases) for heir in heirs] == [("DiskTest", ("A", "B"))]
