def test_unknown_language_is_named(workspace):
    workspace.write({"notes.xyz": ""})
    assert "notes.xyz: not in a known language" in workspace.run("parse", "notes.xyz", status=2).stderr
