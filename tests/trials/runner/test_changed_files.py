from module_harness.trials.runner.changed_files import FolderState


def test_every_kind_of_change_is_found(tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("same", "inner/written", "deleted", "program"):
        (tmp_path / name).write_text("old")
    before = FolderState(tmp_path)

    (tmp_path / "inner/written").write_text("new")
    (tmp_path / "deleted").unlink()
    (tmp_path / "program").chmod(0o755)
    (tmp_path / "link").symlink_to("inner")
    (tmp_path / "empty").mkdir()

    assert before.changed_files() == ["deleted", "inner/written", "link", "program"]
