import pytest

from tests.evals.samples import matched
from tests.samples import module, suite


@pytest.mark.parametrize(
    ("near", "far", "test"),
    [
        ("src/a/x.py", "src/b/x.py", "tests/a/test_x.py"),
        ("one/src/deep/er/x.py", "two/util/x.py", "one/tests/util/test_x.py"),
        ("src/x.py", "src/sub/x.py", "tests/test_x.py"),
    ],
)
def test_file_pairs_with_the_nearest_module(workspace, near, far, test):
    files = {near: module(evals=["loads"]), far: module(evals=["loads"]), test: suite("loads")}
    assert matched(workspace, files) == {near: ["exact"], far: [None]}
    assert matched(workspace, {}, far) == {far: [None]}


@pytest.mark.parametrize(
    ("near", "far", "test"),
    [
        ("src/jvmMain/io/x.py", "src/commonMain/io/x.py", "src/jvmTest/io/test_x.py"),
        ("src/Shop/x.py", "src/Admin/x.py", "tests/Shop.Tests/test_x.py"),
    ],
)
def test_source_set_pairs_with_its_own_tests(workspace, near, far, test):
    files = {near: module(evals=["loads"]), far: module(evals=["loads"]), test: suite("loads")}
    assert matched(workspace, files) == {near: ["exact"], far: [None]}


def test_equally_near_modules_get_nothing(workspace):
    files = {"a/x.py": module(evals=["loads"]), "b/x.py": "def f(): ...", "tests/test_x.py": suite("loads")}
    assert matched(workspace, files) == {"a/x.py": [None]}


@pytest.mark.parametrize(
    ("near", "far", "test"),
    [
        ("src/pkg/x.py", "benchmarks/x.py", "tests/test_x.py"),
        ("pkg/deep/x.py", "examples/x.py", "tests/test_x.py"),
        ("src/pkg/x.py", "perf/x.py", "tests/unit/test_x.py"),
        ("benchmarks/x.py", "src/pkg/x.py", "tests/benchmarks/test_x.py"),
        ("benchmarks/x.py", "src/pkg/x.py", "benchmarks/test_x.py"),
    ],
)
def test_side_folder_does_not_take_the_test(workspace, near, far, test):
    files = {near: module(evals=["loads"]), far: module(evals=["loads"]), test: suite("loads")}
    assert matched(workspace, files) == {near: ["exact"], far: [None]}
