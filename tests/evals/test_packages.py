from tests.evals.samples import harness, names_of_tests


def go_tests(*names, body=""):
    return "package p\n" + "".join(f"func {name}(t *testing.T) {{ {body} }}\n" for name in names)


def test_any_test_of_the_package_covers(workspace):
    files = {
        "p/cart.go": harness("cart.go", "total", "adds_up", "route_no_match"),
        "p/all_test.go": go_tests("TestTotal", "TestAddsUpTwice", "TestRoute", body='t.Run("no match", f)'),
    }
    assert names_of_tests(workspace, files) == ["TestTotal", "TestAddsUpTwice", "no match"]
    assert names_of_tests(workspace, {"p/all_test.go": go_tests("TestTotal")}) == ["TestTotal", None, None]


def test_package_gives_no_test_away_twice(workspace):
    files = {
        "p/cart.go": harness("cart.go", "empty", "shared", "no_input", "far"),
        "p/tax.go": harness("tax.go", "empty", "shared"),
        "p/tax_test.go": go_tests("TestEmpty"),
        "p/all_test.go": go_tests("TestShared", body='t.Run("no input", f)'),
        "q/all_test.go": go_tests("TestFar"),
    }
    assert names_of_tests(workspace, files) == [None, None, None, None, "TestEmpty", None]
    assert names_of_tests(workspace, {}, "p/cart.go") == [None, None, None, None]


def test_link_prefers_its_own_package(workspace):
    files = {"p/cart.go": harness("cart.go", "made (test: TestNew)")}
    workspace.write(files | {"a/all_test.go": go_tests("TestNew"), "p/all_test.go": go_tests("TestNew")})
    assert workspace.json("coverage", "--json")["modules"][0]["evals"][0]["test"]["file"] == "p/all_test.go"


def test_file_of_another_package_is_no_own_test(workspace):
    files = {"p/util.go": harness("util.go", "trims"), "q/util_test.go": go_tests("TestTrims")}
    assert names_of_tests(workspace, files) == [None]
    assert names_of_tests(workspace, {"tests/util_test.go": go_tests("TestTrims")}) == ["TestTrims"]
