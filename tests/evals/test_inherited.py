from tests.samples import module

ROOT = "class TestRoot:\n    def test_keeps_values(self): ...\n    def test_other(self): ...\n"


def test_remembered_match_follows_the_base(workspace):
    workspace.write(
        {
            "store.py": module([], ["keeps_values: put, then get → the value"]),
            "test_store.py": "from test_middle import TestMiddle\nclass TestStore(TestMiddle): ...\n",
            "test_middle.py": "from test_root import *\nclass TestMiddle(TestRoot):\n    def test_a(self): ...\n",
            "test_root.py": ROOT,
        }
    )
    workspace.run("check")
    workspace.write({"test_root.py": ROOT.replace("keeps_values", "sleeps")})
    assert "untested-eval" in workspace.run("check", status=1).stdout
    workspace.write({"test_root.py": ROOT})
    workspace.run("check")
