import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.grants import Secrets


def test_passed_secret_is_redacted(make_case_folder, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2hunter2")
    monkeypatch.setenv("OTHER", "not granted")
    case_folder = make_case_folder(pass_env=("TOKEN",))
    step = case_folder.run('echo "${#TOKEN} $TOKEN [$OTHER]" | tee file').last
    assert step.stdout == case_folder.read("file") == b"14 [redacted TOKEN] []\n"


def test_unset_variable_is_refused():
    with pytest.raises(HarnessError, match="NO_SUCH_NAME"):
        Secrets(("NO_SUCH_NAME",))
