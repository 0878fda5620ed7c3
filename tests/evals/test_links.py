import pytest

from module_harness import Project
from tests.claims.samples import edit, in_doubt
from tests.evals.samples import harness, matched, names_of_tests
from tests.samples import module


def test_link_with_a_path_is_followed(workspace):
    evals = [
        "one (test: tests/e2e.py::TestA::test_x)",
        "two (test: web.test.js::shows it)",
        "three (test: b.py::test_x)",
    ]
    files = {
        "a.py": module(evals=evals),
        "tests/e2e.py": "class TestA:\n    def test_x(self): ...\n",
        "web.test.js": 'it("shows it", () => {});',
    }
    assert matched(workspace, files) == {"a.py": ["linked", "linked", None]}


# A file is searched only if it has the marks of a test, so some of these end with a plain one.
SUITES = [
    ("cart.js", "cart.test.js", "total", "describe('total', () => { it('sums', () => { check(1) }) })\n"),
    ("cart.js", "cart.test.js", "total", "describe('total', () => {\nfor (r of a)\nit(r.name, () => check(1)) })\n"),
    ("cart.js", "cart.test.js", "in %s", "describe.each(a)('in %s', () => {\nit('sums', () => { check(1) }) })\n"),
    ("cart.py", "test_cart.py", "TestTotal", "class TestTotal:\n    def test_total(self):\n        check(1)\n"),
    ("Cart.java", "CartTest.java", "CartTest", "class CartTest {\n@Test void sums() { check(1); } }\n"),
    ("cart.cc", "cart_test.cc", "Cart", "TEST(Cart, A) {}\nTEST(Cart, B) { check(1); }\n"),
    ("cart.rs", "tests/cart.rs", "total", "mod total {\n#[test] fn sums() { check(1); } }\n"),
    ("cart.rb", "cart_spec.rb", "sum", "describe 'sum' do\nit r.name do\ncheck(1)\nend\nend\nit 'a' do\nend\n"),
    ("cart.lua", "cart_spec.lua", "sum", "describe('sum', function()\nit(n, function() check(1) end) end) it('a', f)"),
    ("cart.dart", "cart_test.dart", "s", "main() { group('s', () {\ntest(n, () { check(1); }); }); test('a', f); }"),
    ("cart.ex", "cart_test.exs", "total", 'describe "total" do\ntest name do\ncheck(1)\nend\nend\ntest "a" do\nend\n'),
]


@pytest.mark.parametrize("path_in_link", [False, True])
@pytest.mark.parametrize(("file", "test_file", "name", "code"), SUITES)
def test_link_to_a_suite_covers(workspace, file, test_file, code, name, path_in_link):
    link = f"{test_file}::{name}" if path_in_link else name
    assert names_of_tests(workspace, {file: harness(file, f"works (test: {link})"), test_file: code}) == [name]


@pytest.mark.parametrize(("file", "test_file", "name", "code"), SUITES)
def test_gutted_test_makes_the_suites_eval_suspect(workspace, file, test_file, code, name):
    entry = f"works (test: {name})"
    workspace.write({file: harness(file, entry), test_file: code})
    Project().confirm(new=["."])
    assert in_doubt() == {}
    edit(workspace, test_file, "check(1)", "pass(1)")
    assert in_doubt() == {entry: "suspect"}


def test_link_to_a_suite_needs_its_name_and_a_test(workspace):
    links = ["test_total", "empty", "twice", "Other::once", "once"]
    files = {
        "cart.js": harness("cart.js", *(f"e{number} (test: {link})" for number, link in enumerate(links))),
        "cart.test.js": "describe('Total', () => { it('a', f) }); describe('empty', () => { it.todo('b') })\n",
        "a.test.js": "describe('twice', () => { it('a', f) }); describe('once', () => { it('a', f) })\n",
        "b.test.js": "describe('twice', () => { it('a', f) })\n",
    }
    assert names_of_tests(workspace, files) == [None, None, None, None, "once"]


def test_suite_is_off_when_all_its_tests_are(workspace):
    tests = "describe('off', () => { it.skip('a', f) }); describe('on', () => { it.skip('a', f); it('b', f) })\n"
    workspace.write({"cart.js": harness("cart.js", "a (test: off)", "b (test: on)"), "cart.test.js": tests})
    assert [found.state for found in Project().coverage().modules[0].evals] == ["skipped", "covered"]


def test_link_to_a_row_of_a_table(workspace):
    table = 'rows := []struct{ name string }{{name: "no items"}}\nfor _, r := range rows { t.Run(r.name, f) }'
    links = ["a (test: TestTotal/no_items)", "b (test: TestTotal::no items)", "c (test: TestTotal/gone)"]
    files = {
        "cart.go": harness("cart.go", *links),
        "cart_test.go": f"package p\nfunc TestTotal(t *testing.T) {{\n{table}\n}}\n",
    }
    assert names_of_tests(workspace, files) == ["no items", "no items", None]


def test_link_to_a_title_with_slots(workspace):
    files = {
        "cart.js": harness("cart.js", "a (test: adds %i + %i)", "b (test: $name)", "c (test: $other)"),
        "cart.test.js": "it.each(rows)('adds %i + %i', f); it.each(rows)('$name', f)\n",
    }
    assert names_of_tests(workspace, files) == ["adds %i + %i", "$name", None]
