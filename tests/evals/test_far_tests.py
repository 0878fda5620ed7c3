from tests.evals.samples import matched
from tests.samples import module, suite


def test_unique_test_elsewhere_covers(workspace):
    files = {
        "a.py": module(evals=["drains_in_order", "two_words", "found_two_times", "in_another_language"]),
        "tests/test_e2e.py": suite("drains_in_order", "two_words", "found_two_times"),
        "tests/test_more.py": suite("found_two_times"),
        "b.test.js": 'it("in another language", () => {});',
    }
    assert matched(workspace, files) == {"a.py": ["project", None, None, None]}


def test_contested_test_covers_nobody(workspace):
    both = module(evals=["file_is_missing"])
    files = {"a.py": both, "b.py": both, "tests/test_e2e.py": suite("file_is_missing")}
    assert matched(workspace, files) == {"a.py": [None], "b.py": [None]}
    assert matched(workspace, {}, "a.py") == {"a.py": [None]}
