import jsonschema
import pytest

from tests.samples import MIXED


@pytest.mark.parametrize(
    "arguments",
    [
        ["parse", "src/b.py"],
        ["inventory"],
        ["diff", "src/a.py", "--json"],
        ["coverage", "--json"],
        ["check", "--format", "json"],
        ["review", "--json"],
        ["confirm", "--new", ".", "--json"],
        ["score", "-t", "ordinal", "3"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_outputs_fit_their_schemas(workspace, arguments):
    workspace.write(MIXED)
    schema = workspace.json("schema", arguments[0])
    jsonschema.validate(workspace.json(*arguments, status=None), schema)
    assert not jsonschema.Draft202012Validator(schema).is_valid({"findings": 1, "entries": 1})
