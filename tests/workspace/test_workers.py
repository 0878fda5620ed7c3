import os
import random
import signal

import pytest

from module_harness import HarnessError, Project
from module_harness.workspace import workers
from tests.index.samples import FILES, answers, random_file


@pytest.fixture
def eager_workers(monkeypatch):
    monkeypatch.setattr(workers, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTHWHILE_SECONDS", 0)


def test_parallel_results_equal_plain_ones(workspace, eager_workers):
    chance = random.Random(0)
    progress = []
    workspace.write({f"p{number}/{name}": random_file(chance) for number in range(10) for name in FILES})
    plain = answers(Project(cache=False, jobs=1))
    assert answers(Project(cache=False, jobs=2, on_progress=lambda *state: progress.append(state))) == plain
    assert (70, 70) in progress


def run_with_fatal(monkeypatch, fatal, on_crash):
    def double(number):
        if number in fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return 2 * number

    # A local function reaches a worker only by a fork, which a test runner's own threads would rule out.
    monkeypatch.setattr(workers, "_can_fork", lambda: True)
    return list(workers.run_all(double, range(500), 2, lambda _done, _total: None, on_crash))


@pytest.mark.parametrize("fatal", [{2}, {100, 101, 350}, {499}])
def test_dead_worker_costs_only_its_item(eager_workers, monkeypatch, fatal):
    expected = [str(number) if number in fatal else 2 * number for number in range(500)]
    assert run_with_fatal(monkeypatch, fatal, on_crash=str) == expected


def test_crash_with_no_stand_in_names_its_item(eager_workers, monkeypatch):
    with pytest.raises(HarnessError, match="died over 77"):
        run_with_fatal(monkeypatch, {77}, on_crash=None)


def test_worker_that_cannot_start_blames_no_item(eager_workers, monkeypatch):
    monkeypatch.setattr(workers, "_start_worker", lambda _work: os._exit(1))
    with pytest.raises(HarnessError, match="cannot start"):
        run_with_fatal(monkeypatch, set(), on_crash=str)
