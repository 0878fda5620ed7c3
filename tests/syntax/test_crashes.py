import os
import signal

import pytest

from module_harness import Project
from module_harness.syntax import parser
from module_harness.workspace import workers
from tests.samples import SAVE, module

RUBY = "# # Module: m\n#\n# ## Spec\n# - `load` reads\n#\n# ## Agentic Contracts\n#\n# ## Evals\ndef load; end\n"


@pytest.mark.parametrize("heredocs", ["<<" + "A" * 1019, ", ".join(["<<" + "A" * 7] * 93)], ids=["long", "many"])
def test_ruby_that_crashes_its_scanner_is_unreadable(workspace, heredocs):
    harmless = f"x = <<{'A' * 800}\n"
    workspace.write({"bad.rb": f"{RUBY}f({heredocs})\n", "long.rb": RUBY + harmless})
    findings = workspace.json("check", "--jobs", 1, "--format", "json", status=1)["findings"]
    assert [finding["file"] for finding in findings if finding["rule"] == "unreadable-file"] == ["bad.rb"]


@pytest.fixture
def fatal_parser(workspace, monkeypatch):
    """Twenty modules, and a parser that kills its process over the text `fatal`."""
    workspace.write({f"m{number:02}.py": module(code=SAVE) for number in range(20)})
    parse = parser._parse_in_time

    def parse_or_die(grammar, source):
        if b"fatal" in source:
            os.kill(os.getpid(), signal.SIGKILL)
        return parse(grammar, source)

    monkeypatch.setattr(parser, "_parse_in_time", parse_or_die)
    monkeypatch.setattr(workers, "_is_slow", lambda *_: True)
    monkeypatch.setattr(workers, "_can_fork", lambda: True)


def test_file_that_kills_its_worker_is_unreadable(workspace, fatal_parser):
    workspace.write({"m10.py": module(code="fatal = 1\n")})
    findings = Project(cache=False, jobs=2).check().findings
    assert [finding.file for finding in findings if finding.rule == "unreadable-file"] == ["m10.py"]
    assert len({finding.file for finding in findings}) == 20


def test_test_file_that_kills_its_worker_is_named(workspace, fatal_parser):
    workspace.write({"m10.py": module(evals=["loads"]), "tests/test_m10.py": "def test_fatal(): ...\n"})
    warnings = []
    Project(cache=False, jobs=2, on_warning=warnings.append).check()
    assert f"tests/test_m10.py: {workers.WORKER_DIED}" in warnings


def test_scaffold_goes_on_past_a_dead_worker(workspace, fatal_parser):
    workspace.write({"m10.py": "fatal = 1\n"})
    rewrites = Project(cache=False, jobs=2).scaffold(["m09.py", "m10.py", "m11.py"])
    assert [(rewrite.changed, "m10.py" in rewrite.error) for rewrite in rewrites] == [
        (True, False),
        (False, True),
        (True, False),
    ]
