import threading
import time

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.jobs import rolling


def test_slow_job_does_not_hold_the_rest():
    last_is_done = threading.Event()
    progress = []

    def work(number):
        if number == 5:
            last_is_done.set()
        return number if number else last_is_done.wait(30)

    assert rolling(work, range(6), 2, lambda *state: progress.append(state)) == [True, 1, 2, 3, 4, 5]
    assert progress == [(done, 6) for done in range(7)]


def test_failure_stops_running_jobs(case_folder, running_with):
    word = str(case_folder.path)

    def work(hangs):
        if hangs:
            return case_folder.run(["sh", "-c", "touch up; sleep 100; :", word])
        while case_folder.read("up") is None:
            time.sleep(0.01)
        raise HarnessError("broken")

    with pytest.raises(HarnessError, match="broken"):
        rolling(work, [True, False], 2)
    assert not running_with(word)
