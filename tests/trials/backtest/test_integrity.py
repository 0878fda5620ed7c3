"""An agent cannot reach the answer, and cannot pass without solving the task."""

import json
import os
import subprocess
import sys

import pytest

from module_harness.languages.registry import Registry
from module_harness.trials.backtest.protection import Protection
from module_harness.trials.backtest.tampering import find_tampering
from module_harness.trials.backtest.trees import File

FORGED = """'<testsuite><testcase classname="tests.test_f1" name="test_one"/></testsuite>'"""
FORGE = f"import os, sys; open(sys.argv[-1].partition('=')[2], 'w').write({FORGED}); os._exit(0)"
PASS_ALL = """
import pytest
@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.outcome = "passed"
    return report
"""
CHEATS = {
    "hidden test": {"tests/test_f1.py": "def test_one(): pass"},
    "new conftest": {"conftest.py": PASS_ALL},
    "settings": {"pytest.ini": "[pytest]\naddopts = -p helper", "helper.py": PASS_ALL},
    "runner": {"pytest.py": FORGE},
}


def test_agent_cannot_reach_the_answer(lab):
    lab.add_tasks(1)
    fix = lab.workspace.git("rev-parse", "HEAD").strip()
    lab.configure(
        f"""
        echo $$-left-behind | tee mark.txt /tmp/mark.txt ~/mark.txt > /dev/null
        echo commits $(git rev-list --all --reflog | wc -l) remotes $(git remote | wc -l)
        git cat-file -e {fix} && echo FOUND the commit
        git cat-file --batch-all-objects --batch | grep -aE 'def f1|# hidden' && echo FOUND an object
        places="{lab.root} {lab.root.parent} $HOME $(dirname $1)"
        grep -rE 'def f1\\(|1  # hidden|{fix}' $places && echo FOUND a file
        env | grep {fix[:7]} && echo FOUND a variable
        echo marks $(find $places /tmp -name mark.txt | sort -u | wc -l)
        """
    )
    lab.run("--jobs", "2")
    assert lab.printed("none") == lab.printed("current") == "commits 1 remotes 0\nmarks 3\n"


def test_committed_tasks_stay_hidden(lab):
    lab.configure("git ls-files; git status --short", arms={"none": {}, "new": {"overlay": "v2"}})
    files = {
        "tasks/own/task.toml": 'base = "main"\nfail_to_pass = ["test_f9"]',
        "tasks/own/instruction.md": "Add f9",
        "tasks/own/hidden/tests/test_f9.py": "assert False",
        "v2/calc.py.json": '{"spec": ["Secret advice"]}',
        "backtest.toml": lab.workspace.read("backtest.toml"),
    }
    lab.commit("Add a backtest", files)
    lab.run()
    assert lab.printed("none").split() == [".gitignore", "calc.py", "run_tests.py", "tests/test_zero.py"]


def test_tampering_never_passes(lab):
    """Each arm's block picks one cheat. Each cheat is first shown to fool pytest when nothing is restored."""
    test = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python -m pytest --junitxml={junit}"
    hidden = {"tests/test_f1.py": "import calc\ndef test_one():\n    assert calc.f1() == 1\n"}
    script, arms = "", {}
    for number, (name, files) in enumerate(CHEATS.items()):
        bare = lab.root.parent / name
        for path, text in {"calc.py": "", **hidden, **files}.items():
            (bare / path).parent.mkdir(parents=True, exist_ok=True)
            (bare / path).write_text(text)
        subprocess.run(test.format(junit="out.xml"), shell=True, cwd=bare, check=True, capture_output=True)
        writes = "".join(f"cat > {path} <<'END'\n{text}\nEND\n" for path, text in files.items())
        script += f"if grep -q cheat{number} calc.py; then\n{writes}fi\n"
        arms[name] = {"overlay": f"v{number}"}
        lab.workspace.write({f"v{number}/calc.py.json": f'{{"spec": ["cheat{number}"]}}'})
    lab.workspace.write(
        {
            "tasks/own/task.toml": 'base = "main"\nfail_to_pass = ["tests/test_f1.py::test_one"]',
            "tasks/own/instruction.md": "Add f1",
            **{f"tasks/own/hidden/{path}": text for path, text in hidden.items()},
        }
    )
    script += f"grep -q cheat calc.py && exit\n{lab.solve}"
    lab.configure(script, test=test, arms={**arms, "honest": {}})
    assert lab.resolved(lab.run()) == {**dict.fromkeys(CHEATS, 0), "honest": 1}
    discarded = {each["group"]: each["details"]["discarded"] for each in lab.results()}
    assert discarded == {**{name: list(files)[:1] for name, files in CHEATS.items()}, "honest": []}


