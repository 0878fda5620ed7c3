from module_harness import Project
from tests.evals.samples import matched
from tests.samples import module, suite


def test_deleted_module_does_not_take_the_test(workspace):
    workspace.write({"src/x.py": "", "src/sub/x.py": module(evals=["loads"]), "tests/test_x.py": suite("loads")})
    workspace.commit()
    (workspace.root / "src/x.py").unlink()
    assert matched(workspace, {}, "src/sub") == {"src/sub/x.py": ["exact"]}


def test_remembered_pairing_of_many_modules_follows_the_files(workspace):
    for number in range(60):
        workspace.write({f"src/m{number}.py": module(evals=["loads"]), f"tests/test_m{number}.py": suite("loads")})
    assert Project().coverage().evals_covered == 60
    workspace.write({"tests/m7.py": "", "src/deep/m8.py": module(evals=["loads"])})
    (workspace.root / "tests/test_m9.py").rename(workspace.root / "tests/test_other.py")
    coverage = Project().coverage()
    untested = [found.file for found in coverage.modules if not found.evals[0].covered]
    assert untested == ["./src/deep/m8.py", "./src/m9.py"]
    assert coverage == Project(cache=False).coverage()
