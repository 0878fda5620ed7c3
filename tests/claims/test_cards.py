from codecs import BOM_UTF8

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.claims.cards import Card, EntryLine, ImportSeen, Pointer, Seen, read_card, write_card
from tests.claims.samples import RECORD, record_of

texts = st.text(max_size=8)
paths = st.sampled_from(["a.py", "src/a b.py", "caf\udce9.py", 'q"\n.rs'])
ids = st.sampled_from(["00000001", "00000002", "00000003"])
imports = st.lists(st.builds(ImportSeen, texts, texts, paths | st.just("")), max_size=2).map(tuple)
seen = st.builds(
    Seen, texts.filter(bool), texts, texts, texts, texts, imports, st.booleans(), texts, texts, st.booleans()
)
definitions = st.dictionaries(texts, st.tuples(seen), min_size=1, max_size=3)
lines = st.builds(
    EntryLine, st.just("spec"), texts, st.booleans(), st.sets(paths), st.sets(st.builds(Pointer, paths, texts))
)
cards = st.builds(
    Card,
    st.dictionaries(ids, lines),
    st.dictionaries(paths, st.dictionaries(ids, definitions, min_size=1)),
    st.sets(ids),
)
CARD = """{"version": 1}

{"entry": "0a", "section": "spec", "evidence": "cited", "text": "`f()` is 1."}
{"entry": "0a", "rests_in": "a.py"}

{"definition": "f", "for": "a.py", "entry": "0a", "says": "`f()` is 1.", "code": "c0de", "signature": "51"}
"""


@given(cards, st.randoms())
def test_any_card_reads_back(card, chance):
    data = write_card(card)
    assert read_card(data, "card") == card
    assert read_card(BOM_UTF8 + data.replace(b"\n", b"\r\n"), "card") == card
    shuffled = data.splitlines() * 2
    chance.shuffle(shuffled)
    assert write_card(read_card(b"\n".join(shuffled), "card")) == data


def test_card_format_is_pinned():
    entry = EntryLine("spec", "`f()` is 1.", True, {"a.py"}, set())
    card = Card({"0a": entry}, {"a.py": {"0a": {"f": (Seen("c0de", "51", says="`f()` is 1."),)}}}, set())
    assert write_card(card) == CARD.encode()
    assert read_card(CARD.encode(), "card") == card


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CARD + "<<<<<<< HEAD\n", "keep the lines of both sides"),
        (CARD[:-20], "git checkout"),
        ("", "git checkout"),
        (CARD.replace('"c0de"', "5"), "git checkout"),
        (CARD + "[1]\n", "git checkout"),
        (CARD.replace('"rests_in": "a.py"', '"rests_in": "../a.py"'), "git checkout"),
        (CARD.replace('"for": "a.py"', '"for": "/a.py"'), "git checkout"),
        (CARD.replace('"version": 1', '"version": 2'), "upgrade module-harness"),
    ],
    ids=range(8),
)
def test_damaged_card_says_how_to_recover(cited, text, said):
    cited.write({f"{RECORD}/limits.py.jsonl": text})
    before = record_of(cited)
    for command in (["check"], ["review"], ["confirm", "m.py:5"]):
        (line,) = cited.run(*command, status=2).stderr.splitlines()
        assert "limits.py.jsonl" in line
        assert said in line
    assert record_of(cited) == before