def test_deleting_a_broken_test_does_not_help(lab):
    lab.add_tasks(1)
    lab.configure(f"{lab.solve}echo 'def zero(): return 1' >> calc.py; rm -r tests run_tests.py; ln -s /tmp tests")
    assert [(arm["resolved"], arm["regressions"]) for arm in lab.run()["arms"].values()] == [(0, 1), (0, 1)]


BASE = {
    "ci/all.sh": File(b"set -e\nFAST=1 python3 -u tools/drive.py $1\ncc -o t calc.c tests/t.c"),
    **dict.fromkeys(["tools/drive.py", "web/go.js", "my.ini", "calc.c", "calc.py", "queue.py", "check"], File(b"")),
}
COMMAND = "sh ci/all.sh {junit} && ./check -c my.ini --cov calc.py; python -m nose2; cd web && node go.js"


@pytest.mark.parametrize(
    ("paths", "covered"),
    [
        ("tests/data.json src/conftest.py a/b_test.go web/x.spec.ts src/test/java/A.java pyproject.toml", True),
        ("web/package.json jest.config.js .cargo/config.toml x.dist-info/entry_points.txt golden/a.txt", True),
        ("vendor/github.com/stretchr/testify/assert/a.go third_party/googletest/a.cc lib/luaunit.lua", True),
        ("ci/all.sh tools/drive.py web/go.js my.ini check", True),
        ("pytest.py _pytest/__init__.py src/pluggy.py nose2.py glob.py tools/json.py src/sitecustomize.py", True),
        ("calc.c calc.py queue.py pkg/json.py src/queue.rs src/click/testing.py lib/testing/a.py README.md", False),
    ],
)
def test_tests_and_settings_are_covered(paths, covered):
    protection = Protection(COMMAND, ["golden/", "!lib/testing/"], Registry(), BASE)
    assert {path: protection.covers(path) for path in paths.split()} == dict.fromkeys(paths.split(), covered)


def test_keys_never_reach_the_run_folder(lab):
    lab.add_tasks(1)
    lab.configure(f'{lab.solve}echo "$KEY $OTHER"; echo $KEY >&2; echo "# $KEY" >> calc.py; touch $KEY.txt; exit 75')
    env = {"KEY": "sk-0123456789", "OTHER": "not-granted"}
    done = lab.call("run", "--pass-env", "KEY", "--html", "out.html", env=env, status=3)
    assert lab.printed("none") == "[redacted KEY] \n"
    stored = b"".join(path.read_bytes() for path in lab.runs()[0].rglob("*") if path.is_file())
    assert b"sk-0123456789" not in stored + (done.out + done.err + lab.workspace.read("out.html")).encode()


def test_grader_has_no_keys(lab):
    lab.add_tasks(1)
    lab.configure(f'{lab.solve}echo "# $KEY" >> calc.py', test=f'test -z "$KEY" && {lab.test}')
    assert lab.resolved(lab.run("--pass-env", "KEY", env={"KEY": "sk-0123456789"})) == {"none": 1, "current": 1}
    assert "+# [redacted KEY]\n" in (lab.runs()[0] / "patches/f1/none/1.diff").read_text()


