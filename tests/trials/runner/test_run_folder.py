import hashlib
import json
import os

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.run_folder import Result, RunFolder, read_run


@pytest.fixture
def sandbox(make_case_folder):
    return make_case_folder(no_sandbox=True).sandbox


def test_run_is_resumed_after_a_crash(sandbox):
    crashed = RunFolder(sandbox, "run", {"seed": 1})
    first = crashed.record(Result("a", "pass", evals=("m.py::x",), details={"n": [1]}))
    with open(crashed.path / "results.jsonl", "a") as file:
        file.write('{"id": "b", "gra')
    assert read_run(crashed.path, "run")[1] == {"a": first}
    with RunFolder(sandbox, "run", resume=crashed.id) as run:
        assert (run.results, run.settings) == ({"a": first}, {"seed": 1})
        run.record(Result("b", "fail"))
    assert list(RunFolder(sandbox, "run", resume=str(run.path)).results) == ["a", "b"]
    assert (run.path / "junit.xml").read_text().count("<testcase") == 2


def test_newer_run_format_is_refused(sandbox):
    run = RunFolder(sandbox, "run")
    (run.path / "run.json").write_text(json.dumps(run.summary() | {"version": 99}))
    with pytest.raises(HarnessError, match="has version 99"):
        RunFolder(sandbox, "run", resume=run.id)


def test_provenance_hashes_match_the_logs(case_folder):
    with RunFolder(case_folder.sandbox, "run") as run:
        run.record(Result("../odd name", "pass"), case_folder.run("echo payload; echo err >&2").steps)
    text = (run.path / "provenance.jsonl").read_text()
    record = json.loads(text)
    for stream in ("command", "stdout", "stderr"):
        content = (run.path / record[stream]["path"]).read_bytes()
        assert hashlib.sha256(content).hexdigest() == record[stream]["sha256"]
    assert "payload" not in text
    assert json.loads((run.path / "run.json").read_text())["sandbox"] == case_folder.sandbox.kind


def test_recorded_result_has_no_secret(make_case_folder, monkeypatch):
    monkeypatch.setenv("TOKEN", 'hunter2"hunter2')
    case_folder = make_case_folder(no_sandbox=True, pass_env=("TOKEN",))
    secret = os.environ["TOKEN"]
    with RunFolder(case_folder.sandbox, "run", {"agent": [secret]}) as run:
        result = Result("a", "fail", message=secret, details={"rows": [{"key": json.dumps(secret)}]})
        assert "hunter2" not in repr(run.record(result, case_folder.run(f"echo '{secret}'").steps))
    assert not [path for path in run.path.rglob("*") if path.is_file() and "hunter2" in path.read_text()]
