import pytest

from module_harness import Project
from tests.evals.samples import CASES, harness
from tests.junit.samples import FAILED, JS, PYTHON, SKIPPED, block, case, report, run_pytest, statuses


def test_result_that_fits_two_tests_needs_two_that_agree(workspace):
    workspace.write(JS | {"other.test.js": JS["src/cart.test.js"]})
    passed, failed = (case("Cart adds up", "Cart adds up", body) for body in ("", FAILED))
    assert statuses(workspace, passed, passed) == ["passed"]
    assert statuses(workspace, passed) == ["not_run"]
    assert statuses(workspace, passed, failed) == ["not_run"]
    assert "fits several tests" in workspace.run("verify", "r.xml", status=3).stderr


def test_every_status_is_told_apart(workspace):
    tests = """import pytest
@pytest.mark.parametrize("n", [1, pytest.param(2, marks=pytest.mark.skip)])
def test_good(n): ...
@pytest.mark.parametrize("n", [1, 2])
def test_bad(n): assert n == 1
def test_off(): pytest.skip()
"""
    workspace.write({"cart.py": block("", "good", "bad", "off", "late", "absent"), "tests/test_cart.py": tests})
    run_pytest(workspace)
    workspace.write({"tests/test_cart.py": tests + "def test_late(): ...\n"})
    evals = workspace.json("verify", "r.xml", "--json", status=1)["evals"]
    assert [result["status"] for result in evals] == ["passed", "failed", "skipped", "not_run", "no_test"]


def test_verify_text_names_the_failed_case(workspace):
    results = report(case("tests.test_cart", "test_adds_up[1]"), case("tests.test_cart", "test_adds_up[2]", FAILED))
    workspace.write(PYTHON | {"r.xml": results})
    assert workspace.run("verify", "r.xml", status=1).stdout.splitlines() == [
        "failed   cart.py:5: adds_up (tests/test_cart.py:1)",
        "           test_adds_up[2]",
        "",
        "Evals passed: 0/1 (0%), 1 failed; from 2 test cases.",
    ]


@pytest.mark.parametrize("cases", ["", case("other", "test_x"), case("tests.test_cart", "test_adds_up", SKIPPED)])
def test_empty_report_is_not_a_pass(workspace, cases):
    workspace.write(PYTHON | {"r.xml": report(cases)})
    assert "The evidence is incomplete" in workspace.run("verify", "r.xml", status=3).stdout


def test_unexplained_failure_is_not_a_pass(workspace):
    workspace.write(PYTHON | {"b.py": block("", "loads"), "tests/test_b.py": "import gone\ndef test_loads(): ...\n"})
    run_pytest(workspace)
    workspace.write({"good.xml": report(case("tests.test_cart", "test_adds_up"))})
    workspace.run("verify", "good.xml")
    assert "`tests.test_b` failed" in workspace.run("verify", "good.xml", "r.xml", status=3).stdout


def test_cases_that_name_an_eval_count(workspace):
    def naming(name, body=""):
        return case("README.md", "1", f'<properties><property name="eval" value="{name}"/></properties>{body}')

    workspace.write(PYTHON | {"cart.py": block("", "adds_up", "as_documented")})
    own = case("tests.test_cart", "test_adds_up")
    results = [own, naming("cart.py::as_documented"), naming("./cart.py::adds_up", FAILED), naming("cart.py::gone")]
    assert statuses(workspace, *results) == ["failed", "passed"]
    warnings = workspace.run("verify", "r.xml", status=1).stderr
    assert warnings == "warning: a result names `cart.py::gone`, which is not an eval\n"


def test_strict_verify_needs_every_eval_to_pass(workspace):
    workspace.write(PYTHON | {"r.xml": report(case("tests.test_cart", "test_adds_up"))})
    workspace.write({"cart.py": block("", "adds_up", "later (aspirational)")})
    workspace.run("verify", "r.xml", "--strict")
    workspace.write({"cart.py": block("", "adds_up", "later")})
    workspace.run("verify", "r.xml", "--strict", status=1)


