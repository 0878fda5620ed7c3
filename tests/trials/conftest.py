"""Fixtures for tests that start a sandbox."""

import itertools
import os

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.sandbox import Sandbox, find_bubblewrap


@pytest.fixture(scope="session")
def bubblewrap():
    """Skip where the sandbox cannot start, except in CI, where that is a failure."""
    try:
        find_bubblewrap(allow_network=False)
    except HarnessError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture
def make_case_folder(request, workspace, tmp_path):
    """Make a case folder for the workspace; keywords are grants."""
    numbers = itertools.count()

    def make(**grants):
        if not grants.get("no_sandbox"):
            request.getfixturevalue("bubblewrap")
        return CaseFolder(Sandbox(workspace.root, Grants(**grants)), tmp_path / f"case_folder{next(numbers)}")

    return make


@pytest.fixture(params=[False, True], ids=["contained", "uncontained"])
def case_folder(request, make_case_folder):
    return make_case_folder(no_sandbox=request.param)


@pytest.fixture
def running_with():
    """List the live processes whose command line has a word that the test made up."""
    import psutil

    return lambda word: [
        process for process in psutil.process_iter(["cmdline"]) if word in " ".join(process.info["cmdline"] or ())
    ]
