import random
import subprocess
import sys
import time

import pytest

from module_harness import Project
from module_harness.index.store import Store
from tests.index.samples import answers, cache_files
from tests.samples import CLEAN


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"loads_def", b"wrong_def"), lambda _: b""]
)
def test_damaged_cache_is_a_miss(workspace, damage):
    workspace.write(CLEAN)
    time.sleep(0.06)
    right = answers(Project())
    (file,) = cache_files()
    file.write_bytes(damage(file.read_bytes()))
    assert answers(Project()) == right


def test_cache_that_cannot_be_written_is_no_error(workspace):
    workspace.write(CLEAN | {"../blocked": ""})
    assert workspace.run("check", "--cache-dir", "../blocked/cache").stderr == ""


def filled(path, count=200):
    store = Store(str(path))
    for number in range(count):
        store.put(b"key %d" % number, f"value {number}")
    store.save()


@pytest.mark.parametrize("seed", range(3))
def test_any_flipped_byte_is_at_worst_a_miss(tmp_path, seed):
    chance = random.Random(seed)
    filled(tmp_path / "whole")
    whole = (tmp_path / "whole").read_bytes()
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(chance.choice([1, 30])):
            damaged[chance.randrange(chance.choice([100, 4096, len(whole)]))] = chance.randrange(256)
        (tmp_path / "damaged").write_bytes(damaged)
        store = Store(str(tmp_path / "damaged"))
        for number in range(0, 200, 7):
            assert store.get(b"key %d" % number, str) in (None, f"value {number}")
        assert all(value == f"value {int(key[4:])}" for key, value in store.under(b"key ", str).items())
        store.put(b"new", "row")
        store.save()


WRITER = """
import sys
from module_harness.index.store import Store
store = Store(sys.argv[1])
for batch in range(100_000):
    for number in range(batch % 7 * 50, batch % 7 * 50 + 300):
        store.put(b"key %d" % number, f"value {number} " * 50)
    store.save()
    print(flush=True)
"""


def test_runs_at_once_and_kills_lose_only_rows(tmp_path):
    path = str(tmp_path / "store")
    chance = random.Random(0)
    for _ in range(3):
        writers = [subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE) for _ in range(2)]
        for writer in writers:
            writer.stdout.readline()
        for writer in writers:
            time.sleep(chance.random() / 50)
            writer.kill()
            writer.communicate()
        rows = Store(path).under(b"key ", str)
        assert len(rows) >= 300
        assert all(value == f"value {int(key[4:])} " * 50 for key, value in rows.items())


def test_full_store_drops_its_older_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("module_harness.index.store._MOST_BYTES", 20_000)
    filled(tmp_path / "store", 2000)
    store = Store(str(tmp_path / "store"))
    assert store.get(b"key 0", str) is None
    assert store.get(b"key 1999", str) == "value 1999"
