from tests.markup.blocks import ODD, harness_of, rust


def test_prose_is_kept_apart():
    harness = harness_of(rust("Summary.\n\n# Module: a\n\nFirst line\nand second.\n\n## Spec\n- opens"))
    assert (harness.module, harness.prose) == ("a", "Summary.\n\nFirst line\nand second.")


def test_parse_then_format_changes_nothing(workspace):
    workspace.write({"store.rs": rust(ODD)})
    done = workspace.run("format", "store.rs", stdin=workspace.run("parse", "store.rs").stdout)
    assert (workspace.read("store.rs"), done.stdout) == (rust(ODD), "")