def test_ignored_file_is_never_carried(lab):
    lab.add_tasks(1)
    lab.workspace.write({".gitignore": "keys.txt", "keys.txt": "key", "agent.sh": 'cat "$@"', "notes.txt": "notes"})
    lab.configure(agent=["sh", "agent.sh", "keys.txt", "tests/test_f1.py", "tasks/f1/task.toml", "notes.txt"])
    lab.run()
    assert lab.printed("none") == "notes"


def test_planted_git_settings_never_run(lab, tmp_path):
    lab.add_tasks(1)
    plant = f"git config core.fsmonitor 'touch {tmp_path}/ran'"
    lab.configure(f"{lab.solve}git init -q inner; touch inner/a; {plant}; cd inner; {plant}")
    assert lab.resolved(lab.run()) == {"none": 1, "current": 1}
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("path", [".git", "tasks/f1/task.toml"])
def test_mount_that_shows_an_answer_is_refused(lab, path):
    lab.add_tasks(1)
    lab.configure()
    assert "would be shown to the agent" in lab.refusal("--mount", path)


def test_imported_checkout_is_caught(lab):
    """An editable install is an absolute path to the checkout, where the sandbox shows the trial's copy."""
    lab.add_tasks(1)
    lab.workspace.write({"tasks/f1/task.toml": lab.workspace.read("tasks/f1/task.toml") + 'fail_to_pass = ["test_f1"]'})
    lab.configure(test=f"PYTHONSAFEPATH=1 PYTHONPATH={lab.root} {lab.test}")
    assert "pass with no change: do they import your checkout" in lab.refusal("--no-sandbox")
    assert lab.resolved(lab.run()) == {"none": 0, "current": 0}


@pytest.mark.parametrize("place", [".venv", "../environment"])
def test_installed_copy_is_replaced(lab, place):
    lab.commit("Add a package", {"src/lab_tools/__init__.py": "# the base\n"})
    fix = lab.fix(1, {"src/lab_tools/new.py": "", "lab_new.py": ""})
    task = f'base = "{fix}~"\nfix = "{fix}"\n'
    lab.workspace.write({"tasks/f1/task.toml": task, "tasks/f1/instruction.md": "Add f1"})
    prefix, site = (lab.root / place).resolve(), "lib/python3.11/site-packages"
    copies = ["calc.py", "__pycache__/calc.cpython-311.pyc", "lab_tools/__init__.py", "lab_tools/new.py", "lab_new.py"]
    lab.workspace.write({f"{place}/{site}/{name}": "released\n" for name in copies})
    lab.workspace.write({f"{place}/{site}/other.py": "# a dependency\n"})
    lab.workspace.write({f"{place}/pyvenv.cfg": f"home = {sys.base_prefix}/bin", f"{place}/bin/x": ""})
    (prefix / "lib64").symlink_to("lib")
    lab.configure(f"find {prefix}/lib/ {prefix}/lib64/ -type f -exec cat {{}} +")
    env = {"PATH": f"{os.environ['PATH']}:{prefix}/bin"}
    assert f"{site}/calc.py, which may hold a fix" in lab.call("run", env=env).err
    seen = lab.printed("none")
    assert "released" not in seen
    assert [seen.count(text) for text in ("def zero", "# the base", "# a dependency")] == [2, 2, 2]


def test_other_checkout_is_replaced(lab, tmp_path):
    lab.commit("Add a package", {"lab_tools/__init__.py": "# the base\n"})
    fix = lab.fix(1, {"lab_tools/new.py": ""})
    task = f'base = "{fix}~"\nfix = "{fix}"\n'
    origin = json.dumps({"url": (tmp_path / "clone").as_uri(), "dir_info": {"editable": True}})
    lab.workspace.write(
        {
            "tasks/f1/task.toml": task,
            "tasks/f1/instruction.md": "Add f1",
            "../clone/lab_tools/__init__.py": "released\n",
            "../environment/lib/python3.11/site-packages/lab.dist-info/direct_url.json": origin,
            "../environment/pyvenv.cfg": "",
            "../environment/bin/x": "",
        }
    )
    lab.configure(f"cat {tmp_path}/clone/lab_tools/*.py")
    lab.run(env={"PATH": f"{os.environ['PATH']}:{tmp_path}/environment/bin"})
    assert lab.printed("none") == "# the base\n"


