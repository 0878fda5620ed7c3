from module_harness.claims.entries import entry_id
from tests.claims.samples import LIMIT


def test_entry_id_is_pinned():
    assert entry_id("`load(path)` returns\n  at most 8 lines.") == entry_id(LIMIT) == "29d747c6"


def test_mark_of_emphasis_is_no_rewording():
    assert entry_id("It is _never_ late, _at all_.") == entry_id("It is *never* late, *at all*.")
    assert entry_id("It calls _never once.") != entry_id("It calls *never once.")
    assert entry_id("It is `_a_`.") != entry_id("It is `*a*`.")
