import pytest

from tests.trials.suite.samples import SERVER, rows, run_cases, write_suite

pytestmark = pytest.mark.usefixtures("bubblewrap")


def test_case_that_only_serves_still_needs_its_grade(workspace):
    workspace.write({"server.py": SERVER})
    serve = "python3 server.py {port.web}"
    cases = {
        "silent": {"step": [{"run": serve, "serve": "web"}]},
        "graded": {"step": [{"run": f"echo grade=poor > result; {serve}", "serve": "web"}]},
    }
    found = run_cases(workspace, cases, ports=["web"], result_file="result")
    assert (found["silent"]["reason"], found["graded"]["grade"]) == ("missing_result", "poor")


def test_runner_failures_have_reasons(workspace):
    launch = """
    case $1 in
        missing_result) exit 0;;
        launch_error) exit 3;;
        duplicate_result) echo grade=pass > results.txt;;
        timeout) sleep 100;;
        teardown_error) setsid sleep 100 & ;;
        noisy) head -c 50000000 /dev/zero;;
    esac
    echo grade=pass >> results.txt
    [ $1 != exits_badly ]
    """
    reasons = ["missing_result", "launch_error", "duplicate_result", "teardown_error"]
    special = '[[case]]\nid = "prepare_error"\noverlay = "absent"\n[[case]]\nid = "timeout"\nmax_time = 0.5\n'
    write_suite(workspace, launch, *reasons, "noisy", "exits_badly", special)
    found = rows(workspace.run("run", "suite.toml", "--jobs", 4, status=1))
    assert {name: (row["grade"], row.get("reason")) for name, row in found.items()} == {
        **{reason: ("fail", reason) for reason in (*reasons, "prepare_error", "timeout")},
        "noisy": ("pass", None),
        "exits_badly": ("pass", None),
    }


def test_stale_result_file_cannot_pass(workspace):
    write_suite(workspace, "true", "a")
    workspace.write({"stem/results.txt": "grade=pass\n"})
    assert rows(workspace.run("run", "suite.toml", status=1))["a"]["reason"] == "missing_result"


def test_steps_share_one_shell(workspace):
    steps = [{"run": "mkdir d; cd d"}, {"run": "cat ../d/f", "files": {"f": "x"}, "expect": {"stdout": "x"}}]
    ended = [{"run": "exit 0"}, {"run": "true"}]
    found = run_cases(workspace, {"a": {"step": steps}, "ended": {"step": ended}})
    assert (found["a"]["grade"], found["ended"]["reason"]) == ("pass", "launch_error")
