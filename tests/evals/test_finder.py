import random

import pytest

from module_harness import Project
from tests.random_projects import start_project


@pytest.mark.parametrize("seed", range(8))
def test_one_module_is_assessed_as_among_all(workspace, seed):
    start_project(workspace, random.Random(seed))
    among_all = Project(cache=False).coverage(suggest=True).modules
    assert among_all
    for module in among_all:
        assert Project(cache=False).coverage([module.file], suggest=True).modules == (module,)
