import pytest

from module_harness.project.facade import Project
from tests.junit.samples import FAILED, JS, JS_BLOCK, PYTHON, block, case, report, run_pytest, statuses

JS_EACH = JS | {"src/cart.test.js": "describe.each(a)('in %s', () => { it.each(b)('adds up $n', () => {}) })\n"}


GO = {
    "go.mod": "module example.com/shop/v2\n",
    "a/util/cart.go": block("//", "adds_up") + "package util\n",
    "a/util/cart_test.go": "package util\nfunc TestAddsUp(t *testing.T) {}\n",
}


GO_SUBTEST = GO | {"a/util/cart_test.go": 'package util\nfunc TestCart(t *testing.T) { t.Run("adds up", f) }\n'}


GO_SUITES = GO | {"a/util/cart_test.go": "package util\nfunc (s *A) TestAddsUp() {}\nfunc (s *B) TestAddsUp() {}\n"}


GO_TOP = {name.removeprefix("a/util/"): text for name, text in GO.items()}


JAVA = {
    "src/main/java/com/x/Cart.java": "package com.x;\n" + JS_BLOCK + "class Cart {}\n",
    "src/test/java/com/x/CartTest.java": 'package com.x;\nclass CartTest { @Nested class Sums {\n@Test @DisplayName("it sums") void addsUp() {} } }\n',  # noqa: E501
}


CARGO = {"Cargo.toml": '[package]\nname = "my-shop"\n'}


RUST_UNIT = block("//!", "adds_up") + "mod tests { #[test] fn adds_up() {} }\n"


RUST = CARGO | {"src/cart/mod.rs": RUST_UNIT}


RUST_OUTSIDE = CARGO | {"src/cart.rs": block("//!", "adds_up"), "tests/cart.rs": "#[test] fn adds_up() {}\n"}


@pytest.mark.parametrize(
    ("files", "result"),
    [
        (PYTHON, case("tests.test_cart", "test_adds_up[a.b/c d]")),
        (PYTHON, case("test_cart", "test_adds_up")),
        (PYTHON, case("project.tests.test_cart", "test_adds_up", file="project/tests/test_cart.py")),
        (JS, case("src/cart.test.js", "Cart > adds up")),
        (JS, case("Cart adds up", "Cart adds up")),
        (JS, case("adds up", "Cart adds up")),
        (JS, case("Cart", "adds up", file="src\\cart.test.js")),
        (JS, f'<testsuite name="Cart">{case("test", "adds up")}</testsuite>'),
        (JS_EACH, case("src/cart.test.js", "in two words > adds up [1, 2]")),
        (JS_EACH, case("in x adds up 3", "in x adds up 3")),
        (GO, case("example.com/shop/v2/a/util", "TestAddsUp")),
        (GO, case("util", "TestAddsUp/row#01")),
        (GO, case("example.com/shop/v2/a/util", "TestSuite/TestAddsUp")),
        (GO_SUBTEST, case("example.com/shop/v2/a/util", "TestCart/adds_up")),
        (GO_TOP, case("example.com/shop/v2", "TestAddsUp")),
        (JAVA, case("com.x.CartTest$Sums", "addsUp{int}[2]")),
        (JAVA, case("com.x.CartTest$Sums", "addsUp(int, String)[1]")),
        (JAVA, case("com.x.CartTest$Sums", "it sums")),
        (RUST, case("my-shop", "cart::tests::adds_up")),
        (RUST, case("my-shop::bin/my-shop", "cart::tests::adds_up::case_1")),
        (RUST, case("cart::tests", "adds_up")),
        ({"src/lib.rs": RUST_UNIT}, case("any", "tests::adds_up")),
        (RUST_OUTSIDE, case("my-shop::cart", "adds_up")),
        (RUST_OUTSIDE, case("integration", "adds_up")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_runners_names_are_joined(workspace, files, result):
    workspace.write(files)
    assert statuses(workspace, result) == ["passed"]


@pytest.mark.parametrize(
    ("files", "result"),
    [
        (PYTHON, case("tests.test_other", "test_adds_up")),
        (PYTHON, case("other.test_cart", "test_adds_up")),
        (PYTHON, case("other.tests.test_cart", "test_adds_up")),
        (PYTHON, case("tests.test_cart.TestOther", "test_adds_up")),
        (PYTHON, case("tests.test_cart", "test_adds_up_twice")),
        (JS, case("lib/cart.test.js", "Cart > adds up")),
        (JS, case("src/cart.test.js", "Cart > never adds up")),
        (JS, case("Basket adds up", "Basket adds up")),
        (JS, case("Cart adds up", "Cart adds up", file="src/other.test.js")),
        (JS_EACH, case("src/other.test.js", "in x > adds up 3")),
        (GO, case("example.com/shop/v2/b/util", "TestAddsUp")),
        (GO_SUBTEST, case("example.com/shop/v2/a/util", "TestOther/adds_up")),
        (GO_SUITES, case("example.com/shop/v2/a/util", "TestB/TestAddsUp")),
        (GO_TOP, case("example.com/shop/v2/doc", "TestAddsUp")),
        (JAVA, case("com.y.CartTest$Sums", "addsUp")),
        (JAVA, case("com.x.CartTest", "addsUp")),
        (RUST, case("my-shop", "tests::adds_up")),
        (RUST, case("my-shop", "deep::cart::tests::adds_up")),
        (RUST, case("other-crate", "cart::tests::adds_up")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_same_name_elsewhere_is_not_credited(workspace, files, result):
    workspace.write(files)
    assert statuses(workspace, result) == ["not_run"]


def test_same_name_in_another_class_is_not_credited(workspace):
    tests = "class TestA:\n    def test_x(self): ...\nclass TestB:\n    def test_x(self): assert False\n"
    workspace.write({"cart.py": block("", "a: (test: TestA::test_x)", "b: (test: TestB::test_x)")})
    workspace.write({"tests/test_cart.py": tests})
    run_pytest(workspace)
    assert [result["status"] for result in workspace.json("verify", "r.xml", "--json", status=1)["evals"]] == [
        "passed",
        "failed",
    ]


def test_absolute_paths_from_another_machine_fit(workspace):
    workspace.write(JS | {"cart.test.js": JS["src/cart.test.js"]})
    ours = case("Cart", "adds up", file="/ci/build/src/cart.test.js")
    assert statuses(workspace, ours, case("Cart", "adds up", FAILED, file="/ci/build/cart.test.js")) == ["passed"]


def test_nearest_report_settles_a_tie(workspace):
    for module, body in {"one": "", "two": FAILED}.items():
        workspace.write({f"{module}/{name}": text for name, text in JAVA.items()})
        workspace.write({f"{module}/target/r.xml": report(case("com.x.CartTest$Sums", "addsUp", body))})
    verification = Project(workspace.root).verify(["one/target/r.xml", "two/target/r.xml"])
    assert [result.status for result in verification.evals] == ["passed", "failed"]
