import json

import pytest

from tests.trials.suite.samples import write_suite

pytestmark = pytest.mark.usefixtures("bubblewrap")


def test_simulated_time_is_kept_apart(workspace):
    write_suite(workspace, "echo grade=pass t=3600 > results.txt", "a", "b", settings='simulated_time = "t"')
    done = workspace.run("run", "suite.toml", "--json")
    assert "s of wall time; simulated time 7200" in done.stderr
    assert json.loads(done.stdout)["totals"]["simulated_time"] == 7200
