import subprocess
import tempfile
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from module_harness.trials.backtest.trees import File, changes, patched, read_tree, unified_diff, write_tree

LINK = 0o120000
PROGRAM = 0o100755

names = st.sampled_from(["a.py", "src/b c.py", 'src/"é".txt', ".hidden"])


def trees(data):
    return st.dictionaries(names, st.builds(File, data, st.sampled_from([0o100644, PROGRAM])))


texts = trees(st.text("ab \r\n", max_size=12).map(str.encode))


@given(trees(st.binary()))
def test_tree_survives_a_folder(tree):
    tree |= {"link": File(b"src", LINK), "caf\udce9": File(b"")}
    with tempfile.TemporaryDirectory() as folder:
        write_tree(tree, Path(folder))
        assert read_tree(Path(folder)) == tree
        assert read_tree(Path(folder), ["link/b c.py"]) == {}


def test_link_cannot_redirect_a_write(tmp_path):
    for name in ("outside", "work"):
        (tmp_path / name).mkdir()
    write_tree({"tests": File(bytes(tmp_path / "outside"), LINK), "tests/a.py": File(b"x")}, tmp_path / "work")
    assert read_tree(tmp_path) == {"work/tests/a.py": File(b"x")}


@settings(max_examples=30)
@example({"a.py": File(b"text\n")}, {"a.py": File(b"elsewhere", LINK)})
@example({"a.py": File(b"elsewhere", LINK)}, {"a.py": File(b"text\n")})
@given(texts, texts)
def test_diff_applies_with_git(before, after):
    patch = changes(before, after)
    assert patched(before, patch) == after
    with tempfile.TemporaryDirectory() as folder:
        write_tree(before, Path(folder))
        command = ["git", "apply", "--allow-empty", "--whitespace=nowarn"]
        subprocess.run(command, input=unified_diff(before, patch), cwd=folder, check=True)
        assert read_tree(Path(folder)) == after
