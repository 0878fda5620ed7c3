from tests.evals.samples import matched
from tests.samples import module, suite


def test_deleted_module_does_not_take_the_test(workspace):
    workspace.write({"src/x.py": "", "src/sub/x.py": module(evals=["loads"]), "tests/test_x.py": suite("loads")})
    workspace.commit()
    (workspace.root / "src/x.py").unlink()
    assert matched(workspace, {}, "src/sub") == {"src/sub/x.py": ["exact"]}
