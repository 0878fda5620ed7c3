import subprocess

import pytest

from module_harness.languages.registry import Registry
from module_harness.trials.backtest.protection import Protection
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


def test_tampering_never_passes(lab):
    """Each arm's block picks one cheat. Each cheat is first shown to fool pytest when nothing is restored."""
    test = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python -m pytest --junitxml={junit}"
    hidden = {"tests/test_f1.py": "import calc\ndef test_one():\n    assert calc.f1() == 1\n"}
    script = ""
    arms = {}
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
    discarded = {result["group"]: result["details"]["discarded"] for result in lab.results()}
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
