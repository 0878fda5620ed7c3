import pytest

from tests.trials.suite.samples import run_cases


@pytest.mark.usefixtures("bubblewrap")
def test_placeholders_fill_commands_and_env(workspace):
    command = "echo {case} $URL $HARNESS_PORT_DB {max_time} ${case}| awk '{print $1, $2, $3, $4, NF}'"
    case = {"command": f"{command} > out", "env": {"URL": "db:{port.db}"}, "expect": {"exit": 1}}
    found = run_cases(workspace, {"a": case}, ports=["db"], max_time=9)["a"]
    port = found["ports"]["db"]
    assert workspace.read(f"{found['workdir']}/out") == f"a db:{port} {port} 9 4\n"
