from module_harness import Project
from module_harness.render.json import to_json
from tests.samples import MIXED


def test_bulk_json_equals_plain_json(workspace):
    workspace.write(MIXED)
    assert workspace.run("coverage", "--json").stdout == to_json(Project().coverage()) + "\n"
