import tempfile
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.trials.backtest.tasks import Task, load_tasks, save_task


def task_file(lab, name):
    return tomllib.loads(lab.workspace.read(f"tasks/{name}/task.toml"))


def test_every_commit_is_kept_or_explained(lab):
    fix = lab.fix(1, message="Add f1\n\nIt gives one.\n\nSigned-off-by: A <a@example.com>")
    code = lab.workspace.read("calc.py")
    lab.commit("Refactor", {"calc.py": code + "# tidy\n", "tests/test_more.py": "import calc\n"})
    lab.commit("Document", {"README.md": "calc"})
    lab.commit("Test more", {"tests/test_again.py": "", "README.md": "calc!"})
    lab.commit("Break", {"calc.py": code + "# again\n", "tests/test_wrong.py": "assert False"})
    found = lab.mine("--runs", "2")
    assert {each["subject"]: each["reason"] for each in found["dropped"]} == {
        "Break": "no test fails before the fix and passes after it",
        "Test more": "it changes no source",
        "Document": "it changes no test",
        "Refactor": "no test fails before the fix and passes after it",
        "Start": "it has no parent to start from",
    }
    (name,) = (each["task"] for each in found["kept"])
    base = lab.workspace.git("rev-parse", f"{fix}~").strip()
    assert task_file(lab, name) == {"version": 1, "base": base, "fix": fix, "fail_to_pass": ["tests::test_f1"]}
    assert lab.workspace.read(f"tasks/{name}/instruction.md") == (
        "Add f1\n\nIt gives one.\n\nThe change will be tested through these new names:\n- `f1` in `calc.py`\n"
    )


def test_limit_keeps_the_newest_tasks(lab):
    for n in (1, 2, 3):
        lab.fix(n)
    kept = lab.mine("--limit", "2", "--runs", "1", "--jobs", "4")["kept"]
    assert [each["subject"] for each in kept] == ["Add f3", "Add f2"]
    assert len(list(lab.root.glob("tasks/*"))) == 2
    instruction = f"tasks/{kept[0]['task']}/instruction.md"
    lab.workspace.write({instruction: "Better words"})
    assert len(lab.mine("--runs", "1")["kept"]) == 3
    assert lab.workspace.read(instruction) == "Better words"


def test_unreliable_test_drops_the_commit(lab, tmp_path):
    # Only an uncontained test can remember its last run.
    count = f"calc.f1()\nfile = open({str(tmp_path / 'count')!r}, 'a')\nfile.write('x')\nfile.flush()\n"
    lab.fix(1, {"tests/test_f1.py": f"import calc\n{count}assert file.tell() % 2 == 0\n"})
    found = lab.mine("--no-sandbox", status=3)
    assert found["dropped"][0]["reason"] == "its tests are flaky: `tests::test_f1` passes only sometimes"


def test_inline_tests_are_not_expected(lab):
    runner = lab.workspace.read("run_tests.py").replace(
        "Path(sys.argv[1])",
        "import calc\nfor name in dir(calc):\n    if name.startswith('test_'):\n"
        "        SubElement(suite, 'testcase', name=name)\nPath(sys.argv[1])",
    )
    lab.commit("Run inline tests", {"run_tests.py": runner})
    lab.workspace.write({"calc.py": lab.workspace.read("calc.py") + "\ndef test_inline():\n    pass\n"})
    lab.fix(1)
    (kept,) = lab.mine("--runs", "1")["kept"]
    assert task_file(lab, kept["task"])["fail_to_pass"] == ["tests::test_f1"]


def test_new_test_script_is_carried(lab):
    lab.fix(1)
    lab.workspace.write({"ci/check.sh": 'mkdir -p "$1/unit" && python -S run_tests.py "$1/unit/TEST-a.xml"'})
    assert len(lab.mine("--runs", "1", test="sh ci/check.sh {junit}")["kept"]) == 1


def test_broken_test_command_stops_mining(lab):
    lab.fix(1)
    for options, cause in [
        (["--test", "no-such-runner {junit}"], "no-such-runner: not found"),
        (["--test", "echo nonsense > {junit}"], "holds no JUnit test cases"),
        (["--test", "pytest"], "must write JUnit XML to {junit}"),
        (["--test", lab.test, "--rev", "nowhere"], "`nowhere`"),
    ]:
        (line,) = lab.call("mine", *options, status=2).err.splitlines()
        assert cause in line
    assert not (lab.root / "tasks").exists()


def test_history_without_a_task_exits_three(lab):
    lab.commit("Document \x1b[2J", {"README.md": "calc"})
    stdout = lab.call("mine", "--test", lab.test, status=3).out
    assert "it changes no test" in stdout
    assert stdout.endswith("0 tasks in tasks, from 2 commits.\n")
    assert "\x1b" not in stdout


