from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.trees import read_tree


def test_ignored_file_is_never_carried(lab):
    lab.add_tasks(1)
    lab.workspace.write({".gitignore": "keys.txt", "keys.txt": "key", "agent.sh": 'cat "$@"', "notes.txt": "notes"})
    lab.configure(agent=["sh", "agent.sh", "keys.txt", "tests/test_f1.py", "tasks/f1/task.toml", "notes.txt"])
    lab.run()
    assert lab.printed("none") == "notes"


def test_export_matches_a_checkout(workspace):
    workspace.write({".gitattributes": "tests export-ignore\n", "tests/t.py": "t", "run": "r", "lib/inner.py": "i"})
    (workspace.root / "run").chmod(0o755)
    (workspace.root / "link").symlink_to("run")
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "inner"]):
        workspace.git("-C", "lib", *arguments)
    workspace.commit("/starts like a path")
    committed = read_tree(workspace.root)
    index = (workspace.root / ".git/index").read_bytes()
    workspace.write({"tests/t.py": "not committed"})
    history = History(workspace.root / "tests")
    assert history.export(history.resolve("main")) == committed
    assert (workspace.root / ".git/index").read_bytes() == index
    (commit,) = history.commits("HEAD")
    assert (commit.message, commit.paths) == (
        "/starts like a path",
        (".gitattributes", "lib", "link", "run", "tests/t.py"),
    )
