import pickle

from module_harness.trials.runner.grants import Secrets
from module_harness.trials.runner.steps import Capture, Limits


def test_noisy_step_keeps_both_ends(case_folder):
    step = case_folder.run("echo first; head -c 5000000 /dev/zero; echo last", limits=Limits(output_bytes=1000)).last
    assert (step.status, step.truncated) == (0, True)
    assert step.stdout.startswith(b"first\n")
    assert step.stdout.endswith(b"last\n")
    assert len(step.stdout) < 1100


def test_outcome_survives_a_pickle(case_folder):
    outcome = case_folder.run(["no-such-program"])
    assert pickle.loads(pickle.dumps(outcome)) == outcome


def test_secret_at_the_cut_is_dropped(monkeypatch):
    monkeypatch.setenv("TOKEN", "ZZZZZZZZZZ")
    capture = Capture(60, Secrets(("TOKEN",)))
    capture.add(b"a" * 25 + b"Z" * 10 + b"-" * 100 + b"Z" * 10 + b"b" * 25)
    assert b"Z" not in capture.content()
