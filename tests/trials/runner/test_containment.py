import os
import socket
import sys
import venv

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.sandbox import Mount, Sandbox


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def put_on_path(monkeypatch, *folders):
    monkeypatch.setenv("PATH", os.pathsep.join([*map(str, folders), os.environ["PATH"]]))


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    return folder


def test_checkout_is_hidden_by_the_copy(workspace, make_case_folder):
    workspace.write({"a.txt": "mine", "fix.txt": "the answer", "../beside.txt": "private"})
    case_folder = make_case_folder()
    case_folder.write("a.txt", b"copy")
    step = case_folder.run(f"cd {workspace.root}; cat a.txt fix.txt ../beside.txt; echo new | tee a.txt >../out").last
    assert step.stdout == b"copy"
    assert (workspace.read("a.txt"), case_folder.read("a.txt")) == ("mine", b"new\n")
    assert not (workspace.root.parent / "out").exists()


def test_home_is_a_throwaway(home, case_folder):
    (home / "keep").touch()
    assert case_folder.run(f"ls -A ~; test ~ != {home} && rm -rf ~ && echo gone").last.text == "gone\n"
    assert (home / "keep").exists()


def test_no_capability_is_kept(make_case_folder):
    assert output_of(make_case_folder(), "grep CapEff /proc/self/status").split() == ["CapEff:", "0" * 16]


def output_of(case_folder, command, **options):
    return case_folder.run(command, **options).last.stdout.decode()


def test_host_listener_needs_a_grant(make_case_folder):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = [sys.executable, "-c", f"import socket; socket.create_connection({server.getsockname()})"]
        assert "ConnectionRefusedError" in make_case_folder().run(connect).last.text
        assert make_case_folder(allow_network=True).run(connect).last.status == 0


def test_mounts_are_read_only(workspace, make_case_folder, tmp_path):
    workspace.write({"../granted/a": "A", "../extra": "B"})
    case_folder = make_case_folder(mounts=(str(tmp_path / "granted"),))
    command = "cat ../granted/a ../extra; touch ../granted/new || echo refused"
    assert output_of(case_folder, command, mounts=[Mount(tmp_path / "extra", tmp_path / "extra")]) == "ABrefused\n"


def test_planted_link_is_not_followed(workspace, case_folder):
    workspace.write({"../private/key": "secret"})
    case_folder.run(f"ln -s {workspace.root.parent}/private out; ln -s out/key result; mkfifo pipe")
    assert case_folder.read("result") is case_folder.read("out/key") is case_folder.read("pipe") is None
    with pytest.raises(HarnessError, match="outside"):
        case_folder.write("out/key", b"changed")
    case_folder.write("result", b"changed")
    assert workspace.read("../private/key") == "secret"


def test_project_toolchain_leaves_no_trace(workspace, make_case_folder, monkeypatch):
    write_program(workspace.root / "build/debug/tool", "echo built")
    write_program(workspace.root / "bin/script", "echo checkout")
    put_on_path(monkeypatch, workspace.root / "build/debug", workspace.root / "bin")
    for case_folder in (make_case_folder(), make_case_folder(no_sandbox=True)):
        write_program(case_folder.work / "bin/script", "echo copy")
        assert output_of(case_folder, "tool; script") == "built\ncopy\n"
        assert os.listdir(case_folder.work) == ["bin"]


def test_toolchain_runs_and_credentials_hide(home, make_case_folder, monkeypatch):
    node = home / ".nvm/versions/node/v1"
    tool = home / ".local/share/uv/tools/tool"
    write_program(home / ".cargo/bin/fake-cargo", 'exec "$RUSTUP_HOME/toolchains/x/cargo"')
    write_program(home / ".rustup/toolchains/x/cargo", "echo cargo")
    write_program(home / ".pyenv/shims/fake-python", f"exec {home}/.pyenv/versions/1/python")
    write_program(home / ".pyenv/versions/1/python", "echo python")
    write_program(node / "lib/node_modules/npm/cli.js", "echo npm")
    (node / "bin").mkdir()
    (node / "bin/fake-npm").symlink_to("../lib/node_modules/npm/cli.js")
    venv.create(tool, symlinks=True)
    write_program(tool / "bin/tool", f"exec {tool}/bin/python -c 'print(\"tool\")'")
    (home / ".local/bin").mkdir()
    (home / ".local/bin/tool").symlink_to(tool / "bin/tool")
    secrets = [home / ".cargo/credentials.toml", node / "etc/npmrc", tool / "pip.conf", home / ".npmrc"]
    secrets.append(home / ".local/share/uv/credentials/credentials.toml")
    for secret in secrets:
        write_program(secret, "secret")
    for variable in ("RUSTUP_HOME", "CARGO_HOME"):
        monkeypatch.delenv(variable, raising=False)
    put_on_path(monkeypatch, home / ".cargo/bin", home / ".pyenv/shims", node / "bin", home / ".local/bin")
    command = f"fake-cargo; fake-python; fake-npm; tool; cat {' '.join(map(str, secrets))}"
    assert output_of(make_case_folder(), command) == "cargo\npython\nnpm\ntool\n"


def test_home_on_path_stays_hidden(home, make_case_folder, monkeypatch):
    write_program(home / "bin/tool", "echo tool")
    write_program(home / "lib/notes", "secret")
    put_on_path(monkeypatch, home, home / "bin")
    assert output_of(make_case_folder(), f"tool; ls {home}") == "tool\nbin\n"


def test_failed_mount_is_a_sandbox_error(make_case_folder, tmp_path):
    outcome = make_case_folder().run("true", mounts=[Mount(tmp_path / "absent", tmp_path / "absent")])
    assert outcome.reason == "sandbox_error"
    assert "absent" in outcome.message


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


@pytest.mark.usefixtures("bubblewrap")
@pytest.mark.parametrize("project", ["/usr/src/app", "/usr/local/src/app"])
def test_project_below_usr_still_has_a_shell(tmp_path, project):
    case_folder = CaseFolder(Sandbox(project, Grants()), tmp_path / "case")
    assert output_of(case_folder, "pwd; ls ..") == f"{project}\napp\n"


def test_case_variables_do_not_reach_bubblewrap(make_case_folder):
    step = make_case_folder().run("true", env={"LD_DEBUG": "files"}).last
    assert "needed by /bin/sh" in step.text
    assert "bwrap" not in step.text


def test_this_tool_runs_inside(make_case_folder):
    case_folder = make_case_folder()
    case_folder.write("m.py", b'"""# Module: inside\n\n## Spec\n- a\n"""\n')
    assert '"inside"' in output_of(case_folder, "module-harness parse m.py")
