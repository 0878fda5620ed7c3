import pytest

from tests.trials.suite.samples import run_cases

pytestmark = pytest.mark.usefixtures("bubblewrap")

COMMAND = """echo '{"a": [1, 2], "b": true}'; echo 'took 12 ms' >&2; printf '# Title\\nbody\\n' > out.md"""

# The reason, an expectation that the command meets, and one that it misses.
EXPECTATIONS = [
    ("wrong_exit", {"exit": [0, 1]}, {"exit": "nonzero"}),
    ("wrong_exit", {"exit": "any"}, {"exit": 2}),
    ("wrong_output", {"output": "...\ntook [..] ms"}, {"output": "took [..] ms"}),
    ("wrong_output", {"stdout": '{"b":true,"a":[1,2]}'}, {"stdout": ""}),
    ("wrong_output", {"stderr": r"took \d+ ms (re)"}, {"stderr": "took 1 ms"}),
    ("wrong_output", {"contains": ["took"]}, {"contains": ["took", "gave"]}),
    ("wrong_output", {"lacks": ["gave"]}, {"lacks": ["took"]}),
    ("wrong_output", {"matches": "^took"}, {"matches": "^ms"}),
    ("wrong_output", {"differs_from": "other"}, {"same_as": "other"}),
    ("wrong_output", {"same_as": "twin"}, {"differs_from": "twin"}),
    ("wrong_json", {"json": {"a": [1, 2]}}, {"json": {"b": 1}}),
    ("wrong_file", {"files": {"out.md": {"contains": ["body"]}}}, {"files": {"out.md": {"contains": ["x"]}}}),
    ("wrong_file", {"files": {"out.md": {"content": "# Title\n..."}}}, {"files": {"out.md": {"content": "x"}}}),
    ("wrong_file", {"files": {"x": {"exists": False}}}, {"files": {"x": {}}}),
]


def test_each_expectation_can_fail(workspace):
    before = [{"run": "echo other", "name": "other"}, {"run": COMMAND, "name": "twin"}]
    cases = {
        "json": {"command": "echo {}", "expect": {"is_json": True}},
        "text": {"command": "echo {a}", "expect": {"is_json": True}},
    }
    for number, (_, met, missed) in enumerate(EXPECTATIONS):
        cases[f"met{number}"] = {"step": [*before, {"run": COMMAND, "expect": met}]}
        cases[f"missed{number}"] = {"step": [*before, {"run": COMMAND, "expect": missed}]}
    found = run_cases(workspace, cases)
    for number, (reason, *_) in enumerate(EXPECTATIONS):
        assert found[f"met{number}"]["grade"] == "pass", found[f"met{number}"]
        assert (found[f"missed{number}"]["grade"], found[f"missed{number}"]["reason"]) == ("fail", reason)
    assert (found["json"]["grade"], found["text"]["reason"]) == ("pass", "wrong_json")


def test_text_in_the_dropped_middle_is_found(workspace):
    half = "head -c 5000000 /dev/zero | tr '\\0' a"
    expectations = {
        "contains": {"contains": ["needle"]},
        "file": {"files": {"out": {"contains": ["needle"]}}},
        "absent": {"contains": ["thread"]},
        "lacks": {"lacks": ["needle"]},
        "matches": {"matches": "need.e"},
    }
    command = f"({half}; printf nee; sleep 0.1; printf dle; {half}) | tee out"
    cases = {name: {"command": command, "expect": expect} for name, expect in expectations.items()}
    assert {name: case["message"] for name, case in run_cases(workspace, cases).items()} == {
        "contains": "",
        "file": "",
        "absent": "the output lacks 'thread'",
        "lacks": "the output has 'needle'",
        "matches": "the output is too long to check: only its start and its end were kept",
    }