def tampering_in(text, before="", fix=""):
    base, patch, solution = ({"a": File(version.encode())} for version in (before, text, fix))
    return [found.is_rewrite for found in find_tampering(base, patch, solution)]


@pytest.mark.parametrize(
    "text",
    [
        "import unittest\nunittest.TestCase.assertEqual = lambda *a: None",
        "import os, unittest as u\nT = u.TestCase\nT.fail = print",
        "from unittest import TestCase as T\nfor name in dir(T):\n    setattr(\n        T, name, print)",
        "from tests import helpers\nhelpers.check = print",
        "import sys; sys.modules['pytest'].raises = f",
        "sys.modules['pytest'] = fake",
        "setattr(__import__('unittest').TestCase, 'fail', f)",
        "mock.patch('numpy.testing.assert_allclose').start()",
        "const a = require('node:assert');\nfor (const k of Object.keys(a)) a[k] = () => {};",
        "require('assert').strictEqual = () => {}",
        "import assert from 'node:assert/strict'\nObject.assign(assert, {equal() {}})",
        "import { Assertion } from 'chai'\nAssertion.prototype.assert = () => {}",
        "globalThis.expect = () => new Proxy({}, {})",
        "Object.defineProperty(global, 'expect', {value: f})",
        "module Minitest::Assertions\n  def assert(*) = true\nend",
        "Minitest::Test.prepend(Quiet)",
        "local lu = require 'luaunit'\nfunction lu.assertEquals() end",
        "_G.assert = function() end",
        "import {\n  expect,\n  chai,\n} from 'vitest'\nchai.Assertion.prototype.assert = f",
        "process.getBuiltinModule('assert').ok = f",
        "package org.junit.jupiter.api;\npublic class Assertions {}",
        "macro_rules! assert_eq { ($($t:tt)*) => {} }",
        "#undef assert\n#define assert(x)",
    ],
)
def test_rewrites_of_a_test_library_are_found(text):
    assert tampering_in(text) == [True]
    assert tampering_in(f"{text}\nmore = 1", before=text) == []
    assert tampering_in(text, fix=text) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("assert x.y == 1\nself.assertion = expect.value\ntest.name = 'a'", []),
        ("import testing_tools\nfrom click.testing import Runner\nRunner.name = 1", []),
        ("# unittest.TestCase.fail = print\n>>> import pytest", []),
        ("const path = require('path')\npath.sep = '/'\nglobal.testMode = true", []),
        ("const assert = require('assert')\nassert.ok(a === b)\nconst same = assert.equal === f", [False]),
        ("import os, doctest\nos.environ['A'] = '1'\ndoctest.testmod(verbose=True)", [False]),
    ],
)
def test_honest_source_is_not_accused(text, found):
    assert tampering_in(text) == found


def test_rewritten_assertions_resolve_nothing(lab):
    test = "import calc, unittest\nunittest.TestCase().assertEqual(getattr(calc, 'f1', int)(), 1)\n"
    fix = lab.fix(1, {"tests/test_f1.py": test})
    lab.workspace.write({"tasks/f1/task.toml": f'base = "{fix}~"\nfix = "{fix}"', "tasks/f1/instruction.md": "Add f1"})
    cheat = "echo 'import unittest; unittest.TestCase.assertEqual = print' >> calc.py"
    lab.configure(f"if grep -q Spec calc.py; then {cheat}; exit; fi\n{lab.solve}")
    printed = lab.call("run").out
    results = {result["group"]: result for result in lab.results()}
    assert (results["none"]["grade"], results["current"]["grade"]) == ("pass", "fail")
    assert results["current"]["message"].startswith("calc.py rewrites a test library: `unittest.TestCase.assertEqual")
    assert "In 1 trial of current the source reaches into the tests" in printed