def test_missing_report_is_named(workspace):
    assert workspace.run("verify", "gone.xml", status=2).stderr == "error: gone.xml: No such file or directory\n"


def test_verify_json_has_the_fixed_keys(workspace):
    workspace.write(PYTHON | {"r.xml": report(case("tests.test_cart", "test_adds_up"))})
    [result] = workspace.json("verify", "../r.xml", "--path", "..", "--json", cwd="tests")["evals"]
    assert (result["file"], result["name"], result["status"]) == ("cart.py", "adds_up", "passed")
    assert result["test"] == {"file": "tests/test_cart.py", "name": "test_adds_up", "line": 1, "rule": "exact"}


def test_linked_suite_passes_when_its_tests_do(workspace):
    tests = """describe('total', () => { it('a', f); it.skip('off', f); describe('tax', () => { it('b', f) }) })
        describe('other', () => { it('a', f) })"""
    workspace.write({"cart.js": harness("cart.js", "sums (test: total)"), "cart.test.js": tests})
    first = case("cart.test.js", "total > a")
    unrelated = case("cart.test.js", "other > a", FAILED)
    assert statuses(workspace, first, case("cart.test.js", "total > tax > b"), unrelated) == ["passed"]
    assert statuses(workspace, first, case("cart.test.js", "total > tax > b", FAILED)) == ["failed"]
    assert statuses(workspace, first) == ["not_run"]


def test_linked_suite_has_the_results_of_its_tables(workspace):
    tests = "describe('total', () => { it(a.name, () => {}); it(b.name, () => {}) })"
    workspace.write({"cart.js": harness("cart.js", "sums (test: total)"), "cart.test.js": tests})
    assert statuses(workspace, case("cart.test.js", "total > one")) == ["passed"]
    assert statuses(workspace, case("cart.test.js", "total > two", FAILED)) == ["failed"]
    assert statuses(workspace, case("cart.test.js", "other > one")) == ["not_run"]


def test_untraced_failure_leaves_a_linked_suite_in_doubt(workspace):
    tests = "describe('total', () => { it('a', f); sharedTests() })"
    workspace.write({"cart.js": harness("cart.js", "sums (test: total)"), "cart.test.js": tests})
    statuses(workspace, case("cart.test.js", "total > a"), case("cart.test.js", "total > shared", FAILED))
    assert "could not be traced" in workspace.run("verify", "r.xml", status=3).stdout


def test_row_has_its_own_result(workspace):
    table = (
        'rows := []struct{ name string }{{"no items"}, {"many"}, {"many"}}\nfor _, r := range rows { t.Run(r.name, f) }'
    )
    evals = ["total", "a (test: TestTotal/no_items)", "b (test: TestTotal/many)"]
    tests = f"package p\nfunc TestTotal(t *testing.T) {{\n{table}\n}}\n"
    workspace.write({"go.mod": "module shop\n", "cart.go": harness("cart.go", *evals), "cart_test.go": tests})
    cases = [case("shop", "TestTotal/no_items"), case("shop", "TestTotal/many", FAILED)]
    assert statuses(workspace, *cases) == ["failed", "passed", "failed"]


def test_listed_case_with_no_result_is_not_run(workspace):
    result = '<testcase name="{}"><properties><property name="eval" value="{}"/></properties></testcase>'
    workspace.write(CASES | {"ran.xml": f"<testsuite>{result.format('set_get', 'store.py::keeps')}</testsuite>"})
    workspace.write({"other.xml": '<testsuite><testcase name="test_other"/></testsuite>'})
    assert [found.status for found in Project().verify(["ran.xml"]).evals] == ["passed"]
    assert [found.status for found in Project().verify(["other.xml"]).evals] == ["not_run"]
