import os

import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import FILES, LIMIT, edit, evidence_of, findings, in_doubt
from tests.samples import module


@pytest.mark.parametrize("new_names", [("pkg/m.py", "pkg/limits.py"), ("reader.py", "limits.py")])
def test_moved_file_stays_confirmed(cited, new_names):
    for old, new in zip(FILES, new_names, strict=True):
        os.renames(old, new)
    assert Project().check().metrics.confirmed_ratio == 1
    edit(cited, new_names[1], "8", "2")
    assert [(finding.file, finding.subject) for finding in Project().check().findings] == [(new_names[1], "MOST")]


def test_moved_definition_stays_confirmed(cited):
    cut = "def _cut(lines):\n    return lines[:MOST]\n"
    cited.write({"cutting.py": "from limits import MOST\n" + cut})
    edit(cited, "m.py", cut, "from cutting import _cut\n")
    assert in_doubt() == {}
    edit(cited, "cutting.py", ":MOST", "MOST:")
    assert in_doubt() == {LIMIT: "suspect"}


def test_twin_in_another_type_is_no_move(workspace):
    code = "class Box:\n    size = 1\n    def __len__(self): return 0\n"
    workspace.write({"m.py": module(["`Box` is always empty."], code=code), "copy.py": code})
    Project().confirm(new=["."])
    edit(workspace, "m.py", "    def __len__(self): return 0\n", "")
    assert in_doubt() == {"`Box` is always empty.": "suspect"}


@pytest.mark.parametrize(("name", "place"), [("s.yaml", ""), ("checks.py", "::check")])
def test_deleted_evidence_is_not_taken_for_its_twin(cited, name, place):
    text = "def check(x):\n    return x > 0\n"
    cited.write({f"prod/{name}": text, f"dev/{name}": text})
    Project().confirm([Confirmation("m.py", LIMIT, (f"prod/{name}{place}",))])
    os.remove(f"prod/{name}")
    assert in_doubt() == {LIMIT: "suspect"}


def test_definition_is_followed_to_the_one_in_use(cited):
    cited.write({"limits.py": "OTHER = 1\n", "copy.py": "MOST = 8\n", "caps.py": "MOST = 9\n"})
    edit(cited, "m.py", "from limits", "from caps")
    assert findings() == [("changed-symbol", "caps.py", 1)]


def test_top_of_a_renamed_file_goes_with_its_definitions(cited):
    cited.write({"a.py": ""})
    Project().confirm([Confirmation("m.py", LIMIT, ("limits.py",))])
    os.rename("limits.py", "top.py")
    edit(cited, "m.py", "from limits", "from top")
    assert in_doubt() == {}
    edit(cited, "top.py", "OTHER = 1", "OTHER = 1\nprint(1)")
    assert findings() == [("changed-symbol", "top.py", 1)]


def test_rename_of_what_nothing_calls_is_a_change(workspace):
    entry = "`Level` takes any number."
    code = "class Level(Enum):\n    @classmethod\n    def _fallback(cls, value): return 1\n"
    workspace.write({"m.py": module([entry], code=code)})
    Project().confirm([Confirmation("m.py", entry, ("m.py::Level._fallback",))])
    edit(workspace, "m.py", "_fallback", "_other")
    assert in_doubt() == {entry: "suspect"}


@pytest.mark.parametrize(
    ("first", "second", "declaration", "part", "method"),
    [
        ("a.rs", "b.rs", "pub struct A;\nimpl A {{ {} }}", "impl A {{ {} }}", "pub fn m() {}"),
        ("a.swift", "b.swift", "struct A {{ {} }}", "extension A {{ {} }}", "func m() {}"),
        ("A.cs", "A.More.cs", "partial class A {{ {} }}", "partial class A {{ {} }}", "public void m() {}"),
    ],
)
def test_method_moves_to_another_part_of_its_type(cited, first, second, declaration, part, method):
    cited.write({first: declaration.format(method)})
    Project().confirm([Confirmation("m.py", LIMIT, (f"{first}::A.m",))])
    cited.write({first: declaration.format(""), second: part.format(method)})
    assert in_doubt() == {}


def test_twins_that_move_together_stay_confirmed(cited):
    cited.write({"src/a.py": "SIZE = 1\n", "src/b.py": "SIZE = 1\n"})
    Project().confirm([Confirmation("m.py", LIMIT, ("src/b.py::SIZE",))])
    os.rename("src", "lib")
    assert in_doubt() == {}
    assert evidence_of(LIMIT) == {"lib/b.py::SIZE"}
