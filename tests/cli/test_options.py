import ntpath
from types import SimpleNamespace

import pytest

from module_harness import HarnessError
from module_harness.cli import options
from module_harness.cli.app import run
from tests.index.samples import cache_files
from tests.samples import CLEAN


def test_no_cache_writes_nothing(workspace):
    workspace.write(CLEAN)
    workspace.run("check", "--no-cache")
    assert not cache_files()
    workspace.run("check")
    assert cache_files()


def test_wildcards_are_expanded_only_on_windows(workspace, monkeypatch):
    workspace.write(dict.fromkeys(["b.py", "a.py", "[id]/deep/c.py", "i.py"], ""))
    typed = ["*.py", "[id]/**/*.py", "[id].py", "*.rs"]
    assert options.expand_wildcards(typed) == typed
    monkeypatch.setattr(options, "sys", SimpleNamespace(platform="win32"))
    assert options.expand_wildcards(typed) == ["a.py", "b.py", "i.py", "[id]/deep/c.py", "[id].py", "*.rs"]


@pytest.mark.parametrize("command", ["check", "scaffold", "format --strip", "confirm --new"])
def test_commands_take_wildcards_on_windows(workspace, monkeypatch, capsys, command):
    workspace.write(CLEAN)
    monkeypatch.setattr(options, "sys", SimpleNamespace(platform="win32"))
    assert run([*command.split(), "src/*.py"]) == 0
    assert "no such file" not in capsys.readouterr().err


def test_paths_on_two_drives_are_refused(monkeypatch):
    monkeypatch.setattr(options, "os", SimpleNamespace(path=ntpath))
    with pytest.raises(HarnessError, match="different drives"), options.open_project([r"C:\a", r"Z:\b"]):
        pass
