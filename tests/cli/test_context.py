from tests.samples import SAVE


def test_context_of_a_bare_file_lists_symbols(workspace):
    workspace.write({"a.py": SAVE})
    assert workspace.run("context", "a.py").stdout == "## a.py\nNo harness.\nPublic: `save`\n"
