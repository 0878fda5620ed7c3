def test_changed_settings_are_a_miss(workspace):
    workspace.write({"a.rs": "//! ## Spec\n//! ## Evals\npub(crate) fn a() {}"})
    workspace.run("check", status=0)
    workspace.write({"module-harness.toml": 'also-public = ["internal"]'})
    workspace.run("check", status=1)
