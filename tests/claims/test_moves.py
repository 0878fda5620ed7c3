import os

import pytest

from module_harness import Project
from tests.claims.samples import FILES, LIMIT, RAISES, edit, in_doubt
from tests.samples import found, module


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


def test_deleted_block_does_not_track_another_file(cited):
    os.remove("m.py")
    cited.write({"other.py": module(["Does one thing.", "Does another."], contracts=[RAISES])})
    assert found(cited, status=0) == []
