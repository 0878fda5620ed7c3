import pytest

from tests.trials.backtest.labs import task_file


def test_imported_checkout_is_caught(lab):
    """An editable install is an absolute path to the checkout, where the sandbox shows the trial's copy."""
    lab.add_tasks(1)
    lab.workspace.write({"tasks/f1/task.toml": lab.workspace.read("tasks/f1/task.toml") + 'fail_to_pass = ["test_f1"]'})
    lab.configure(test=f"PYTHONSAFEPATH=1 PYTHONPATH={lab.root} {lab.test}")
    assert "pass with no change: do they import your checkout" in lab.refusal("--no-sandbox")
    assert lab.resolved(lab.run()) == {"none": 0, "current": 0}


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
