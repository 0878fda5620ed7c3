import os

import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import CODE, FILES, LIMIT, RAISES, WRITES, edit, in_doubt
from tests.samples import found, module


def test_types_count_where_the_entry_speaks_of_them(workspace):
    entries = ["`size()` is an `int`.", "`size()` is never negative."]
    workspace.write({"m.py": module(entries, code="def size() -> int:\n    return 1\n")})
    Project().confirm(new=["."])
    edit(workspace, "m.py", "-> int", "-> float")
    assert in_doubt() == {entries[0]: "suspect"}


def test_annotation_of_an_imported_type_is_no_change(workspace):
    code = "from pathlib import Path\ndef size(file):\n    return file.stat()\n"
    workspace.write({"m.py": module(["`size(file)` is never negative."], code=code)})
    Project().confirm(new=["."])
    edit(workspace, "m.py", "def size(file)", "def size(file: Path)")
    assert in_doubt() == {}
    Project().confirm([Confirmation("m.py", line=5)])
    edit(workspace, "m.py", "file: Path", "file")
    assert in_doubt() == {}


def test_import_from_another_place_is_a_change(cited):
    cited.write({"others.py": "MOST = 99\n"})
    edit(cited, "m.py", "from limits", "from others")
    assert in_doubt() == {LIMIT: "suspect"}
    os.replace("limits.py", "others.py")
    assert in_doubt() == {}


def test_built_in_hidden_by_an_import_is_a_change(cited):
    cited.commit()
    edit(cited, "m.py", "from limits", "from gzip import open\nfrom limits")
    assert set(in_doubt()) == {LIMIT, WRITES, RAISES}
    assert "+ (open is imported from gzip open)" in cited.run("review").stdout


def test_cosmetic_edits_leave_entries_confirmed(cited):
    edit(cited, "m.py", "_cut", "_shorten")
    edit(cited, "m.py", '"w"', "\n        'w',  # Replace it.\n    ")
    edit(cited, "m.py", "returns at", "returns\n  at")
    edit(cited, "m.py", "\n", "\r\n")
    assert found(cited, status=0) == []


def test_helper_that_an_entry_names_is_not_followed_through_a_rename(workspace):
    entry = "Lines go through `_cut`."
    workspace.write(FILES | {"m.py": module(contracts=[entry], code=CODE)})
    Project().confirm([Confirmation("m.py", entry, ("m.py::_cut",))])
    edit(workspace, "m.py", "_cut(", "_shorten(")
    assert in_doubt() == {entry: "suspect"}


def test_name_hidden_by_a_new_definition_is_a_change(cited):
    edit(cited, "m.py", "def _cut", "MOST = 9\n\n\ndef _cut")
    assert in_doubt() == {LIMIT: "suspect"}
    edit(cited, "m.py", "MOST = 9", "def open(*_): ...")
    assert set(in_doubt()) == {LIMIT, WRITES, RAISES}


@pytest.mark.parametrize(
    ("module_name", "states"), [("lodash/util", ["suspect"]), ("../util", ["suspect"]), ("@/a/util", [])]
)
def test_import_of_a_namesake_is_a_change(cited, module_name, states):
    user = "import { pad } from './util'\nexport const show = () => pad()\n"
    cited.write({"a/show.ts": user, "a/util.ts": "export function pad() {}\n", "util.ts": "export const pad = f\n"})
    Project().confirm([Confirmation("m.py", LIMIT, ("a/show.ts::show",))])
    edit(cited, "a/show.ts", "./util", module_name)
    assert list(in_doubt().values()) == states
