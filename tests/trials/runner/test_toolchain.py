import venv

import pytest

from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.sandbox import Sandbox
from tests.trials.runner.samples import output_of, put_on_path, write_program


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


@pytest.mark.usefixtures("bubblewrap")
@pytest.mark.parametrize("project", ["/usr/src/app", "/usr/local/src/app"])
def test_project_below_usr_still_has_a_shell(tmp_path, project):
    case_folder = CaseFolder(Sandbox(project, Grants()), tmp_path / "case")
    assert output_of(case_folder, "pwd; ls ..") == f"{project}\napp\n"


def test_this_tool_runs_inside(make_case_folder):
    case_folder = make_case_folder()
    case_folder.write("m.py", b'"""# Module: inside\n\n## Spec\n- a\n"""\n')
    assert '"inside"' in output_of(case_folder, "module-harness parse m.py")
