from tests.samples import drift, module, stale


def test_only_claims_can_be_stale():
    assert stale("`gone` reads", "`lost(a)` writes", "see `Store.old`", "`LIMIT = 3`") == [
        "gone",
        "lost",
        "Store.old",
        "LIMIT",
    ]
    others = [
        "`json.dumps(a)`",
        "uses `gone`",
        "`len(a)`",
        "`SIGTERM` ends",
        "`--flag`",
        "`a.toml`",
        "`git gc`",
        "`None`",
    ]
    assert stale(*others, "`Other.old`", "`404`") == []


def test_method_that_opens_an_entry_is_a_claim():
    entries = ("`.old(key)` reads", "`Store` is read by `.json()`", "`.env` is read")
    assert stale(*entries, code="class Store: ...\n") == ["old"]
    assert stale(*entries[::2], code="def load(): ...\n") == []


def test_excused_symbol_needs_no_entry():
    text = module(["`a` goes\n\n<!-- harness: excuse b: only for old plugins -->"], code="def a(): ...\ndef b(): ...\n")
    result = drift(text)
    assert (result.drift_score, [symbol.excused for symbol in result.symbols]) == (0, [False, True])


def test_settings_can_add_visibilities(workspace):
    workspace.write({"module-harness.toml": 'also-public = ["internal"]'})
    assert [symbol.name for symbol in drift("pub(crate) fn a() {}\nfn b() {}", "m.rs").symbols] == ["a"]
