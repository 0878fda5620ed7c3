import json
import subprocess
import sys

import pytest

from module_harness.cli.app import COMMANDS
from tests.samples import CLEAN, MIXED, module

NAMES = [name for group in COMMANDS.values() for name in group]


def imported(workspace, *arguments, stdin=""):
    trace = workspace.run(*arguments, stdin=stdin, status=None, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in trace.splitlines()}


def test_help_lists_every_command(workspace):
    shown = workspace.run("-h").stdout
    assert [name for line in shown.splitlines() if (name := line[2:14].strip()) in NAMES] == NAMES
    assert NAMES[:4] == ["init", "check", "review", "confirm"]
    assert workspace.run("--version").stdout.startswith("module-harness 0.")


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_help_with_an_example(workspace, name):
    assert "  module-harness " in workspace.run(name, "--help").stdout


@pytest.mark.parametrize(("typed", "offered"), [("sca", "scaffold"), ("check --upd", "--update-baseline")])
def test_shell_completes_commands_and_options(workspace, typed, offered):
    words = {"COMP_WORDS": f"module-harness {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert workspace.run(env={"_MODULE_HARNESS_COMPLETE": "complete_bash", **words}).stdout.split() == [offered]


@pytest.mark.parametrize("arguments", [["parse", "x.py"], ["diff", "x.py"], ["check", "x.py"], ["inventory", "x.py"]])
def test_user_mistake_is_one_line(workspace, arguments):
    done = workspace.run(*arguments, status=2)
    assert (done.stdout, done.stderr.lower()[:25], done.stderr.count("\n")) == ("", "error: x.py: no such file", 1)


@pytest.mark.parametrize("command", ["inventory", "coverage"])
def test_closed_pipe_is_quiet(workspace, command):
    workspace.write({"a.py": module(evals=[f"case_{number}" for number in range(4000)])})
    done = subprocess.run(f"module-harness {command} | head -c1", shell=True, capture_output=True)
    assert (len(done.stdout), done.stderr) == (1, b"")


@pytest.mark.parametrize("arguments", [["parse", "src/a.py"], ["check"], ["coverage", "--json"], ["--help"]])
def test_everyday_path_stays_light(workspace, arguments):
    workspace.write(MIXED | {"module-harness.toml": 'exclude = ["gen"]'})
    modules = imported(workspace, *arguments)
    assert "typer" in modules
    assert not modules & {"pydantic", "rich", "jinja2", "psutil"}


def test_hook_imports_no_more_than_it_needs(workspace):
    workspace.write(MIXED)
    modules = imported(workspace, "hook", stdin=json.dumps({"tool_input": {"file_path": "src/a.py"}}))
    assert "tree_sitter" in modules
    assert not modules & {"typer", "msgspec", "dataclasses", "subprocess", "sqlite3", "pathspec", "pathlib"}


def test_static_commands_need_nothing_from_unix(workspace):
    workspace.write(MIXED)
    blocked = "import sys; sys.modules.update(dict.fromkeys(['fcntl', 'pwd', 'grp', 'resource', 'termios', 'pty']))"
    program = f"{blocked}; from module_harness.__main__ import main; sys.exit(main())"
    for arguments in (["coverage"], ["check", "--update-baseline"], ["scaffold", "src"], ["context"], ["schema"]):
        subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, check=True)


LANGUAGE = ".module-harness/grammars/own/language.toml"


CASE = '[[case]]\nid = "a"\ncommand = "true"\n'


FAULTS = {
    "endless number": ("module-harness.toml", "thresholds.max-drift = " + "9" * 5000, "not valid TOML"),
    "number past a float": ("module-harness.toml", "thresholds.max-drift = " + "9" * 400, "from 0 to 1"),
    "doubled brackets": ("pyproject.toml", "[[tool.module-harness]]\nstrict = true", "must be a table"),
    "tool is a value": ("pyproject.toml", "tool = 1\n# [tool.module-harness]", "must be a table"),
    "empty break": (LANGUAGE, 'comments = [{ open = "%", breaks = [""] }]', "`breaks`"),
    "endless preamble": (LANGUAGE, 'comments = [{ open = "%" }]\npreamble = "a{99999999999}"', "regular expression"),
    "endless pattern": ("suite.toml", f'stem = "src"\n{CASE}expect.matches = "a{{99999999999}}"', "regular expression"),
    "nul in a path": ("suite.toml", f'stem = "src\\u0000"\n{CASE}', "NUL"),
}


@pytest.mark.parametrize(("name", "text", "cause"), FAULTS.values(), ids=FAULTS)
def test_senseless_value_is_one_line(workspace, name, text, cause):
    workspace.write({**CLEAN, name: text})
    command = ("run", name, "--no-sandbox") if name == "suite.toml" else ("check",)
    (line,) = workspace.run(*command, status=2).stderr.splitlines()
    assert name in line
    assert cause in line
