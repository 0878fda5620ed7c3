from tests.samples import drift


def test_member_is_capped_by_its_type():
    symbols = drift(
        "impl Own { pub fn a() {} }\nstruct Own;\nimpl Open { pub fn b() {} }\npub struct Open;", "m.rs"
    ).symbols
    assert [symbol.name for symbol in symbols] == ["Open.b", "Open"]


def test_literal_export_list_decides():
    def names(listed):
        return [symbol.name for symbol in drift(f"def _a(): ...\ndef b(): ...\n__all__ = {listed}\n").symbols]

    assert (names("['_a']"), names("['_a'] + other.__all__")) == (["_a"], ["_a", "b"])
