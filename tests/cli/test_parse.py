from tests.samples import LOAD


def test_parse_reads_standard_input(workspace):
    assert workspace.json("parse", "-", "--lang", "py", stdin=LOAD)["spec"] == ["`load(path)` reads it"]
    assert "--lang" in workspace.run("parse", "-", stdin=LOAD, status=2).stderr
