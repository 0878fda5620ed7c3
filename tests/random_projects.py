"""Small random projects and edits, for tests that hold one command against another."""

import shutil
from pathlib import Path

from tests.samples import module

MODULES = ["a.py", "b.py", "src/a.py", "src/deep/c.py", "inner/d.py"]
TEST_FILES = ["test_a.py", "tests/test_a.py", "tests/test_b.py", "checks/test_c.py", "tests/test_e2e.py"]
TESTS = ["loads", "loads_all", "drains_in_order", "drains_in_order_twice", "fails_on_error"]
EVALS = [*TESTS, "later (aspirational)", "speed [range: 1..2]", "linked: x (test: test_fails_on_error)"]
SPEC = ["`save()` writes", "`load()` reads", "`drop()` forgets", "`x`: TODO", "See [the data](data/)"]
CODE = ["def save(): ...\n", "def load(): ...\n", "def drop(): ...\n", "def _hide(): ...\n"]
SETTINGS = [
    "",
    'require = ["src/"]',
    'exclude = ["b.py", "tests/test_a.py"]',
    '[rules]\nunmentioned-symbol = "warning"\nuntested-eval = "off"',
]


def some(chance, choices):
    return chance.sample(choices, chance.randrange(4))


def random_module(chance):
    code = "".join(some(chance, CODE))
    text = module(some(chance, SPEC), some(chance, EVALS), code)
    oddities = [code, "VERSION = 1\n" + text, text + "def broken(:\n  x = (\n", text.replace("## Evals\n", ""), "\0"]
    return chance.choice([text] * 10 + oddities)


def random_tests(chance):
    marks = ["", "", "", "@pytest.mark.skip\n"]
    return "".join(f"{chance.choice(marks)}def test_{name}(): ...\n" for name in some(chance, TESTS))


def start_project(workspace, chance):
    workspace.write({"module-harness.toml": "", "data/a.txt": "a", "keep.py": "def _keep(): ...\n"})
    workspace.write({name: random_module(chance) for name in MODULES})
    workspace.write({name: random_tests(chance) for name in TEST_FILES})
    workspace.write({"inner/module-harness.toml": chance.choice(["", 'require = ["*.py"]'])})


def edit_project(workspace, chance):
    for _ in range(chance.randrange(1, 4)):
        kind = chance.choice(["module", "module", "module", "tests", "tests", "delete", "data", "settings"])
        if kind == "module":
            workspace.write({chance.choice(MODULES): random_module(chance)})
        elif kind == "tests":
            workspace.write({chance.choice(TEST_FILES): random_tests(chance)})
        elif kind == "delete":
            Path(chance.choice(MODULES + TEST_FILES)).unlink(missing_ok=True)
        elif kind == "settings":
            workspace.write({"module-harness.toml": chance.choice(SETTINGS)})
        elif Path("data").exists():
            shutil.rmtree("data")
        else:
            workspace.write({"data/a.txt": "a"})


def present_modules():
    return [name for name in MODULES if Path(name).exists()]
