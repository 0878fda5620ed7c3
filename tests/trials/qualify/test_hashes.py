import hashlib

from module_harness.trials.qualify.hashes import value_hash
from module_harness.trials.qualify.study import read_study
from tests.trials.qualify.studies import write_lines


def test_line_ends_do_not_stale_a_label(workspace, folder):
    write_lines(folder / "cases.jsonl", [{"id": "a", "kind": "normal", "fixture": "inputs"}])
    hashes = []
    for content in ("one\ntwo\n", "one\r\ntwo\r\n", "one\nthree\n"):
        workspace.write({"inputs/deep/a.txt": content})
        hashes.append(read_study(folder).hashes["a"])
    assert hashes[0] == hashes[1] != hashes[2]


def test_hash_is_the_documented_one():
    expected = hashlib.sha256('{"a":[1,0.5,null],"b":{"é":true}}'.encode()).hexdigest()
    assert value_hash({"b": {"é": True}, "a": [1, 0.5, None]}) == f"sha256:{expected}"
