import pytest

from module_harness.model.errors import HarnessError
from module_harness.syntax import definitions, reading, source
from module_harness.syntax.reading import read_suites
from tests.syntax.samples import LANGUAGES, for_each_parsed_language

PYTHON = LANGUAGES.named("python")
READERS = [reader for name, reader in vars(reading).items() if name.startswith("read_")]


@pytest.fixture
def parsed(monkeypatch):
    texts = []
    parse = source.parse

    def counting(text, language):
        texts.append(text)
        return parse(text, language)

    monkeypatch.setattr(source, "parse", counting)
    return texts


def test_same_bytes_are_parsed_once(parsed):
    data = b'"""# Module: once\n## Spec\n- `a`\n"""\ndef test_once(): ...\n'
    for reader in READERS:
        reader(data, PYTHON)
    assert parsed == [data]


def test_known_definitions_give_the_symbols(monkeypatch):
    data = b'"""# Module: known\n## Spec\n- `Store`\n"""\nclass Store:\n    size = 0\n    def get(self): ...\n'
    by_their_own_query = source.Source(data, PYTHON).facts()
    reading.read_definitions(data, PYTHON)
    monkeypatch.setattr(definitions, "find_symbols", None)
    assert reading.read_facts(data, PYTHON) == by_their_own_query


def test_byte_tests_spare_the_parse(parsed):
    data = b"def spared(): ...\n"
    assert reading.read_block(data, PYTHON) == (None, None)
    assert reading.read_misplaced_block(data, PYTHON) is None
    assert reading.read_tests(data, PYTHON) == ()
    assert parsed == []


@pytest.mark.parametrize("data", [b"a\0b", "a = 1".encode("utf-16")])
@pytest.mark.parametrize("reader", READERS)
def test_every_reader_refuses_what_is_not_text(reader, data):
    with pytest.raises(HarnessError, match="UTF-8"):
        reader(data, PYTHON)


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("a.java", "class DiskTest extends x.A<y.Disk> implements B {}\nclass Plain {}"),
        ("a.kt", "class DiskTest : x.A<Disk>(y.z), B\nclass Plain\n"),
        ("a.cs", "class DiskTest : X.A<Disk>, B {}\nclass Plain {}"),
        ("a.py", "class DiskTest(x.A[Disk], B, metaclass=M): ...\nclass TestPlain: ...\n"),
        ("a.scala", "class DiskTest extends x.A[Disk] with B\nclass Plain\n"),
        ("a.swift", "class DiskTest: X.A<Disk>, B {}\nclass Plain {}\n"),
    ],
)
def test_heirs_name_their_bases(file, code):
    heirs = read_suites(code.encode(), LANGUAGES.for_path(file))
    assert [(heir.name, heir.bases) for heir in heirs] == [("DiskTest", ("A", "B"))]


@for_each_parsed_language
def test_headings_of_a_block_are_no_hint_of_tests(language):
    block = b"# Module: store\n\n## Spec\n- a\n\n## Agentic Contracts\n- b\n\n## Evals\n- c: d\n"
    assert not reading.may_hold_tests(block, language)
