from tests.samples import CLEAN, DRIFTED, SAVE


def test_clean_project_passes(workspace):
    workspace.write(CLEAN | {"bare.py": SAVE})
    assert workspace.run("check", "--strict").stdout.startswith("No findings.\n2 modules, 1 with no harness.")


def test_allow_empty_passes_with_no_files(workspace):
    workspace.write(DRIFTED | {"module-harness.toml": 'exclude = ["src/"]'})
    workspace.run("check", "src/a.py", status=3)
    workspace.write({"notes.txt": ""})
    assert workspace.run("check", "src/a.py", "notes.txt", "--allow-empty", status=0).stderr == ""
