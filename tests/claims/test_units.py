import pytest

from module_harness import Confirmation, Project
from module_harness.claims.places import units_at_place
from tests.claims.samples import WRITES, edit, in_doubt, open_ledger

CLASS = """import os

class Box:
    size = 1

    @property
    def half(self):
        return self.size / 2

print(os.name)
"""


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("8", ["Box.half"]),
        ("6", ["Box.half"]),
        ("3", ["Box"]),
        ("3-6", ["Box", "Box.size", "Box.half"]),
        ("1", ["(top)", "(imports)"]),
    ],
)
def test_lines_stand_for_their_definitions(workspace, lines, names):
    workspace.write({"box.py": CLASS})
    with open_ledger() as ledger:
        assert [unit.ref.name for unit in units_at_place(f"box.py:{lines}", ledger.codebase)] == names


def test_whole_file_ignores_line_ends_and_its_own_block(workspace):
    text = "# # Module: ci\n# ## Agentic Contracts\n# - Tries three times.\n\nretries: 3\nname: a\n"
    workspace.write({"ci.yml": text})
    Project().confirm(new=["."])
    workspace.write({"ci.yml": "\ufeff" + text.replace("ci\n", "ci\n# New prose.\n").replace("\n", "\r\n")})
    assert in_doubt() == {}
    workspace.write({"ci.yml": text.replace("3", "4")})
    assert in_doubt() == {"Tries three times.": "suspect"}


def test_cited_file_notices_a_new_public_name(cited):
    Project().confirm([Confirmation("m.py", WRITES, ("limits.py",))])
    edit(cited, "limits.py", "OTHER", "def _helper(): ...\nOTHER")
    assert in_doubt() == {}
    edit(cited, "limits.py", "_helper", "helper")
    assert in_doubt() == {WRITES: "suspect"}
