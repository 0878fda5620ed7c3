import pytest

OWN = ".module-harness/grammars/python"


@pytest.mark.parametrize("query", ["definitions", "signatures", "tokens"])
def test_fault_in_any_own_query_is_found(workspace, query):
    workspace.write({f"{OWN}/language.toml": 'inherits = "python"\n', f"{OWN}/{query}.scm": "(no_such_node) @name\n"})
    assert f"{query}.scm:1:" in workspace.run("languages", status=2).stderr
