import random

from module_harness import Project
from module_harness.workspace import workers
from tests.index.samples import FILES, answers, random_file


def test_parallel_results_equal_plain_ones(workspace, monkeypatch):
    chance, progress = random.Random(0), []
    workspace.write({f"p{number}/{name}": random_file(chance) for number in range(10) for name in FILES})
    plain = answers(Project(cache=False, jobs=1))
    monkeypatch.setattr(workers, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTHWHILE_SECONDS", 0)
    assert answers(Project(cache=False, jobs=2, on_progress=lambda *state: progress.append(state))) == plain
    assert (70, 70) in progress
