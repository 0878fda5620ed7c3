from tests.samples import CLEAN, suite


def test_coverage_text_lists_untested_evals(workspace):
    workspace.write(CLEAN | {"tests/test_a.py": suite("loads_default")})
    assert "src/a.py:10: loads_defaults; did you mean test_loads_default?" in workspace.run("coverage").stdout
