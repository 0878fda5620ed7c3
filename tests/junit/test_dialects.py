import shutil
import subprocess

import pytest

from module_harness import Project
from tests.evals.samples import harness
from tests.junit.samples import case, statuses


def project(file, test_file, code):
    return {file: harness(file, "adds_up"), test_file: code}


def ctest(name):
    return case(name, name, status="run")


EXUNIT = project(
    "lib/cart.ex",
    "test/cart_test.exs",
    'defmodule Shop.CartTest do\ndescribe "total/1" do\ntest "adds up" do\nend\nend\nend\n',
)
EXUNIT_TABLE = project("lib/cart.ex", "test/cart_test.exs", 'defmodule CartTest do\ntest "adds up #{n}" do\nend\nend\n')
GOOGLETEST = project("cart.cc", "cart_test.cc", "TEST_P(Cart, AddsUp) {}\n")
DOTNET = project("Cart.cs", "CartTests.cs", "namespace Shop.Tests;\nclass CartTests { [Fact] void AddsUp() {} }\n")
JAVA = project("Cart.java", "CartTest.java", '@DisplayName("Shopping cart") class CartTest { @Test void addsUp() {} }')
KOTLIN = project(
    "Cart.kt", "CartTest.kt", '@DisplayName("Shopping cart")\nclass CartTest {\n@Test fun addsUp() {}\n}\n'
)
NODE = project("cart.js", "cart.test.js", "test('adds up', (t) => eachRow(t))\n")
CATCH2 = project("cart.cc", "cart_test.cc", 'TEST_CASE("adds up") {}\n')
RSPEC = project("cart.rb", "spec/cart_spec.rb", 'describe Cart, "#total" do\nit "adds up #{n}" do\nend\nend\n')
BUSTED = project("cart.lua", "spec/cart_spec.lua", 'describe("Cart", function() it("adds up", f) end)\n')
GO = project("util/cart.go", "util/cart_test.go", "package util\nfunc TestAddsUp(t *testing.T) {}\n")


@pytest.mark.parametrize(
    ("files", "result"),
    [
        (EXUNIT, case("Elixir.Shop.CartTest", "test total/1 adds up", file="test/cart_test.exs:3")),
        (EXUNIT_TABLE, case("Elixir.CartTest", "test adds up 2")),
        (GOOGLETEST, case("Small/Cart", "AddsUp/0", file="/ci/cart_test.cc")),
        (GOOGLETEST, case("Cart", "AddsUp/one")),
        (GOOGLETEST, case("Cart/0", "AddsUp")),
        (GOOGLETEST, case("My/Cart/0", "AddsUp")),
        (GOOGLETEST, ctest("Cart.AddsUp")),
        (GOOGLETEST, ctest("Small/Cart.AddsUp/1.5")),
        (GOOGLETEST, ctest("Cart.AddsUp/one  # GetParam() = 1")),
        (GOOGLETEST, ctest("Cart.AddsUp<std::vector<char, std::allocator<char> >>")),
        (DOTNET, case("Shop.Tests.CartTests", "Shop.Tests.CartTests.AddsUp(price: 1.5)")),
        (DOTNET, case("Shop.Tests.CartTests", "CartTests.AddsUp")),
        (DOTNET, case('Shop.Tests.CartTests("a.b",1)', "AddsUp")),
        (JAVA, case("Shopping cart", "addsUp")),
        (KOTLIN, case("Shopping cart", "addsUp")),
        (CATCH2, case("tests.global", "adds up/a section")),
        (RSPEC, f'<testsuite name="rspec">{case("spec.cart_spec", "Cart#total adds up 2")}</testsuite>'),
        (BUSTED, case("spec/cart_spec.lua:1", "Cart adds up")),
        (NODE, f'<testsuite name="adds up">{case("test", "row 1")}</testsuite>'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_dialect_is_traced(workspace, files, result):
    workspace.write(files)
    assert statuses(workspace, result) == ["passed"]


@pytest.mark.parametrize(
    ("files", "result"),
    [
        (EXUNIT, case("Elixir.Shop.TaxTest", "test total/1 adds up")),
        (EXUNIT, case("Elixir.Shop.CartTest", "test total/2 adds up")),
        (GOOGLETEST, case("Cart/Tax", "AddsUp/0")),
        (GOOGLETEST, case("Tax/0", "AddsUp")),
        (GOOGLETEST, ctest("Cart/Tax.AddsUp/0")),
        (GOOGLETEST, ctest("Cart.AddsUpTwice")),
        (DOTNET, case("Other.CartTests", "Other.CartTests.AddsUp")),
        (JAVA, case("Shopping list", "addsUp")),
        (CATCH2, case("tests.global", "tax/adds up")),
        (BUSTED, case("spec/tax_spec.lua:1", "Cart adds up")),
        (NODE, f'<testsuite name="other">{case("test", "row 1")}</testsuite>'),
        (GO | {"go.mod": "module shop\n"}, case("other/util", "TestAddsUp/row")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_dialect_does_not_credit_another_test(workspace, files, result):
    workspace.write(files)
    assert statuses(workspace, result) == ["not_run"]


def run_node(workspace, evals, tests):
    workspace.write(
        {"cart.js": harness("cart.js", *evals), "cart.test.js": "const test = require('node:test')\n" + tests}
    )
    command = ["node", "--test", "--test-reporter=junit", "--test-reporter-destination=r.xml", "cart.test.js"]
    subprocess.run(command, cwd=workspace.root, capture_output=True)
    return Project().verify(["r.xml"])


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_report_of_nodes_own_runner_is_traced(workspace):
    tests = """
        test('planned', {todo: true}, () => { throw 1 })
        test('good', async (t) => { await t.test('child', () => {}) })
        test('bad', async (t) => { await t.test('child', () => { throw 1 }) })
        test('table', async (t) => { for (const name of ['a', 'b']) await t.test(name, () => {}) })
        test('child', () => {})
    """
    verification = run_node(workspace, ["planned", "good", "bad", "table", "a (test: good::child)"], tests)
    assert [result.status for result in verification.evals] == ["skipped", "passed", "failed", "passed", "passed"]
    assert not verification.doubts


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_parent_that_fails_by_itself_is_no_pass(workspace):
    tests = "test('parent', async (t) => { await t.test('child', () => {}); throw 1 })\n"
    assert run_node(workspace, ["parent"], tests).verdict != "pass"
