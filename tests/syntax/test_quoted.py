import pytest

from module_harness.languages.registry import Registry
from module_harness.syntax.reading import read_facts
from tests.samples import module

CODE = "MAX = 8\nclass Store:\n    def get(self, key): ...\ndef load(path): ...\n"


@pytest.mark.parametrize(
    ("entry", "is_plain"),
    [
        ("`load` reads, or raises `KeyError`.", True),
        ("`Store.get()` and `Store::get` and `get` and `MAX`.", True),
        ("`load(path)` reads.", False),
        ("`MAX = 8`.", False),
        ("`gone` reads.", False),
        ("**`gone`** reads.", False),
        ("It calls `gone()`.", False),
        ("It calls `Store.load`.", False),
    ],
)
def test_plain_block_needs_no_outline(entry, is_plain):
    facts = read_facts(module([entry], code=CODE).encode(), Registry().named("python"))
    assert (facts.outline is None) == is_plain
