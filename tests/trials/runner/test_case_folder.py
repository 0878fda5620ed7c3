import os
import socket
import sys

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.case_folder import remove_tree
from module_harness.trials.runner.sandbox import Mount
from tests.trials.runner.samples import output_of, put_on_path, write_program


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


def test_failed_mount_is_a_sandbox_error(make_case_folder, tmp_path):
    outcome = make_case_folder().run("true", mounts=[Mount(tmp_path / "absent", tmp_path / "absent")])
    assert outcome.reason == "sandbox_error"
    assert "absent" in outcome.message


def test_case_variables_do_not_reach_bubblewrap(make_case_folder):
    step = make_case_folder().run("true", env={"LD_DEBUG": "files"}).last
    assert "needed by /bin/sh" in step.text
    assert "bwrap" not in step.text


def test_read_only_tree_is_removed(workspace):
    workspace.write({"a/b/c": ""})
    (workspace.root / "a/b").chmod(0)
    remove_tree(workspace.root / "a")
    assert not (workspace.root / "a").exists()
