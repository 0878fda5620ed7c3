from module_harness.workspace.folders import by_folder


def test_paths_are_grouped_by_their_own_folder():
    assert by_folder(["a/y", "z", "a/b/c", "a/x"]) == {"a": ["a/y", "a/x"], "": ["z"], "a/b": ["a/b/c"]}
