import uuid

import pytest

from module_harness.trials.runner.steps import Limits


@pytest.mark.parametrize("program", ["/bin/sh", "bash"])
def test_state_carries_between_steps(case_folder, program):
    steps = [
        "mkdir a; cd a; export X=1; alias say=echo",
        "echo 'unclosed",
        "(exit 3)",
        "say $? $X ${PWD##*/}",
    ]
    with case_folder.shell(program) as shell:
        seen = [shell.run(step) for step in steps]
    assert [step.status for step in seen] == [0, 2, 3, 0]
    assert seen[-1].stdout == b"3 1 a\n"


def test_streams_are_apart_and_stdin_is_closed(case_folder):
    first, second = case_folder.run("cat; printf out; printf err >&2; echo step 9", ["echo", "a\\n $X"]).steps
    assert (first.status, first.stdout, first.stderr) == (0, b"outstep 9\n", b"err")
    assert second.stdout == b"a\\n $X\n"


def test_exit_ends_the_case_with_its_status(case_folder):
    outcome = case_folder.run("exit 4", "echo never")
    assert ([step.status for step in outcome.steps], outcome.reason) == ([4], None)


def test_broken_pipe_ends_a_writer_quietly(case_folder):
    assert case_folder.run("yes | head -1").last.text == "y\n"


def test_missing_program_is_a_launch_error(case_folder):
    outcome = case_folder.run(["no-such-program"])
    assert outcome.reason == "launch_error"
    assert "no-such-program" in outcome.message


def test_subject_may_signal_its_own_group(case_folder):
    outcome = case_folder.run(["sh", "-c", "sleep 100 & trap '' TERM; kill 0; echo done"])
    assert (outcome.last.status, outcome.last.stdout, outcome.reason) == (0, b"done\n", None)


def test_background_job_does_not_hold_a_step(case_folder):
    with case_folder.shell() as shell:
        assert shell.run("sleep 100 &").status == 0
        assert shell.run("until grep -qs sleep /proc/$!/comm; do :; done").status == 0
        assert shell.finish(grace=0) == ("sleep 100",)


def test_hung_step_times_out(case_folder, running_with):
    word = uuid.uuid4().hex
    outcome = case_folder.run(f"echo early; setsid sh -c 'sleep 100; : {word}'", "echo never", limits=Limits(1))
    assert (outcome.reason, outcome.last.status, outcome.last.stdout) == ("timeout", None, b"early\n")
    assert not running_with(word)


def test_forking_step_is_stopped(case_folder):
    outcome = case_folder.run("for i in $(seq 150); do sleep 100 & done; wait", limits=Limits(processes=20))
    assert outcome.reason == "process_limit"
