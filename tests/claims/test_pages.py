from codecs import BOM_UTF8

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.claims.pages import EntryLine, ImportSeen, Page, Seen, read_page, write_page
from tests.claims.samples import RECORD, record_of

texts = st.text(max_size=8)
paths = st.sampled_from(["a.py", "src/a b.py", "caf\udce9.py", 'q"\n.rs'])
ids = st.sampled_from(["00000001", "00000002", "00000003"])
imports = st.lists(st.builds(ImportSeen, texts, texts, paths | st.just("")), max_size=2).map(tuple)
seen = st.builds(Seen, texts.filter(bool), texts, texts, texts, texts, imports, st.booleans(), texts)
definitions = st.dictionaries(texts, st.tuples(seen), min_size=1, max_size=3)
lines = st.builds(EntryLine, st.just("spec"), texts, st.booleans(), st.sets(paths))
pages = st.builds(
    Page, st.dictionaries(ids, lines), st.dictionaries(paths, st.dictionaries(ids, definitions, min_size=1))
)
PAGE = """{"version": 1}

{"entry": "0a", "section": "spec", "evidence": "cited", "text": "`f()` is 1."}
{"entry": "0a", "rests_in": "a.py"}

{"definition": "f", "for": "a.py", "entry": "0a", "says": "`f()` is 1.", "code": "c0de", "signature": "51"}
"""


@given(pages, st.randoms())
def test_any_page_reads_back(page, chance):
    data = write_page(page)
    assert read_page(data, "page") == page
    assert read_page(BOM_UTF8 + data.replace(b"\n", b"\r\n"), "page") == page
    shuffled = data.splitlines() * 2
    chance.shuffle(shuffled)
    assert write_page(read_page(b"\n".join(shuffled), "page")) == data


def test_page_format_is_pinned():
    entry = EntryLine("spec", "`f()` is 1.", True, {"a.py"})
    page = Page({"0a": entry}, {"a.py": {"0a": {"f": (Seen("c0de", "51", says="`f()` is 1."),)}}})
    assert write_page(page) == PAGE.encode()
    assert read_page(PAGE.encode(), "page") == page


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PAGE + "<<<<<<< HEAD\n", "keep the lines of both sides"),
        (PAGE[:-20], "git checkout"),
        ("", "git checkout"),
        (PAGE.replace('"c0de"', "5"), "git checkout"),
        (PAGE + "[1]\n", "git checkout"),
        (PAGE.replace('"rests_in": "a.py"', '"rests_in": "../a.py"'), "git checkout"),
        (PAGE.replace('"for": "a.py"', '"for": "/a.py"'), "git checkout"),
        (PAGE.replace('"version": 1', '"version": 2'), "upgrade module-harness"),
    ],
    ids=range(8),
)
def test_damaged_page_says_how_to_recover(cited, text, said):
    cited.write({f"{RECORD}/limits.py.jsonl": text})
    before = record_of(cited)
    for command in (["check"], ["review"], ["confirm", "m.py:5"]):
        (line,) = cited.run(*command, status=2).stderr.splitlines()
        assert "limits.py.jsonl" in line
        assert said in line
    assert record_of(cited) == before
