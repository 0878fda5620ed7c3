import jsonschema


def test_settings_schema_uses_the_keys_as_written(workspace):
    validator = jsonschema.Draft202012Validator(workspace.json("schema", "settings"))
    assert validator.is_valid({"also-public": ["internal"], "thresholds": {"min-coverage": 0.5}})
    assert not validator.is_valid({"exlude": []})
