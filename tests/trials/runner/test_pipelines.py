import pytest

from tests.trials.suite.samples import run_cases

pytestmark = pytest.mark.usefixtures("bubblewrap")


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_failed_stage_fails_the_step(workspace, shell):
    cases = {
        "first": {"command": "false | cat"},
        "middle": {"command": "echo a | no-such-program | sort"},
        "chained": {"command": "false | cat && echo done"},
        "head": {"command": "false | head -n 1"},
        "later": {"step": [{"run": "echo a | cat"}, {"run": "cat absent |\n wc -l # count"}]},
        "wildcard": {"command": "(echo a; exit 3) | cat", "expect": {"stdout": "a\n..."}},
    }
    found = run_cases(workspace, cases, shell=shell)
    assert {name: case["reason"] for name, case in found.items()} == dict.fromkeys(cases, "wrong_exit")
    assert found["later"]["message"].startswith("step 2: a stage of its pipeline exited 1\n0\ncat: absent")
    unprepared = run_cases(workspace, {"a": {"command": "true"}}, shell=shell, prepare="false | cat")
    assert unprepared["a"]["reason"] == "prepare_error"


def test_ordinary_pipelines_still_pass(workspace):
    cases = {
        "closed": {"command": "yes | head -n 1 && echo on", "expect": {"contains": ["on"]}},
        "complaining": {"command": "python3 -c 'while True: print(1)' | head -n 1"},
        "counted": {"command": "echo a | grep b | wc -l", "expect": {"stdout": "0"}},
        "meant": {"command": "false | cat", "expect": {"exit": "nonzero"}},
        "excused": {"command": "{ false || true; } | cat"},
        "condition": {"command": "if false | grep a; then exit 1; fi"},
        "heredoc": {"command": "cat <<END | sort\nb\na\nEND", "expect": {"stdout": "a\nb"}},
        "status": {"step": [{"run": "true | false", "expect": {"exit": 1}}, {"run": "echo $? | grep 1"}]},
        "strict": {"step": [{"run": "set -eu"}, {"run": "echo a | cat"}, {"run": "true"}]},
        "echo": {"command": r"""[ "$(echo 'a\tb' | cat)" = "$(sh -c "echo 'a\tb'")" ]"""},
    }
    found = run_cases(workspace, cases, ignore_warnings="Traceback")
    assert {name: case["message"] for name, case in found.items()} == dict.fromkeys(cases, "")


@pytest.mark.parametrize("separator", ["$'\\n\\t'", ",", ""])
def test_pipeline_is_watched_under_any_separator(workspace, separator):
    steps = [{"run": f"IFS={separator}"}, {"run": "true | cat"}, {"run": "false | cat"}]
    found = run_cases(workspace, {"a": {"step": steps}}, shell="bash")
    assert found["a"]["message"] == "step 3: a stage of its pipeline exited 1"
