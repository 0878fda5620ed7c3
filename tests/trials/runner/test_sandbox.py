import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.sandbox import Sandbox
from tests.trials.runner.samples import output_of, put_on_path, write_program


def test_no_capability_is_kept(make_case_folder):
    assert output_of(make_case_folder(), "grep CapEff /proc/self/status").split() == ["CapEff:", "0" * 16]


def test_missing_mount_is_refused(tmp_path):
    with pytest.raises(HarnessError, match="absent"):
        Sandbox(tmp_path, Grants(mounts=(str(tmp_path / "absent"),)))


def test_missing_bubblewrap_is_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(HarnessError, match=r"^[^\n]*install bubblewrap[^\n]*--no-sandbox[^\n]*$"):
        Sandbox(tmp_path, Grants())


def test_blocked_bubblewrap_says_why(tmp_path, monkeypatch):
    write_program(tmp_path / "bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    put_on_path(monkeypatch, tmp_path)
    with pytest.raises(HarnessError, match=r"uid map: Permission denied.*AppArmor"):
        Sandbox(tmp_path, Grants())


def test_masked_proc_names_the_docker_options(tmp_path, monkeypatch):
    cause = "bwrap: Can't mount proc on /newroot/proc: Operation not permitted"
    write_program(tmp_path / "bwrap", f'echo "{cause}" >&2; exit 1')
    put_on_path(monkeypatch, tmp_path)
    with pytest.raises(HarnessError, match=cause) as caught:
        Sandbox(tmp_path, Grants())
    for confinement in ("seccomp", "apparmor", "systempaths"):
        assert f"--security-opt {confinement}=unconfined" in str(caught.value)