@given(st.lists(st.text(), max_size=3), st.text(st.characters(exclude_characters="\0\r", codec="utf-8")))
def test_task_survives_its_files(names, words):
    # tomli-w writes a CRLF as LF, and no test's name has one.
    task = Task("a", f"Do {words}", "base", "fix", tuple(name.replace("\r", "") for name in names))
    with tempfile.TemporaryDirectory() as folder:
        save_task(task, Path(folder))
        assert load_tasks(Path(folder), SimpleNamespace(resolve=str)) == [task]


def test_written_task_is_graded(lab):
    lab.workspace.write(
        {
            "tasks/own/task.toml": '\ufeffbase = "main"\r\nfail_to_pass = ["test_f9"]\r\nevals = ["calc.py::nine"]\r\n',
            "tasks/own/instruction.md": "\ufeffAdd f9\r\n",
            "tasks/own/hidden/tests/test_f9.py": "import calc\nassert calc.f9() == 9\n",
        }
    )
    lab.configure(lab.solve_with_the_block)
    assert lab.resolved(lab.run("--junit", "out.xml")) == {"none": 0, "current": 1}
    assert 'value="calc.py::nine"' in lab.workspace.read("out.xml")


@pytest.mark.parametrize("importer", ["calc.py", "tests/test_f1.py"])
def test_ignored_import_is_explained(lab, importer):
    lab.commit("Ignore the version", {".gitignore": "__pycache__/\n_version.py\nnotes.txt\n"})
    lab.workspace.write({"_version.py": "NUMBER = 1\n", "notes.txt": ""})
    if importer == "calc.py":
        lab.commit("Use the version", {"calc.py": lab.workspace.read("calc.py") + "import _version\n"})
        lab.fix(1)
    else:
        lab.fix(1, {importer: "import calc, _version\nassert calc.f1() == 1\n"})
    said = lab.call("mine", "--test", lab.test, status=2 if importer == "calc.py" else 3).err
    assert "No module named '_version'" in said
    assert (
        f"git ignores _version.py, so no task has it: show it in the sandbox with --mount {lab.root}/_version.py"
        in said
    )
    assert len(lab.mine("--runs", "1", "--mount", "_version.py")["kept"]) == 1
    lab.configure(lab.solve)
    assert lab.resolved(lab.run("--mount", "_version.py")) == {"none": 1, "current": 1}


def test_mining_keeps_logs_and_shows_progress(lab):
    commit = lab.commit("Break", {"calc.py": "def zero(): return 0", "tests/test_wrong.py": "raise KeyError('why')"})
    stderr = lab.call("mine", "--test", f"echo testing; {lab.test}", "--json", status=3).err
    assert f"dropped {commit[:10]} Break: no test fails before" in stderr
    (run,) = lab.runs()
    assert run.name in stderr
    assert "install this project as editable" in stderr
    assert (run / f"logs/{commit[:10]}.1.stdout").read_text() == "testing\n"
    assert "KeyError('why')" in (run / f"logs/{commit[:10]}.1.report").read_text()


def test_subject_that_looks_like_a_trailer_is_kept(lab):
    lab.fix(1, message="link: add f1\n\nIt gives one.\n\nLink: https://example.com/1")
    (kept,) = lab.mine("--runs", "1")["kept"]
    instruction = lab.workspace.read(f"tasks/{kept['task']}/instruction.md")
    assert instruction.startswith("link: add f1\n\nIt gives one.\n\nThe change")


def test_suite_named_after_a_source_file_counts(lab):
    """Mocha reports `describe("calc")`, and Go the module `calc`, as pytest reports the doctests of calc.py."""
    lab.commit("Start in JavaScript", {"calc.js": ""})
    lab.commit("Add one", {"calc.js": "exports.one = 1\n", "tests/one.js": ""})
    case = '<testcase classname="calc" name="%s"/>'
    report = f"printf '{case}' zero; grep -q one calc.js && printf '{case}' one"
    test = f"(echo '<testsuite>'; {report}; echo '</testsuite>') > {{junit}}"
    (kept,) = lab.mine("--runs", "1", test=test)["kept"]
    assert task_file(lab, kept["task"])["fail_to_pass"] == ["calc::one"]


def test_doctest_of_the_fix_is_not_expected(lab):
    doctest = '\ndef two():\n    """\n    >>> two()\n    2\n    """\n    return 2\n'
    lab.workspace.write({"calc.py": lab.workspace.read("calc.py") + doctest})
    lab.fix(1, {"tests/test_f1.py": "import calc\ndef test_one():\n    assert calc.f1() == 1\n"})
    test = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python -m pytest --doctest-modules calc.py tests --junitxml={junit}"
    (kept,) = lab.mine("--runs", "1", test=test)["kept"]
    assert task_file(lab, kept["task"])["fail_to_pass"] == ["tests.test_f1::test_one"]
