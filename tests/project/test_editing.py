def test_block_does_not_take_over_a_packages_docs(workspace):
    workspace.write(dict.fromkeys(["one/a.go", "one/a_test.go", "two/a.go", "two/b.go"], "package p\n"))
    workspace.run("scaffold", ".")
    assert workspace.read("one/a.go").endswith("Evals\npackage p\n")
    assert workspace.read("two/a.go").endswith("Evals\n\npackage p\n")
