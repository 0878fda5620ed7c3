from module_harness.claims.entries import entry_id
from tests.claims.samples import LIMIT


def test_entry_id_is_pinned():
    assert entry_id("`load(path)` returns\n  at most 8 lines.") == entry_id(LIMIT) == "29d747c6"
