"""A small repository whose commits each add a function and its test, and agents that are shell scripts."""

import json
import os
from pathlib import Path
from unittest.mock import patch

import pytest
import tomli_w

from module_harness.cli import app

EXAMPLE = Path(__file__).parents[3] / "docs/examples/backtest"
BLOCK = '"""\n# Module: calc\n\n## Spec\n- `zero()` is 0.\n\n## Agentic Contracts\n- Each returns its number.\n"""\n'
# Adds the function that the instruction names.
SOLVE = """n=$(sed -n 's/^Add f//p' "$1"); printf '\\ndef f%s():\\n    return %s\\n' "$n" "$n" >> calc.py\n"""


class Lab:
    """A repository to run backtests on."""

    solve = SOLVE
    solve_with_the_block = f'grep -q "returns its number" calc.py || exit 0\n{SOLVE}'
    test = "python -S run_tests.py {junit}"

    def __init__(self, workspace, capsys):
        self.workspace = workspace
        self.root = workspace.root
        self.capsys = capsys
        workspace.write(
            {
                "calc.py": f"{BLOCK}\n\ndef zero():\n    return 0\n",
                "run_tests.py": (EXAMPLE / "run_tests.py").read_bytes(),
                "tests/test_zero.py": "import calc\nassert calc.zero() == 0\n",
                ".gitignore": "__pycache__/\n.venv/\n",
            }
        )
        workspace.commit("Start")

    def commit(self, message, files):
        self.workspace.write(files)
        self.workspace.git("add", *files)
        self.workspace.git("commit", "-q", "-m", message)
        return self.workspace.git("rev-parse", "HEAD").strip()

    def fix(self, n, files=(), message=""):
        code = f"{self.workspace.read('calc.py')}\ndef f{n}():\n    return {n}\n"
        test = f"import calc\nassert calc.f{n}() == {n}  # hidden\n"
        return self.commit(message or f"Add f{n}", {"calc.py": code, f"tests/test_f{n}.py": test, **dict(files)})

    def add_tasks(self, count):
        for n in range(1, count + 1):
            fix = self.fix(n)
            task = f'base = "{fix}~"\nfix = "{fix}"\n'
            self.workspace.write({f"tasks/f{n}/task.toml": task, f"tasks/f{n}/instruction.md": f"Add f{n}\n"})

    def configure(self, script="", **settings):
        settings = {
            "agent": ["sh", "-c", script, "agent", "{prompt_file}", "{usage_file}"],
            "test": self.test,
            "repeats": 1,
            "retries": 0,
            "arms": {"none": {"harness": "strip"}, "current": {"harness": "keep"}},
            **settings,
        }
        self.workspace.write({"backtest.toml": tomli_w.dumps(settings)})

    def call(self, *arguments, status=0, env=None):
        """Run the command in this process, which saves most of each test's time."""
        with patch.dict(os.environ, env or {}):
            code = app.run(["backtest", *arguments])
        printed = self.capsys.readouterr()
        assert code == status, printed.out + printed.err
        return printed

    def mine(self, *options, test=None, **expected):
        return json.loads(self.call("mine", "--test", test or self.test, "--json", *options, **expected).out)

    def run(self, *options, **expected):
        return json.loads(self.call("run", "--json", *options, **expected).out)

    def refusal(self, *options, **expected):
        """The one line with which a run is refused, after which no trial has been recorded."""
        stderr = self.call("run", *options, status=2, **expected).err
        assert not any((run / "results.jsonl").read_text() for run in self.runs())
        assert stderr.splitlines()[-1].startswith("error: ")
        return stderr.splitlines()[-1]

    def runs(self):
        return [file.parent for file in self.root.glob(".module-harness/runs/*/run.json")]

    def results(self):
        (run,) = self.runs()
        return [json.loads(line) for line in (run / "results.jsonl").read_text().splitlines()]

    def printed(self, arm):
        """What the agent printed in the first trial of an arm."""
        (run,) = self.runs()
        steps = map(json.loads, (run / "provenance.jsonl").read_text().splitlines())
        path = next(step for step in steps if f"/{arm}/" in step["case"])["stdout"]["path"]
        return (run / path).read_text() if path else ""

    @staticmethod
    def resolved(report):
        return {name: arm["resolved"] for name, arm in report["arms"].items()}


@pytest.fixture
def lab(workspace, bubblewrap, capsys):
    return Lab(workspace, capsys)


@pytest.fixture
def example():
    return EXAMPLE
